"""The classic endgames that the editor offers. Each is a chain of tiles, some merges short of its target."""

from game.rules.board import Board

_ROWS = (
    ((0, 0, 0, 0), (2, 0, 0, 2), (4, 8, 16, 32), (1024, 512, 256, 128)),
    ((0, 0, 0, 0), (2, 4, 0, 2), (4, 16, 64, 128), (2048, 1024, 512, 256)),
    ((0, 0, 0, 2), (8, 4, 2, 0), (16, 64, 128, 256), (4096, 2048, 1024, 512)),
)
ENDGAMES = {2 * board.top: board for board in map(Board.from_rows, _ROWS)}
"""By the tile to make."""
