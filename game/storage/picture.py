"""What the main screen showed, for the boot script to paint before Python has started."""

from typing import NamedTuple

from game.formats.envelope import Fields
from game.formats.game_json import position_fields
from game.rules.board import Board, face
from game.rules.record import Record


class Picture(NamedTuple):
    board: Board
    score: int
    score_text: str
    best: int
    best_text: str
    mode: str
    undo: bool
    redo: bool

    def fields(self) -> Fields:
        return {
            "rows": self.board.size.rows,
            "columns": self.board.size.columns,
            "faces": [str(face(power)) for power in self.board.cells],
            "score": [str(self.score), self.score_text],
            "best": [str(self.best), self.best_text],
            "mode": self.mode,
            "undo": self.undo,
            "redo": self.redo,
        }


def for_opening(record: Record, texts: dict[str, str]) -> Fields:
    """How game/opening can go on from the picture, for as long as the store holds these texts."""
    seals = {name: text.partition('",')[0] for name, text in texts.items()}
    game, mode = record.game, record.mode
    if mode.origin or record.over:
        return {"seals": seals, "game": None}
    journal = {
        "id": record.facts.id,
        "dealt": False,
        "kind": mode.kind.value,
        "strict": mode.strict,
        "day": mode.day,
        "beat": record.rival.score if record.rival else None,
        "autoplayed": record.facts.autoplayed,
        "seed": str(game.seed),
        "turn": game.moves,
        "start": position_fields(game.history.position(game.moves)),
    }
    return {"seals": seals, "game": journal}
