"""The one error that every reader of files, links and saves raises."""

from game import catalogue


class ReadError(ValueError):
    """Names its cause by a catalogue key, so that the page can say it in the player's language."""

    def __init__(self, cause: str, **details: int | str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.details = details

    def __str__(self) -> str:
        return catalogue.Sentences().problem(self.cause, self.details)
