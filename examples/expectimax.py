"""Looks two moves ahead: the best of its own moves, and the average over the tiles that may come between."""

from one_step import worth

from game import Board, Direction

NEW_TILES = {1: 9, 2: 1}  # the exponents of a 2 and a 4, and their chances in ten
LOST = -(10**7)


def move(board: Board) -> Direction:
    return max(board.legal_moves, key=lambda way: expected(board.slide(way).board))


def expected(board: Board) -> float:
    """What a board is worth on average, before its new tile."""
    empty = [cell for cell, exponent in enumerate(board.cells) if not exponent]
    outcomes = (
        chance * best(board.placed(cell, exponent))
        for cell in empty
        for exponent, chance in NEW_TILES.items()
    )
    return sum(outcomes) / (10 * len(empty))


def best(board: Board) -> int:
    """What a board is worth to the player whose turn it is."""
    return max((worth(board.slide(way).board) for way in board.legal_moves), default=LOST)
