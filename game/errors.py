"""The one error that every reader of files, links and saves raises."""


class ReadError(ValueError):
    """Names its cause by a catalogue key, so that the page can say it in the player's language."""

    def __init__(self, cause: str, **details: int | str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.details = details

    def __str__(self) -> str:
        from game.text.language import Language

        return Language().error(self)
