"""The pause before a move in 11 bits. The scale is that of 2048verse, so its replays lose nothing here."""

from bisect import bisect_right

from game.rules.timeline import UNTIMED

_STEPS = (1, 3, 12, 48, 192, 768, 3072, 12288)
_OFFSETS = (0, 256, 1024, 4096, 16384, 65536, 266734, 1053166)
_LONGEST = UNTIMED - 8
AWAY_MS = 60_000
"""A longer pause counts as this much time played."""


def milliseconds(code: int) -> int | None:
    if code == UNTIMED:
        return None
    multiplier, bucket = divmod(code, 8)
    return _OFFSETS[bucket] + _STEPS[bucket] * multiplier


def code(pause_ms: int) -> int:
    """The code nearest to this pause."""
    pause_ms = max(pause_ms, 0)
    bucket = bisect_right(_OFFSETS, pause_ms) - 1
    multiplier = min(round((pause_ms - _OFFSETS[bucket]) / _STEPS[bucket]), 255)
    within = min(multiplier * 8 + bucket, _LONGEST) if bucket == 7 else multiplier * 8 + bucket
    next_bucket = min(bucket + 1, 7)
    return min(within, next_bucket, key=lambda near: abs((milliseconds(near) or 0) - pause_ms))


def played(pause_ms: int | None) -> int:
    return min(max(pause_ms or 0, 0), AWAY_MS)
