import asyncio
from pathlib import Path

import pytest

from game import Board, Direction, Game, coach
from game.app.ask_coach import Coaching
from game.app.coaching import when_to_help
from game.coach import advise, hint, judge, review_game
from game.errors import ReadError
from game.formats.links import board_text
from game.text import commentary
from game.text.language import Language
from tests.helpers import follow, play
from tools.scripted import at_random, played, played_from

BOARD = Game(1).board
WON = Board.from_rows([[2048, 16, 8, 2], [4, 2, 0, 0], [0, 0, 2, 0], [0] * 4])


class Host:
    """Serves the shipped files, once `gate` is open, after failing in each of the given ways."""

    def __init__(self, *faults):
        self.asked, self.faults, self.gate = [], list(faults), asyncio.Event()
        self.gate.set()
        self.coaching = Coaching(self.fetch)

    async def fetch(self, name, progress):
        self.asked.append(name)
        await self.gate.wait()
        progress(0.5)
        if self.faults and isinstance(self.faults[0], Exception):
            raise self.faults.pop(0)
        return self.faults.pop(0) if self.faults else Path(coach.__file__).with_name(name).read_bytes()


def test_a_beginner_gets_the_packages_answers_from_one_download():
    host, game, shares = Host(), played(at_random, 1), []

    async def ask():
        return await asyncio.gather(
            host.coaching.hint(BOARD, shares.append),
            host.coaching.judge(BOARD, Direction.LEFT),
            host.coaching.autoplay_move(BOARD),
            host.coaching.review(game),
        )

    assert asyncio.run(ask()) == [
        hint(BOARD),
        judge(BOARD, Direction.LEFT),
        hint(BOARD).best,
        review_game(game),
    ]
    assert host.asked == ["to-2048.bin"]
    assert shares[0] == 0 < shares[1] and shares == sorted(shares)


def test_autoplay_turns_to_the_strongest_play_after_2048():
    host = Host()
    assert asyncio.run(host.coaching.autoplay_move(WON)) is advise(WON).best
    assert host.asked == ["weights.bin"]


@pytest.mark.parametrize(("size", "files"), [((5, 5), []), ((3, 2), ["2x3.bin"])])
def test_a_board_fetches_only_what_it_needs(size, files):
    host, board = Host(), Game(1, *size).board
    assert asyncio.run(host.coaching.hint(board)) == hint(board)
    assert host.asked == files


def test_a_review_fetches_each_table_when_it_comes_back_to_it():
    host, start = Host(), Board.from_rows([[1024, 1024, 8, 2], [4, 2, 0, 0], [0] * 4, [0] * 4])
    game = played_from(start, lambda board, _: board.cells.count(0) > 8 and board.legal_moves[-1], 1)
    report = asyncio.run(host.coaching.review(game))
    assert (report.moves[0].goal, report.moves[-1].goal) == (2048, 4096)
    assert host.asked == ["past-2048.bin", "to-2048.bin"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (OSError("offline"), "coach_unavailable"),
        (b"<!doctype html>", "coach_unavailable"),
        (ReadError("update_waiting"), "update_waiting"),
    ],
)
def test_a_failed_download_is_named_and_tried_again(fault, cause):
    host = Host(fault)

    async def ask_twice():
        with pytest.raises(ReadError) as raised:
            await host.coaching.hint(BOARD)
        return raised.value.cause, await host.coaching.hint(BOARD)

    assert asyncio.run(ask_twice()) == (cause, hint(BOARD))


def test_a_cancelled_hint_hears_no_more_and_its_download_serves_the_next():
    host, shares = Host(), []

    async def cancel_then_ask():
        host.gate.clear()
        first = asyncio.ensure_future(host.coaching.hint(BOARD, shares.append))
        await asyncio.sleep(0)
        first.cancel()
        host.gate.set()
        return await host.coaching.hint(BOARD), first.cancelled()

    assert asyncio.run(cancel_then_ask()) == (hint(BOARD), True)
    assert (shares, len(host.asked)) == ([0], 1)


def test_a_cancelled_review_leaves_a_report_that_says_it_is_partial(monkeypatch):
    monkeypatch.setattr("game.work.SLICE_SECONDS", -1)
    host, game, reports = Host(), played(at_random, 1), []

    def keep_and_cancel(report):
        reports.append(report)
        asyncio.current_task().cancel()

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(host.coaching.review(game, keep_and_cancel))
    assert [report.complete for report in reports] == [False]
    assert commentary.partial(Language(), reports[0]).endswith(f"of {game.moves} moves.")


def test_the_coach_keeps_off_the_board_of_a_strict_game_until_it_is_over(session):
    coaching = Coaching(Host().fetch, lambda: when_to_help.strict_boards(session))
    follow(session, "#strict&seed=1")
    play(session, 9)
    board = session.game.board
    follow(session, f"#board={board_text(board)}")
    play(session, 1)
    practice = session.game
    follow(session, "#size=3x3")
    follow(session, "#size=5x5")
    for question in (
        coaching.hint(board),
        coaching.autoplay_move(board),
        coaching.judge(board, board.legal_moves[0]),
        coaching.review(practice),
    ):
        with pytest.raises(ReadError, match="strict game"):
            asyncio.run(question)
    follow(session, "#strict&seed=1")
    play(session, 10_000)
    assert not when_to_help.strict_boards(session) and asyncio.run(coaching.hint(board)) == hint(board)
