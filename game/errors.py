"""The one error that every reader of files, links and saves raises."""

from enum import StrEnum, auto

from game import catalogue


class Cause(StrEnum):
    """Each has its sentence in the catalogues, under `error.` and its name."""

    ARCHIVE_UNAVAILABLE = auto()
    BACKUP_DAMAGED = auto()
    BINARY_FILE = auto()
    BOARD_CHARACTER = auto()
    BOARD_EMPTY = auto()
    BOARD_LENGTH = auto()
    CHARACTER = auto()
    COACH_NEEDS_DOWNLOAD = auto()
    COACH_NOT_KEPT = auto()
    COACH_STILL_OFFLINE = auto()
    COACH_STRICT = auto()
    COACH_UNAVAILABLE = auto()
    CUT_OFF = auto()
    DAMAGED = auto()
    DAY = auto()
    DOWNLOAD_FAILED = auto()
    DOWNLOAD_OFFLINE = auto()
    EMPTY_FILE = auto()
    FILE_TOO_LARGE = auto()
    GAME_MISSING = auto()
    KEY = auto()
    LESSON = auto()
    LESSON_MISSING = auto()
    LINK_CLASH = auto()
    LINK_CONFLICT = auto()
    LINK_DAMAGED = auto()
    LINK_NEEDS = auto()
    LINK_REPEATS = auto()
    LINK_TOO_LONG = auto()
    LINK_UNCLEAR = auto()
    LINK_UNKNOWN = auto()
    MOVE_BLOCKED = auto()
    NEWER = auto()
    NOT_ONE_GAME = auto()
    NOT_POSITION = auto()
    NOTHING_PASTED = auto()
    OPENING = auto()
    OPENING_CUT_OFF = auto()
    POSITION_BLANK = auto()
    POSITION_CELLS = auto()
    POSITION_DIGIT = auto()
    POSITION_PARTS = auto()
    POSITION_ROW = auto()
    POSITION_TILE = auto()
    POSITION_UNCLEAR = auto()
    PUZZLE_TO_COME = auto()
    PUZZLE_TOO_EARLY = auto()
    REVIEW_DAMAGED = auto()
    RIVAL = auto()
    SAVED_STATE = auto()
    SCORE = auto()
    SEED = auto()
    SIZE = auto()
    TILE_MISPLACED = auto()
    TILE_TOO_LARGE = auto()
    TILE_VALUE = auto()
    TOO_MANY_GAMES = auto()
    TOO_MANY_MOVES = auto()
    UNKNOWN_FILE = auto()
    UNREADABLE_FILE = auto()
    UPDATE_WAITING = auto()


class ReadError(ValueError):
    """Carries its cause, and no words, so that the page can say it in the player's language."""

    def __init__(self, cause: Cause, **details: int | str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.details = details

    def __str__(self) -> str:
        return catalogue.Sentences().problem(self.cause, self.details)
