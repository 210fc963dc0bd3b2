import base64
import json
import zlib
from pathlib import Path

import pytest

from game import Game
from game.coach import Grade, review_game
from game.errors import ReadError
from game.formats.review_text import read_review, write_review
from game.rules.board import Size
from tools.scripted import at_random, played

SAMPLE = (Path(__file__).parents[1] / "coach" / "review1.txt").read_text().strip()
"""Written by the first release that kept reviews. Never regenerate it."""


def wrapped(data):
    return "review1." + base64.b64encode(zlib.compress(data)).decode()


def changed(*path, to):
    whole = part = json.loads(zlib.decompress(base64.b64decode(SAMPLE.partition(".")[2])))
    for index in path[:-1]:
        part = part[index]
    part[path[-1]] = to
    return wrapped(json.dumps(whole).encode())


@pytest.mark.parametrize("size", [(4, 4), (2, 2), (2, 5)])
def test_a_review_comes_back_whole(size):
    for game in (played(at_random, 3, Size(*size)), Game(3, *size)):
        report = review_game(game)
        assert read_review(write_review(report)) == report._replace(second_chance=None)


def test_a_kept_review_still_opens_and_says_which_coach_made_it():
    report = read_review(SAMPLE)
    assert (report.coach, report.total, report.lost_at, report.moves[-1].grade) == (
        "1",
        142,
        142,
        Grade.BLUNDER,
    )
    assert not read_review(changed(0, to="0")).current


def test_a_partial_review_is_not_kept():
    with pytest.raises(ValueError, match="finished"):
        write_review(read_review(SAMPLE)._replace(total=500))


DAMAGE = {
    "empty": lambda: "",
    "a later format": lambda: SAMPLE.replace("review1", "review2"),
    "cut off": lambda: SAMPLE[:-8],
    "not base64": lambda: SAMPLE[:20] + "é" + SAMPLE[20:],
    "not a list": lambda: wrapped(b"7"),
    "nested deeply": lambda: wrapped(b"[" * 100_000),
    "a moment past the end": lambda: changed(4, to=[9999]),
    "a chance above one": lambda: changed(6, 4, 0, to=1001),
    "an unknown grade": lambda: changed(6, 2, 0, to="<b>"),
    "a short column": lambda: changed(6, 1, to=[]),
    "a cell off the board": lambda: changed(6, 7, 0, to=["traps", [64], 2, 0]),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_text_is_refused(damage):
    with pytest.raises(ReadError, match="review is damaged"):
        read_review(DAMAGE[damage]())
