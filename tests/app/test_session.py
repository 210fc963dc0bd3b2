import pytest

from game import Board, Direction
from game.app.session import Session
from game.rules.board import STANDARD, Size
from game.rules.timeline import Position
from tests.helpers import play, reloaded, state
from tools.samples import SWIRL, MemoryStore, SteadyClock

ALMOST_WON = Board.from_rows([[1024, 1024, 0, 0], [1024, 0, 0, 1024], [0] * 4, [0] * 4])


def test_a_reload_resumes_exactly(session, store):
    assert state(reloaded(store)) == state(session)
    play(session, 30)
    session.undo(3)
    assert state(reloaded(store)) == state(session)


def test_best_is_written_on_the_move_that_sets_it_and_never_falls(session, store):
    for _ in range(30):
        play(session, 1)
        assert reloaded(store).best == session.game.score
    best = session.best
    session.undo(20)
    session.new_game()
    assert session.best == reloaded(store).best == best > 0


def test_a_blocked_move_changes_nothing(session, store):
    session.play_board(Board.from_rows([[2, 0], [4, 0]]), None)
    before = dict(store.values)
    assert not session.move(Direction.LEFT)
    assert store.values == before


def test_new_game_can_be_taken_back_after_a_reload_and_made_again(session, store):
    assert not session.can_undo
    play(session, 20)
    old = session.game.board
    for _ in range(3):
        session.new_game()
    new = session.game.board
    session = reloaded(store)
    assert not session.undo(past_start=False)
    assert session.undo() and (session.game.board, session.game.moves) == (old, 20)
    assert session.redo() and (session.game.board, session.can_redo) == (new, False)


def test_the_win_is_told_once(session, store):
    session.play_board(Board.from_rows([[1024, 1024, 0, 0], [512, 512, 1024, 0], [0] * 4, [0] * 4]), 1)
    session.move(Direction.LEFT)
    assert (session.message, reloaded(store).message) == ("won", "")
    session.move(Direction.LEFT)
    assert (sum(session.game.board.rows, ()).count(2048), session.message) == (2, "")


def test_practice_and_autoplay_set_no_records(session, store):
    session.practise(Position(ALMOST_WON))
    session.move(Direction.LEFT)
    assert (reloaded(store).game.score, session.best) == (4096, 0)
    session.play_seed(STANDARD, 7)
    session.move(Direction.UP, by_coach=True)
    play(session, 30)
    assert session.game.score > 0 == reloaded(store).best


def test_each_size_keeps_its_game_and_its_best(session, store):
    kept = {}
    for size in (STANDARD, Size(3, 3), Size(2, 4)):
        session.choose_size(size)
        assert session.best == 0
        play(session, 12)
        kept[size] = (session.game.board, session.best)
    session = reloaded(store)
    for size, expected in kept.items():
        session.choose_size(size)
        assert (session.game.board, session.best) == expected


def test_a_link_that_is_being_played_is_resumed(session):
    for open_link in (lambda: session.play_seed(STANDARD, 7), lambda: session.play_board(ALMOST_WON, None)):
        open_link()
        play(session, 3)
        open_link()
        assert session.game.moves == 3


def test_the_daily_game_is_the_same_for_all_and_new_each_day(session, clock):
    other = Session(MemoryStore(), SteadyClock())
    session.choose_size(Size(5, 5))
    play(session, 4)
    for player in (session, other):
        player.play_daily()
        play(player, 10)
    assert session.game.board == other.game.board
    session.leave()
    assert (session.game.board.size, session.game.moves) == ((5, 5), 4)
    session.play_daily()
    assert session.game.moves == 10
    clock.day = "2026-03-15"
    session.play_daily()
    assert (session.game.moves, session.game.seed) == (0, 20260315)


def test_time_away_is_not_time_played(session, clock):
    play(session, 5)
    clock.time += 86_400_000
    play(session, 1)
    assert 60_000 < session.record.facts.played < 65_000


def test_a_game_counts_again_once_the_coachs_moves_are_replaced(session):
    session.play_seed(STANDARD, 7)
    play(session, 10)
    own = session.best
    for direction in SWIRL:
        session.move(direction, by_coach=True)
    session.undo()
    play(session, 10)
    assert (session.best, session.record.facts.autoplayed) == (own, True)
    session.undo(session.game.moves - 10)
    play(session, 20)
    assert session.best == session.game.score > own
    assert (session.record.facts.autoplayed, session.record.facts.hinted) == (False, True)


def test_resuming_an_old_daily_game_leaves_todays_in_progress(session, clock):
    session.play_daily()
    play(session, 3)
    old, clock.day = session.record, "2026-03-15"
    session.play_daily()
    play(session, 8)
    session.resume(old)
    session.play_daily()
    assert (session.game.seed, session.game.moves) == (20260315, 8)
    assert old.facts.id not in session.saves.table.seats.values()


@pytest.mark.parametrize(
    "detour", [Session.play_daily, lambda session: session.practise(Position(ALMOST_WON))]
)
def test_taking_back_a_new_game_gives_the_ordinary_game_its_place_again(session, detour):
    play(session, 12)
    detour(session)
    play(session, 2)
    session.new_game()
    session.undo()
    assert session.game.moves == 2
    session.leave()
    assert session.game.moves == 12
