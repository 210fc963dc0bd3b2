import hashlib
import random
from datetime import date, timedelta
from functools import cache

from game import Game
from game.app.learning.puzzle_book import FIRST_DAY, PUZZLES, puzzle_of
from game.rules.timeline import Position, Timeline


def day(number):
    return (date.fromisoformat(FIRST_DAY) + timedelta(number)).isoformat()


@cache
def book():
    return [puzzle_of(day(number)) for number in range(PUZZLES)]


def started(puzzle):
    return Game.resumed(Timeline(Position(puzzle.board)), puzzle.seed, 0)


def test_no_release_changes_the_puzzle_of_any_date():
    """Players have shared results by date. If this fails, put the book back; do not change the test."""
    dealt = "\n".join(f"{day(number)} {puzzle.seed} {puzzle.line()}" for number, puzzle in enumerate(book()))
    assert hashlib.sha256(dealt.encode()).hexdigest()[:16] == "d83a6e2dd201c3e2"
    assert puzzle_of("2029-01-04") == puzzle_of("2026-01-01") != puzzle_of("2029-01-03")


def test_no_board_comes_twice_in_three_years():
    assert len({puzzle.board for puzzle in book()}) == PUZZLES > 3 * 365


def test_every_puzzle_is_crowded_and_its_solution_makes_the_goal_within_the_limit():
    for puzzle in book():
        game = started(puzzle)
        assert all(game.move(direction) for direction in puzzle.solution)
        assert (
            game.board.top == puzzle.goal and puzzle.par < puzzle.limit and puzzle.board.cells.count(0) <= 3
        )


def test_the_week_grows_harder_from_monday():
    weekdays = [book()[(first + 4) % 7 :: 7] for first in range(7)]
    assert date.fromisoformat(day(4)).weekday() == 0
    pars = [sum(puzzle.par for puzzle in puzzles) for puzzles in weekdays]
    goals = [puzzles[0].goal for puzzles in weekdays]
    assert pars == sorted(set(pars)) and goals == sorted(goals)


def test_random_play_solves_under_one_try_in_twenty():
    chance, solved, sample, tries = random.Random(1), 0, book()[::79], 20
    for puzzle in sample * tries:
        game = started(puzzle)
        while (
            game.moves < puzzle.limit and game.board.top < puzzle.goal and (legal := game.board.legal_moves)
        ):
            game.move(chance.choice(legal))
        solved += game.board.top >= puzzle.goal
    assert solved / (len(sample) * tries) < 0.05
