"""Short synthesised sounds for a merge, a win and the end."""

from __future__ import annotations

from time import monotonic

from js import AudioContext
from pyscript import document, window

from game.app.play.events import Event, Moved, SettingsChanged
from game.browser.page import Page

_BASE_HERTZ = 262
_PENTATONIC = (0, 2, 4, 7, 9)
_WIN = (0, 4, 7, 12, 16)
_END = (7, 3, 0, -5)
"""In semitones above the base."""
_NOTE_SECONDS = 0.11
_VOLUME = 0.12
_LATEST_SECONDS = 0.25
"""A tone that would come later than this after its move is left out."""
_BLOCKED_SECONDS = 2
_IDLE_SECONDS = 15


class Sounds:
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._audio: AudioContext | None = None
        self._waiting: tuple[tuple[int, ...], float] = ((), 0)
        self._has_run = self._has_asked = False
        self._last_used = 0.0
        page.on_event(self._hear)
        page.on(document, "visibilitychange", lambda _: self._rest())
        # iOS lets sound begin on a tap, and not on a swipe.
        for kind in ("touchend", "click"):
            page.on(window, kind, lambda _: self._unlock())

    def _hear(self, event: Event) -> None:
        if isinstance(event, SettingsChanged) and not self._session.settings.sound:
            self._rest()
        if not isinstance(event, Moved) or not self._session.settings.sound:
            return
        if event.celebrate or (self._session.mode.goal and self._session.record.won):
            self._play(_WIN)
        elif self._session.game.over:
            self._play(_END)
        elif event.slide.points:
            # Each larger tile sounds one step higher.
            octave, step = divmod(min(event.slide.points.bit_length() - 3, 12), len(_PENTATONIC))
            self._play((12 * octave + _PENTATONIC[step],))

    def _play(self, tune: tuple[int, ...]) -> None:
        audio, self._last_used = self._audio, monotonic()
        if audio and audio.state == "running":
            _schedule(audio, tune)
            return
        # Tones that are given to a stopped clock would all sound together later.
        self._waiting = tune, monotonic()
        self._wake()
        if not (self._has_run or self._has_asked):
            self._has_asked = True
            self._page.tasks.later(_BLOCKED_SECONDS, self._ask_for_tap)

    def _unlock(self) -> None:
        if self._session.settings.sound and not self._has_run:
            self._wake()

    def _wake(self) -> None:
        if self._audio is None:
            self._audio = AudioContext.new()
            self._page.on(self._audio, "statechange", lambda _: self._follow_state())
            self._follow_state()
        self._audio.resume()

    def _follow_state(self) -> None:
        if not self._audio or self._audio.state != "running":
            return
        (tune, asked), self._waiting = self._waiting, ((), 0)
        self._has_run, self._last_used = True, monotonic()
        if monotonic() - asked < _LATEST_SECONDS:
            _schedule(self._audio, tune)
        self._rest_when_idle()

    def _ask_for_tap(self) -> None:
        if self._session.settings.sound and not self._has_run:
            self._page.notices.toast(self._page.say("page.tap_for_sound"))

    def _rest_when_idle(self) -> None:
        left = self._last_used + _IDLE_SECONDS - monotonic()
        if left > 0:
            self._page.tasks.later(left, self._rest_when_idle)
        else:
            self._rest()

    def _rest(self) -> None:
        """Suspend the audio. Even silent, it drains the battery, and can keep the player's music stopped."""
        if self._audio and self._audio.state == "running":
            self._audio.suspend()


def _schedule(audio: AudioContext, tune: tuple[int, ...]) -> None:
    now = audio.currentTime
    for index, semitones in enumerate(tune):
        start = now + index * _NOTE_SECONDS
        end = start + 2 * _NOTE_SECONDS
        tone, loudness = audio.createOscillator(), audio.createGain()
        tone.frequency.value = _BASE_HERTZ * 2 ** (semitones / 12)
        gain = loudness.gain
        gain.setValueAtTime(_VOLUME, start)
        gain.exponentialRampToValueAtTime(0.001, end)
        tone.connect(loudness).connect(audio.destination)
        tone.start(start)
        tone.stop(end)
