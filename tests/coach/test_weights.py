import tracemalloc
import zlib
from pathlib import Path

import pytest

from game import Board, Game
from game.coach import toolkit, weights
from game.coach.findings import COACH
from game.coach.plans import SMALL
from game.work import finished

HEADER = len(weights.MAGIC) + 1


def loading(name, data):
    return toolkit.Toolkit().load(name, data)


def flipped(data, place):
    changed = bytearray(data)
    changed[place] ^= 0x10
    return bytes(changed)


def test_every_shipped_file_is_listed():
    assert sorted(toolkit.FILES) == sorted(path.name for path in Path(toolkit.__file__).parent.rglob("*.bin"))


def test_the_downloads_fit_their_budgets(file):
    assert len(file(toolkit.teaching_file(Game(1).board))) <= 700_000
    assert len(file("past-2048.bin")) <= 1_000_000
    assert max(len(file(plan.file_name)) for plan in SMALL.values()) <= 2_000_000
    assert len(file(toolkit.STRONGEST)) < 4_000_000


def test_new_tables_come_with_a_new_name_for_the_coach(file):
    """Kept reviews are trusted by that name. When this fails, change COACH, then the line below."""
    assert (COACH, zlib.crc32(b"".join(map(file, toolkit.FILES)))) == ("3", 4138854092)


@pytest.mark.parametrize(("name", "steps"), [(toolkit.STRONGEST, 500), ("3x4.bin", 200)])
def test_the_largest_files_load_in_small_steps_and_bounded_memory(file, name, steps):
    tracemalloc.start()
    try:
        progress = list(loading(name, file(name)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 40_000_000
    assert progress == sorted(progress)
    assert progress[0] < 0.02
    assert progress[-1] == 1
    assert len(progress) > steps


DAMAGE = {
    "empty": lambda data: b"",
    "a web page": lambda data: b"<!doctype html><title>Not found</title>",
    "only a header": lambda data: data[:HEADER],
    "a part": lambda data: data[:100_000],
    "another version": lambda data: flipped(data, HEADER - 1),
    "too little inside": lambda data: data[:HEADER] + zlib.compress(bytes(1000)),
    "too much inside": lambda data: data[:HEADER] + zlib.compress(bytes(2_000_000)),
}
LATE_DAMAGE = {
    "one byte short": lambda data: data[:-1],
    "one byte long": lambda data: data + b"\0",
    "a bit in the middle": lambda data: flipped(data, len(data) // 2),
    "a bit in the checksum": lambda data: flipped(data, -1),
}


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        *(("to-2048.bin", damage) for damage in DAMAGE | LATE_DAMAGE),
        *((toolkit.STRONGEST, damage) for damage in [*DAMAGE, "a bit in the checksum"]),
    ],
)
def test_a_damaged_file_is_refused(file, name, damage):
    with pytest.raises(ValueError, match="weights"):
        finished(loading(name, (DAMAGE | LATE_DAMAGE)[damage](file(name))))


@pytest.mark.parametrize("choose", [toolkit.strongest_file, toolkit.teaching_file])
def test_turning_or_mirroring_a_board_keeps_its_value(evaluator, boards, play, choose):
    others = [play(1, 0.1, 60, size).board for size in SMALL]
    for board in [*boards[::50], *others]:
        twins = board, Board.from_rows(board.rows[::-1]), Board.from_rows(zip(*board.rows, strict=True))
        assert len({evaluator(twin, choose).value(twin.cells) for twin in twins}) == 1
