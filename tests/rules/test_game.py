from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Board, Direction, Game
from game.core.tiles import _scramble, new_tile
from game.rules import chance
from game.rules.board import Size
from game.rules.timeline import PAGE, Position, Timeline
from tests.helpers import directions, games, seeds, sides
from tools.samples import swirled


def tiles(board):
    return [tile for row in board.rows for tile in row if tile]


def game_from(rows):
    return Game.resumed(Timeline(Position(Board.from_rows(rows))), 1, 0)


@given(seeds, sides, sides)
def test_a_game_starts_with_two_small_tiles(seed, rows, columns):
    game = Game(seed=seed, rows=rows, columns=columns)
    assert len(tiles(game.board)) == 2 and set(tiles(game.board)) <= {2, 4}
    assert (game.board.size, game.score, game.won, game.over) == ((rows, columns), 0, False, False)


def test_the_generator_is_splitmix64():
    # The first output of the reference implementation for state 0.
    assert _scramble(0x9E3779B97F4A7C15) == 0xE220A8397B1DCDAF


def test_seeds_keep_their_released_games():
    assert Game(seed=7).board.rows == ((0, 0, 0, 0), (2, 0, 0, 0), (2, 0, 0, 0), (0, 0, 0, 0))
    game = swirled(7, 10_000, Size(4, 4))
    assert (game.moves, game.score, game.board.top) == (166, 1640, 128)


def test_new_tiles_are_uniform_and_one_in_ten_is_a_four():
    cells = (0, 1, 0, 0, 3, 0, 0, 1, 1)
    for draws in (
        [new_tile(cells, 5, turn) for turn in range(20_000)],
        [new_tile(cells, seed, 0) for seed in range(20_000)],
    ):
        places = Counter(cell for cell, _ in draws)
        assert sorted(places) == [0, 2, 3, 5, 6]
        assert all(3800 < count < 4200 for count in places.values())
        assert 1850 < sum(power == 2 for _, power in draws) < 2150


def test_neighbouring_seeds_are_unrelated():
    streams = [[new_tile((0,) * 16, seed, turn)[0] for turn in range(1600)] for seed in (7, 8)]
    for shift in range(3):
        assert sum(a == b for a, b in zip(streams[0][shift:], streams[1], strict=False)) < 140


def test_games_without_a_seed_differ():
    assert len({Game().seed for _ in range(20)}) == 20


@given(games(), directions)
def test_a_move_is_a_slide_and_one_tile_or_nothing_at_all(game, direction):
    before, score, moves = game.board, game.score, game.moves
    slide = before.slide(direction)
    if game.move(direction):
        assert Counter(tiles(game.board)) - Counter(tiles(slide.board)) in ({2: 1}, {4: 1})
        assert game.score == score + slide.points
    else:
        assert (slide.board, game.board, game.score, game.moves) == (before, before, score, moves)


@given(seeds, st.lists(st.one_of(directions, st.sampled_from(["undo", "redo"])), max_size=80))
def test_undo_and_redo_walk_the_states_that_were_seen(seed, steps):
    game = Game(seed, 2, 3)

    def now():
        return game.board, game.score, game.won, game.over

    seen, place = [now()], 0
    for step in steps:
        if step == "undo":
            assert game.undo() == (place > 0)
            place = max(place - 1, 0)
        elif step == "redo":
            assert game.redo() == (place < len(seen) - 1)
            place = min(place + 1, len(seen) - 1)
        elif game.move(step):
            seen[place + 1 :] = [now()]
            place += 1
        assert now() == seen[place]


@given(games(), directions)
def test_the_same_move_gives_the_same_tile(game, direction):
    if game.move(direction):
        first = game.board
        game.undo()
        for other in Direction:
            if game.move(other):
                game.undo()
        game.move(direction)
        assert game.board == first


def test_undo_crosses_pages_and_a_new_move_replaces_what_followed():
    game = swirled(3, 3 * PAGE + 5, Size(8, 8))
    boards = [before for before, _, _ in game.history.steps()]
    for moves in reversed(range(PAGE - 1, 3 * PAGE + 5)):
        assert game.undo() and game.board == boards[moves]
    assert game.move(Direction.LEFT) and not game.redo()
    assert game.history.checkpoint(1).board == game.board == list(game.history.steps())[-1][2]


def test_first_with_finds_the_move_that_made_a_tile():
    game = swirled(3, 3 * PAGE, Size(8, 8))
    tops = [game.history.position(moves).board.top for moves in range(game.moves + 1)]
    assert [game.history.first_with(top) for top in sorted(set(tops))] == [
        tops.index(top) for top in sorted(set(tops))
    ]
    assert game.history.first_with(2 * tops[-1]) is None


def test_winning_on_the_last_possible_move_is_both_and_can_be_undone():
    game = game_from([[1024, 1024, 8, 16], [8, 16, 32, 64], [16, 32, 64, 128], [32, 64, 128, 256]])
    game.move(Direction.LEFT)
    assert game.won and game.over
    game.undo()
    assert not game.won and not game.over


def test_play_goes_on_after_a_win():
    game = game_from([[1024, 1024, 0, 0], *[[0] * 4] * 3])
    assert game.move(Direction.LEFT) and game.move(Direction.DOWN)
    assert game.won and not game.over


def test_a_small_board_has_a_goal_that_play_reaches():
    assert [Size(*size).goal for size in [(2, 2), (2, 4), (3, 3), (3, 4), (8, 8)]] == [
        16,
        256,
        512,
        2048,
        2048,
    ]
    assert any(swirled(seed, 99, Size(2, 2)).won for seed in range(20))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"seed": seed}, "seed") for seed in (-1, 2**64, 1.5, "7", True)]
    + [({"rows": 1}, "rows"), ({"columns": 9}, "columns"), ({"rows": 4.0}, "rows")],
)
def test_a_bad_game_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Game(**arguments)


def test_a_bad_direction_is_named():
    with pytest.raises(ValueError, match="direction"):
        Game(1).move("left")


@pytest.mark.parametrize("pause", [-5, 2048])
def test_a_bad_pause_is_refused_and_changes_nothing(pause):
    game = Game(7)
    with pytest.raises(ValueError, match="pause"):
        game.move(Direction.UP, pause=pause)
    assert game.board == Game(7).board


def test_dealing_an_8_fails_at_once_and_changes_nothing(monkeypatch):
    game = swirled(7, 5, Size(4, 4))
    game.undo()
    before = game.board, game.history.packed()
    monkeypatch.setattr(chance, "new_tile", lambda cells, seed, turn: (cells.index(0), 3))
    with pytest.raises(ValueError, match=r"dealt 8.*Turn\.bits"):
        game.move(game.board.legal_moves[0])
    assert (game.board, game.history.packed()) == before
