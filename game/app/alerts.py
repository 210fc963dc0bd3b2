"""Which problems the player is being told about. Each goes when its cause does."""

from collections.abc import Callable

from game.errors import Cause, ReadError
from game.storage.store import Trouble
from game.text.language import Language

Wording = Callable[[Language], str]
"""A sentence that is not yet said, so that it can follow a change of language."""

_NOT_SAVING = {Trouble.NOT_SAVING, Trouble.NEWER}
_MENDED_BY_DOWNLOAD = (Cause.COACH_NEEDS_DOWNLOAD, Cause.COACH_STILL_OFFLINE)


class _Refusal:
    def __init__(self, error: ReadError) -> None:
        self.error = error

    def __call__(self, say: Language) -> str:
        return say.error(self.error)


def wording(error: Exception) -> Wording:
    if isinstance(error, ReadError):
        return _Refusal(error)
    return lambda say: say("error.unexpected")


class Alerts:
    def __init__(self) -> None:
        self.errors: list[Wording] = []
        """About the player's last action."""
        self._troubles: frozenset[Trouble] = frozenset()
        self._dismissed: frozenset[Trouble] = frozenset()

    @property
    def troubles(self) -> frozenset[Trouble]:
        """The troubles with saving that still hold, and that the player has not dismissed."""
        return self._troubles - self._dismissed

    @property
    def marks_unsaved(self) -> bool:
        """Whether to show the small sign that stays after a warning about saving is dismissed."""
        return bool(self._dismissed & _NOT_SAVING)

    @property
    def offers_download(self) -> bool:
        return any(
            isinstance(each, _Refusal) and each.error.cause in _MENDED_BY_DOWNLOAD for each in self.errors
        )

    def follow(self, troubles: frozenset[Trouble]) -> None:
        self._troubles = troubles
        self._dismissed &= troubles  # a trouble that comes back is news again

    def dismiss(self) -> None:
        self.errors, self._dismissed = [], self._troubles

    def recall(self) -> None:
        self._dismissed = frozenset()

    def text(self, say: Language) -> str:
        troubles = [say(f"saves.{trouble.value}") for trouble in Trouble if trouble in self.troubles]
        return " ".join([*(error(say) for error in self.errors), *troubles])
