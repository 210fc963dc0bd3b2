"""What the main screen showed, for the boot script to paint before Python has started."""

from typing import NamedTuple

from game.core.sliding import face
from game.formats.envelope import Fields
from game.rules.board import Board


class Picture(NamedTuple):
    board: Board
    score: int
    score_text: str
    best: int
    best_text: str
    mode: str

    def fields(self) -> Fields:
        return {
            "rows": self.board.size.rows,
            "columns": self.board.size.columns,
            "faces": [str(face(power)) for power in self.board.cells],
            "score": [str(self.score), self.score_text],
            "best": [str(self.best), self.best_text],
            "mode": self.mode,
        }
