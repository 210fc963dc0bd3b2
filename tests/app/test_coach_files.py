import asyncio

import pytest

from game import Game
from game.app.coach_files import BEGINNER_FILES, SharedFetch
from game.coach.toolkit import teaching_file
from game.errors import ReadError
from game.replays import read_position


def test_the_beginners_files_serve_a_game_from_its_start_to_its_win():
    boards = Game(1).board, read_position("aa98765432100000")
    assert {teaching_file(board) for board in boards} == set(BEGINNER_FILES)


def test_askers_share_a_download_that_outlives_the_first_and_a_failure_is_tried_again():
    asked, shares = [], []

    async def download(name, progress):
        asked.append(name)
        for share in (0.25, 0.5, 1):
            await asyncio.sleep(0)
            progress(share)
        if len(asked) == 1:
            raise ReadError("download_failed")
        return b"table"

    async def visit():
        fetch = SharedFetch(download)
        with pytest.raises(ReadError):
            await fetch("a.bin")
        first = asyncio.ensure_future(fetch("a.bin"))
        second = asyncio.ensure_future(fetch("a.bin", shares.append))
        await asyncio.sleep(0)
        first.cancel()
        return await second

    assert asyncio.run(visit()) == b"table"
    assert (asked, shares) == (["a.bin"] * 2, [0.25, 0.5, 1])
