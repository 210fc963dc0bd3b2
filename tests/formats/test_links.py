import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Board
from game.errors import ReadError
from game.formats import links, replay_link
from game.formats.links import Link
from game.rules.board import STANDARD, Size
from game.rules.game import Game
from game.rules.timeline import Position, Timeline
from game.work import finished
from tests.helpers import boards, games, seeds
from tools.samples import SWIRL, coached, recorded, swirled


def link_of(game, seeded=True):
    record = recorded(game)
    record.info.seeded = seeded
    return finished(replay_link.write(record))


def opened(fragment):
    return finished(replay_link.read(links.parse(fragment).replay)).game


@pytest.mark.parametrize(
    ("fragment", "expected"),
    [
        ("#seed=7", Link(seed=7)),
        ("#seed=0&utm_source=mail", Link(seed=0)),
        ("#size=3x4", Link(Size(3, 4))),
        ("#size=3%C3%974&seed=7", Link(Size(3, 4), 7)),
        ("#daily", Link(daily=True)),
        ("#daily=2026-12-25", Link(daily=True, day="2026-12-25")),
        ("#board=1B0z", Link(Size(2, 2), board=Board.from_rows([[2, 2048], [0, 2**35]]))),
        ("#board=100002&size=3x2", Link(Size(3, 2), board=Board.from_rows([[2, 0], [0, 0], [0, 4]]))),
        ("#size=3x3&amp;seed=7", Link(Size(3, 3), 7)),
        ("#seed=7?fbclid=x", Link(seed=7)),
        ("#seed=7&score=high", Link(seed=7)),
        ("#board=1100&score=12", Link(Size(2, 2), board=Board.from_rows([[2, 2], [0, 0]]), score=12)),
        ("#seed=7&beat=1234", Link(seed=7, beat=1234)),
        ("#seed=7&beat=0", Link(seed=7, beat=0)),
        ("#replay=x&from=my_b%C3%B6t%26%E2%80%AE", Link(replay="x", sender="my_böt&")),
        ("#seed=7&from=mail", Link(seed=7)),
        ("#lesson=1", Link(lesson=1)),
        ("#puzzle", Link(puzzle="")),
        ("#puzzle=2028-02-29", Link(puzzle="2028-02-29")),
        ("#strict", Link(strict=True)),
        ("#strict&size=5x5&seed=7", Link(Size(5, 5), 7, strict=True)),
        ("#embed", Link(embed=True, names_game=False)),
        ("#embed&size=4x4", Link(embed=True)),
        ("#daily&embed", Link(daily=True, embed=True)),
    ],
)
def test_links(fragment, expected):
    assert links.parse(fragment) == expected
    assert links.parse(links.write(expected)) == expected


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("#seed=", "not a seed"),
        ("#seed=-1", "not a seed"),
        ("#seed=٣", "not a seed"),
        ("#seed=" + "9" * 5000, "not a seed"),
        ("#size=9x9", "not a board size"),
        ("#board=123", "16 cells"),
        ("#board=1234&size=3x3", "9 cells"),
        ("#board=12-4", "“-”"),
        ("#board=0000", "no tiles"),
        ("#seed=1&seed=2", "twice"),
        ("#daily&seed=2", "combined"),
        ("#daily=2026-02-30", "not a date"),
        ("#daily=0001-01-01", "not a date"),
        ("#puzzle&lesson=2", "combined"),
        ("#strict&board=1100", "“strict” can’t be combined with “board”"),
        ("#beat=12", "needs “seed”"),
        ("#seed=7&rival=1", "needs “beat”"),
        ("#seed=7&beat=-1", "not a score"),
        ("#board=1100&score=" + "9" * 400, "not a score"),
        ("#lesson=0", "lesson"),
        ("#puzzle=2026-02-31", "not a date"),
        ("#sead=2", "can’t open the link"),
        ("#replay=" + "A" * 1_000_000, "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_names_its_cause(fragment, cause):
    with pytest.raises(ReadError, match=cause):
        links.parse(fragment)


@given(boards(), st.none() | seeds)
def test_positions_round_trip(board, seed):
    if board.top:
        assert links.parse(links.write(Link(board.size, seed, board))) == Link(board.size, seed, board)


VALUES = st.sampled_from(["", "=12", "=4x4", "=1100", "=2026-12-25", "=%31", "%"]) | st.text(max_size=3)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from(links.KEYS), VALUES).map("".join), max_size=3))
def test_any_fragment_round_trips_or_raises_its_error(pairs):
    try:
        link = links.parse("&".join(pairs))
    except ReadError as error:
        assert str(error).endswith(".")
    else:
        assert links.parse(links.write(link)) == link


@given(games(), st.booleans())
def test_replays_round_trip(game, seeded):
    copy = opened(link_of(game, seeded))
    assert list(copy.history.steps()) == list(game.history.steps())
    assert (copy.board, copy.score) == (game.board, game.score)


def test_a_replay_from_a_practice_position_keeps_its_start_and_score():
    game = Game.resumed(Timeline(Position(swirled(1, 50, STANDARD).board, 999)), 4, 0)
    for direction in SWIRL:
        game.move(direction)
    assert (opened(link_of(game)).board, opened(link_of(game)).score) == (game.board, game.score)


@given(games(), st.data())
def test_a_cut_or_changed_replay_is_refused(game, data):
    link = link_of(game)
    place = data.draw(st.integers(len("#replay="), len(link) - 1))
    for damaged in (link[:place], link[:place] + ("3" if link[place] != "3" else "4") + link[place + 1 :]):
        with pytest.raises(ReadError):
            opened(damaged)


def test_a_thousand_moves_take_about_a_kilobyte_at_most():
    game = coached(1, 1000)
    assert game.moves == 1000
    assert len(link_of(game)) < 400 and len(link_of(game, seeded=False)) < 1250


@pytest.mark.parametrize("body", ["1.4x4.7..0.999999999.AAA", "1.4x4.7..0.8.A", "1.4x4.7..0.8", ""])
def test_a_well_sealed_replay_whose_fields_disagree_is_refused(body):
    with pytest.raises(ReadError, match="damaged"):
        opened("#replay=" + replay_link.with_checksum(body))


@given(games(), st.booleans())
def test_a_challenge_carries_the_senders_game(game, from_practice):
    if from_practice:
        game = Game.resumed(Timeline(Position(game.board, game.score)), game.seed, 0)
        game.move(SWIRL[0])
    link = links.parse(links.write(finished(replay_link.challenge(game))))
    rival = finished(replay_link.read_rival(link)).game
    assert (link.seed, link.beat, rival.board) == (game.seed, game.score, game.board)


@pytest.mark.parametrize("change", [{"beat": 99_999}, {"seed": 8}, {"size": Size(5, 5)}])
def test_a_challenge_cannot_claim_what_its_game_did_not_do(change):
    link = finished(replay_link.challenge(swirled(7, 50, STANDARD)))
    with pytest.raises(ReadError, match="don’t match"):
        finished(replay_link.read_rival(link._replace(**change)))
