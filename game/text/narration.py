"""The game in words, for screen readers."""

from game.rules.board import Board, Direction, Slide, face
from game.rules.timeline import Turn
from game.text.language import Language


def direction(say: Language, way: Direction) -> str:
    return say(f"page.{way.value}")


def move(say: Language, slide: Slide, turn: Turn, score: int) -> str:
    """Brief, because it is heard on every move: "Left. Merged 8, 4. New 2, row 1, column 4. Score 96." """
    merged = {
        motion.target: face(slide.board.cells[motion.target]) for motion in slide.motions if motion.merged
    }
    row, column = divmod(turn.cell, slide.board.size.columns)
    new = say("say.new_tile", tile=str(face(turn.power)), row=str(row + 1), column=str(column + 1))
    way = direction(say, turn.direction)
    if not merged:
        return say("say.move", direction=way, new=new)
    tiles = say("say.comma").join(map(str, sorted(merged.values(), reverse=True)))
    return say("say.merging_move", direction=way, tiles=tiles, new=new, score=score)


def tile(say: Language, value: int) -> str:
    return str(value) if value else say("say.empty")


def cell(say: Language, board: Board, index: int) -> str:
    row, column = divmod(index, board.size.columns)
    return say("say.cell", tile=tile(say, face(board.cells[index])), row=str(row + 1), column=str(column + 1))


def row(say: Language, board: Board, index: int) -> str:
    tiles = say("say.comma").join(tile(say, value) for value in board.rows[index])
    return say("say.row", row=str(index + 1), tiles=tiles)


def whole_board(say: Language, board: Board) -> str:
    return " ".join(row(say, board, index) for index in range(board.size.rows))
