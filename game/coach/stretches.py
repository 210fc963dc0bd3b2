"""Past 2048 a game is a run of stretches, each ending in a tight spot.

The sum of the tiles is the game's clock: it rises by 2 or 4 a move. Just before each multiple of 512 the
chain of unmerged tiles is longest and the board fullest, and about 32 later the danger is over.
"""

from bisect import bisect_right

STRETCH = 512
MEAN_NEW_TILE = 2.2
_AFTERMATH = 32
_PARTS = (256, 384, 464)
"""Where a stretch is cut into parts with chances of their own. They change fastest near its end."""
_MOST_LARGE_TILES = 4


def stretch_end(mass: int) -> int:
    """What the tiles will add up to once the next tight spot is past, where they add up to `mass` now."""
    return (mass // STRETCH + 1) * STRETCH + _AFTERMATH


def moves_to_last(mass: int) -> int:
    """How many moves that takes, to the nearest ten."""
    return int(round((stretch_end(mass) - mass) / MEAN_NEW_TILE, -1))


def stretch_band(mass: int) -> int:
    """Which curve of chances serves a board whose tiles add up to this."""
    number, progress = divmod(mass, STRETCH)
    if number < 8:
        # Each of the four stretches on the way to 4096 is a kind of its own.
        kind = max(number - 4, 0)
    else:
        # Each bit of the number is a large tile in the way. After an odd stretch, some of them merge.
        kind = 2 + 2 * min(number.bit_count(), _MOST_LARGE_TILES) + number % 2
    return kind * (len(_PARTS) + 1) + bisect_right(_PARTS, progress)
