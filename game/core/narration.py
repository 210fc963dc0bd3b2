"""The game in words, for screen readers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.core import captions
from game.core.sliding import face

if TYPE_CHECKING:
    from game.core.protocols import BoardLike, Scene, SlideLike
    from game.core.wording import Wording


def direction(say: Wording, way: str) -> str:
    return say(f"page.{way}")


def move(say: Wording, scene: Scene, way: str, slide: SlideLike, new_cell: int) -> str:
    """A move, in brief, as it is heard every time: "Left. Merged 8, 4. New 2, row 1, column 4." """
    board = scene["board"]
    merged = {target: face(board.cells[target]) for _, target, merges in slide.motions if merges}
    new = _placed(say, "say.new_tile", board, new_cell)
    if not merged:
        return say("say.move", direction=direction(say, way), new=new)
    tiles = say("say.comma").join(map(str, sorted(merged.values(), reverse=True)))
    said = say("say.merging_move", direction=direction(say, way), tiles=tiles, new=new, score=scene["score"])
    if scene["over"]:
        return said
    if scene["just_won"] or captions.makes_target(scene):
        return f"{said} {captions.win(say, scene)}"
    return f"{said} {captions.tip(say, scene)}" if scene["just_reached"] and not scene["rival"] else said


def blocked(say: Wording, way: str) -> str:
    return say("say.blocked", direction=direction(say, way))


def step(say: Wording, scene: Scene, *, back: bool) -> str:
    """The sentence for an undo or a redo."""
    return say("say.undone" if back else "say.redone", score=scene["score"])


def arrival(say: Wording, scene: Scene, by: str = "") -> str:
    """The sentence for a change of game. `by` is what changed it, such as "undo"."""
    game = say("say.game", mode=captions.label(say, scene), board=whole_board(say, scene["board"]))
    if by in ("undo", "redo"):
        return say("say.last_game" if by == "undo" else "say.next_game") + " " + game
    return game


def with_outcome(say: Wording, scene: Scene, happened: str) -> str:
    """The sentence, followed by the win or the end. A win is told only by the move that made it."""
    message = captions.result(say, scene)
    return f"{happened} {message}" if message else happened


def tile(say: Wording, power: int) -> str:
    return str(face(power)) if power else say("say.empty")


def cell(say: Wording, board: BoardLike, index: int) -> str:
    return _placed(say, "say.cell", board, index)


def row(say: Wording, board: BoardLike, index: int) -> str:
    columns = board.size[1]
    tiles = [tile(say, power) for power in board.cells[index * columns : (index + 1) * columns]]
    return say("say.row", row=str(index + 1), tiles=say("say.comma").join(tiles))


def whole_board(say: Wording, board: BoardLike) -> str:
    return " ".join(row(say, board, index) for index in range(board.size[0]))


def _placed(say: Wording, key: str, board: BoardLike, index: int) -> str:
    row, column = divmod(index, board.size[1])
    return say(key, tile=tile(say, board.cells[index]), row=str(row + 1), column=str(column + 1))
