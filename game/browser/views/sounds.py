"""Short synthesised sounds for a merge, a win and the end."""

from __future__ import annotations

from functools import cached_property

from js import AudioContext

from game.app.events import Event, Moved
from game.browser.page import Page

_BASE_HERTZ = 262
_PENTATONIC = (0, 2, 4, 7, 9)
_WIN = (0, 4, 7, 12, 16)
_END = (7, 3, 0, -5)
"""In semitones above the base."""
_NOTE_SECONDS = 0.11
_VOLUME = 0.12


class Sounds:
    def __init__(self, page: Page) -> None:
        self._session = page.session
        page.on_event(self._hear)

    @cached_property
    def _audio(self) -> AudioContext:
        """Made by the first move, as a browser lets sound begin only in answer to the player."""
        return AudioContext.new()

    def _hear(self, event: Event) -> None:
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
        audio = self._audio
        if audio.state != "running":
            audio.resume()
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
