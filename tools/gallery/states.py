"""Every state of the game, and how to reach it. To add one, add a function.

They run in this order on one page. Any may be left out, so none relies on another.
"""

from collections.abc import Callable
from functools import cache
from itertools import count

from game import Direction, Game
from game.app.learning.lesson_book import LESSONS
from game.app.learning.puzzle_book import puzzle_of
from game.core.ladder import first_rung
from game.rules.board import STANDARD, Size
from tools.gallery.visit import Visit, link_to
from tools.samples import SWIRL, backup_of, recorded, swirled

Reach = Callable[[Visit], None]
STATES: dict[str, Reach] = {}

_DAY = "2026-03-15"
_FIRST_MS = 1_772_000_000_000
_DAY_MS = 86_400_000
_seeds = count(1000)
"""A page asks whose a game is only once, so each state takes a new one."""


def state(reach: Reach) -> Reach:
    STATES[reach.__name__.replace("_", "-")] = reach
    return reach


def _lost_game() -> Game:
    return swirled(next(_seeds), 10_000, STANDARD)


@cache
def _backup() -> bytes:
    days = range(8)
    return backup_of(
        [recorded(swirled(100 + day, 10_000, STANDARD), _FIRST_MS + day * _DAY_MS) for day in days]
    )


def _import_games(visit: Visit) -> None:
    visit.page.locator("#import-file").set_input_files(
        {"name": "backup.json", "mimeType": "application/json", "buffer": _backup()}
    )
    visit.see("#toast")


# A newcomer


@state
def first(visit: Visit) -> None:
    visit.see("#tip")


@state
def no_history(visit: Visit) -> None:
    visit.open("history")


@state
def no_statistics(visit: Visit) -> None:
    visit.open("stats")


@state
def lessons_offered(visit: Visit) -> None:
    visit.take_over(swirled(next(_seeds), 14, STANDARD))
    visit.see("#invitation")


# Play


@state
def playing(visit: Visit) -> None:
    visit.take_over(swirled(next(_seeds), 70, STANDARD))


@state
def new_best(visit: Visit) -> None:
    visit.take_over(swirled(next(_seeds), 120, Size(5, 5)))
    visit.move(*SWIRL)
    visit.see("[data-beaten]")


@state
def first_tile(visit: Visit) -> None:
    game = swirled(next(_seeds), 300, Size(5, 4))  # a size that no other state plays
    while game.board.top >= first_rung(game.board.size):
        game.undo()
    visit.take_over(game)
    visit.move(game.history.turn(game.moves).direction)
    visit.see("#tip[data-first]")


@state
def new_game(visit: Visit) -> None:
    playing(visit)
    visit.click("#new-game")


@state
def every_tile(visit: Visit) -> None:
    visit.follow("#size=4x5&board=123456789abcdefgh000")


@state
def strict(visit: Visit) -> None:
    visit.follow("#size=8x2&strict")


@state
def challenge(visit: Visit) -> None:
    visit.follow("#seed=3&beat=123456")


@state
def marathon(visit: Visit) -> None:
    visit.follow("#daily")


@state
def hint(visit: Visit) -> None:
    visit.follow("#board=113456786")  # a long thing for the coach to say: a risk, and a reason
    visit.click("#hint")
    visit.see("#advice")


@state
def chances(visit: Visit) -> None:
    hint(visit)
    visit.click("#advice-chances")


@state
def error(visit: Visit) -> None:
    visit.follow("#seed=7")
    visit.follow("#size=1")
    visit.see("#problem[data-shown]")


@state
def toast(visit: Visit) -> None:
    visit.follow("#seed=7")
    _import_games(visit)


@state
def win(visit: Visit) -> None:
    visit.follow("#board=000010002310aa45")
    visit.move(Direction.LEFT)
    visit.see("#message")


@state
def won_and_over(visit: Visit) -> None:
    visit.follow("#board=aa34345645675678")
    visit.move(Direction.LEFT)
    visit.see("#result-actions")


@state
def result(visit: Visit) -> None:
    game = _lost_game()
    last = game.history.turn(game.moves - 1).direction
    game.undo()
    visit.take_over(game)
    visit.move(last)
    visit.see("#result-actions")


