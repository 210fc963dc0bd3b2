import tracemalloc
import zlib
from pathlib import Path

import pytest

from game import Board
from game.coach import weights
from game.work import finished

DATA = Path(weights.__file__).with_name(weights.FILE_NAME).read_bytes()
HEADER = len(weights.MAGIC) + 1


def flipped(place):
    data = bytearray(DATA)
    data[place] ^= 0x10
    return bytes(data)


def test_progress_rises_to_one_in_small_steps():
    progress = list(weights.load(DATA))
    assert progress == sorted(progress)
    assert progress[0] < 0.01
    assert progress[-1] == 1
    assert len(progress) > 500


def test_the_weights_fit_their_budgets():
    tracemalloc.start()
    try:
        finished(weights.load(DATA))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(DATA) < 4_000_000
    assert len(DATA) + peak < 40_000_000


DAMAGE = {
    "empty": lambda: b"",
    "a web page": lambda: b"<!doctype html><title>Not found</title>",
    "only a header": lambda: DATA[:HEADER],
    "half": lambda: DATA[: len(DATA) // 2],
    "one byte short": lambda: DATA[:-1],
    "one byte long": lambda: DATA + b"\0",
    "another version": lambda: flipped(HEADER - 1),
    "a bit in the middle": lambda: flipped(len(DATA) // 2),
    "a bit in the checksum": lambda: flipped(-1),
    "too little inside": lambda: DATA[:HEADER] + zlib.compress(bytes(1000)),
    "too much inside": lambda: DATA[:HEADER] + zlib.compress(bytes(1_000_000)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_refused(damage):
    with pytest.raises(ValueError, match="weights"):
        finished(weights.load(DAMAGE[damage]()))


def test_turning_or_mirroring_a_board_keeps_its_value(network, boards):
    for board in boards[::20]:
        twins = Board.from_rows(board.rows[::-1]), Board.from_rows(zip(*board.rows, strict=True))
        assert {network.value(twin.cells) for twin in twins} == {network.value(board.cells)}
