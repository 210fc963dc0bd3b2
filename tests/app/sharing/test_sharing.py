import pytest

from game import Game
from game.app.play.commands import OpenLink
from game.app.sharing import shares
from game.app.sharing.link_routes import Route, route, stays_in_address
from game.app.sharing.shares import Shareable
from game.formats import links, replay_link
from game.rules.board import STANDARD, Size
from game.text.language import Language
from game.work import finished
from tests.helpers import play
from tools.samples import recorded, swirled


def shared(kind, record):
    return links.parse(finished(shares.fragment(kind, record, record.game.moves)))


def test_a_challenge_carries_the_game_or_only_its_score_where_that_is_too_long(monkeypatch):
    monkeypatch.setattr(shares, "LONGEST_MESSAGE", 100)
    short, long = swirled(5, 60, STANDARD), swirled(5, 305, Size(8, 8))
    link = shared(Shareable.CHALLENGE, recorded(short))
    assert (route(link), finished(replay_link.read_rival(link)).game.board) == (Route.RACE, short.board)
    link = shared(Shareable.CHALLENGE, recorded(long))
    assert (route(link), link.seed, link.beat, link.rival) == (Route.RACE, 5, long.score, None)
    assert shared(Shareable.CHALLENGE, recorded(Game(5))).beat is None


def test_a_position_keeps_its_score_and_one_with_no_move_left_is_not_offered():
    game = swirled(7, 999, Size(3, 3))
    assert Shareable.POSITION not in shares.shareable(recorded(game), game.moves)
    game.undo()
    link = shared(Shareable.POSITION, recorded(game))
    assert (link.board, link.score) == (game.board, game.score)


def test_an_unfinished_daily_game_is_not_shared_as_a_final_result(session):
    session.apply(OpenLink(links.parse("#daily")))
    play(session, 9)
    assert "Still playing" in shares.daily_result(Language(), session.record, "2048", 1)
    play(session, 9999)
    lines = shares.daily_result(Language(), session.record, "Tiles", 3).splitlines()
    assert lines[::2] == ["Tiles daily marathon, 2026-03-14", "Streak: 3 days."]


@pytest.mark.parametrize(
    ("fragment", "destination", "kept"),
    [
        ("#seed=7", Route.GAME, False),
        ("#embed", Route.NOWHERE, True),
        ("#size=3x3&embed", Route.GAME, True),
        ("#replay=1.x", Route.VIEWER, True),
        ("#continue=x", Route.CONTINUE, False),
    ],
)
def test_only_a_replay_and_embedding_stay_in_the_address(fragment, destination, kept):
    assert (route(links.parse(fragment)), stays_in_address(links.parse(fragment))) == (destination, kept)


def test_a_code_is_drawn_as_runs():
    assert shares.outline(["110", "001"]) == "M0 0h2v1h-2zM2 1h1v1h-1z"


def test_what_autoplay_scored_is_no_challenge(session):
    play(session, 30, by_coach=True)
    link = shared(Shareable.CHALLENGE, session.record)
    assert (link.seed, link.beat, link.rival) == (session.game.seed, None, None)


@pytest.mark.parametrize("kind", [Shareable.CHALLENGE, Shareable.REPLAY])
def test_a_link_with_its_address_fits_a_message(kind):
    record = recorded(swirled(5, 60, STANDARD))
    whole = finished(shares.fragment(kind, record, 60))
    address = "x" * (2000 - len(whole))
    assert finished(shares.fragment(kind, record, 60, address)) == whole
    shorter = finished(shares.fragment(kind, record, 60, address + "x"))
    assert shorter == (f"#seed=5&beat={record.game.score}&undos=0" if kind is Shareable.CHALLENGE else "")


def test_the_share_sheet_gets_the_link_as_its_url():
    link = "https://example.com/#daily"
    assert shares.sheet_fields(link) == {"url": link}
    assert shares.sheet_fields(f"Daily\n96 points\n{link}") == {"text": "Daily\n96 points", "url": link}
    assert shares.sheet_fields("#seed=7") == {"text": "#seed=7"}