@state
def welcome_back(visit: Visit) -> None:
    visit.take_over(_lost_game())  # which ended long ago
    visit.see("#welcome-puzzle")


# Learning


@state
def practice_made(visit: Visit) -> None:
    visit.follow("#board=000010002310bb45")
    visit.move(Direction.LEFT)
    visit.see("#practice-again")


@state
def practice_again(visit: Visit) -> None:
    visit.follow("#board=000010002310cc45")
    visit.move(Direction.LEFT)
    visit.see("#practice-again")
    visit.click("#practice-again")
    visit.see("#tip")


@state
def review(visit: Visit) -> None:
    if not visit.page.locator("#message[data-kind=over] #review").is_visible():
        result(visit)
    visit.click("#review")
    visit.see("#try-again")
    visit.see_no("#review-busy")


@state
def whole_review(visit: Visit) -> None:
    review(visit)
    visit.click("#review-more")


@state
def try_again(visit: Visit) -> None:
    review(visit)
    visit.click("#try-again")
    visit.see("#exercise")


@state
def mistakes_waiting(visit: Visit) -> None:
    review(visit)
    visit.tidy()
    visit.take_over(_lost_game())
    visit.see("#welcome-drill")
    visit.see("#review")


@state
def lesson(visit: Visit) -> None:
    visit.follow("#lesson=4")
    visit.see("#exercise")


@state
def wrong_move(visit: Visit) -> None:
    visit.follow("#lesson=2")
    visit.see("#exercise")
    visit.move(Direction.UP)
    visit.see("#board [data-best]")


@state
def lesson_done(visit: Visit) -> None:
    visit.follow("#lesson=1")
    visit.see("#exercise")
    visit.move(*LESSONS[0].solutions[0])
    visit.see("#exercise[data-solved]")


@state
def puzzle(visit: Visit) -> None:
    visit.follow(f"#puzzle={_DAY}")
    visit.see("#exercise")


@state
def puzzle_solved(visit: Visit) -> None:
    today = visit.page.evaluate("new Date().toLocaleDateString('sv')")
    visit.follow("#puzzle")
    visit.see("#exercise:not([data-solved])")
    visit.move(*puzzle_of(today).solution)
    visit.see("#exercise[data-solved]")


@state
def puzzle_hint(visit: Visit) -> None:
    if not visit.page.locator("#exercise-second").is_visible():
        puzzle_solved(visit)
    visit.click("#exercise-second")
    visit.click("#hint")
    visit.see("#advice")


# Dialogs


@state
def menu(visit: Visit) -> None:
    visit.follow("#seed=7")
    visit.open("menu")


@state
def lessons(visit: Visit) -> None:
    visit.open("lessons")


@state
def ways_to_play(visit: Visit) -> None:
    visit.open("modes")


@state
def editor(visit: Visit) -> None:
    visit.follow("#board=000010002310a945")
    visit.open("editor")


@state
def history(visit: Visit) -> None:
    _import_games(visit)
    visit.open("history")
    visit.see("#games li")


@state
def statistics(visit: Visit) -> None:
    _import_games(visit)
    visit.open("stats")


@state
def share(visit: Visit) -> None:
    playing(visit)
    visit.open("share")


@state
def other_device(visit: Visit) -> None:
    share(visit)
    visit.click("input[value=device]")
    visit.see("#share-code")


@state
def challenge_result(visit: Visit) -> None:
    game = _lost_game()
    visit.take_over(game)
    visit.follow(f"#seed={game.seed}&beat=1000&undos=10&hints&from=Alexandra")
    visit.see("#match")


@state
def rivals(visit: Visit) -> None:
    challenge_result(visit)
    visit.tidy()
    visit.open("history")
    visit.see("#history-rivals button")


@state
def whose_game(visit: Visit) -> None:
    visit.page.evaluate("link => { location.hash = link }", link_to(_lost_game()))
    visit.see("#continue")


@state
def replay(visit: Visit) -> None:
    whose_game(visit)
    visit.click("#continue-watch")
    visit.see("#viewer")


@state
def settings(visit: Visit) -> None:
    visit.open("settings")


@state
def how_to_play(visit: Visit) -> None:
    visit.open("help")
