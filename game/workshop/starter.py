from game import Board, Direction


def move(board: Board) -> Direction:
    """Take the move that leaves the most empty cells."""

    def room_after(way: Direction) -> int:
        return board.slide(way).board.cells.count(0)

    return max(board.legal_moves, key=room_after)
