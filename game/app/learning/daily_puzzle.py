"""Plays a date's puzzle: three tries, then the result and the solution."""

from __future__ import annotations

from contextlib import suppress
from datetime import date, timedelta
from enum import StrEnum

from game.app import streaks
from game.app.learning.achievements import (
    EARLY,
    PuzzleResult,
    puzzle_result,
    puzzle_results,
)
from game.app.learning.exercise import Action, Card, Exercise
from game.app.learning.puzzle_book import FIRST_DAY, easy_day_before, level_of, puzzle_of
from game.app.play.commands import Move, NoteProgress, Practise, Undo
from game.app.play.session import Session
from game.core import modes
from game.core.modes import Origin
from game.core.waiting import PUZZLES_TRIED, TRIES
from game.errors import Cause, ReadError
from game.formats import links
from game.formats.summary import Summary
from game.rules.timeline import Position
from game.text.language import Language


class Stage(StrEnum):
    FIRST_TRY = "1"
    SECOND_TRY = "2"
    THIRD_TRY = "3"
    RESULT = "result"
    SOLUTION = "solution"


class PuzzleExercise(Exercise):
    def __init__(self, session: Session, key: str, stage: Stage | None = None) -> None:
        """`key` is a date, perhaps with EARLY. With no stage, the one that the player has come to."""
        super().__init__(session)
        self._key, self._day = key, key.removesuffix(EARLY)
        self._puzzle, self._result = puzzle_of(self._day), puzzle_result(session, key)
        self._stage = stage or self._due_stage()
        self.games: list[Summary] = []
        """The player's games, once they have been read: the marathons among them add to the streak."""

    def begin(self) -> Practise:
        return self._begin(self._stage)

    def follow(self) -> None:
        session, record = self.session, self.session.record
        if record.over and self._is_open_try():
            self._result = self._result_after_try()
            session.apply(NoteProgress(PUZZLES_TRIED, self._key, self._result.entry()))

    def card(self, say: Language) -> Card:
        title, result = say(f"puzzle.{level_of(self._day)}", day=say.day(self._day)), self._result
        if self._is_open_try():
            which = say("puzzle.try", number=result.failed_tries + 1, last=TRIES)
            easier = () if self.played() else self._easier(say)
            return Card(title, which, easier, moves_left=self.session.record.moves_left, awaits_move=True)
        if not result.over:
            text = f"{say('puzzle.missed')} {say('puzzle.tries_left', count=TRIES - result.failed_tries)}"
            again = Action(say("review.try_again"), self._begin(self._due_stage()))
            return Card(title, text, (again, *self._easier(say)))
        if self._stage is Stage.SOLUTION:
            return self._solution_card(say, title)
        text = " ".join(filter(None, (self._verdict(say), self._streak(say))))
        actions = Action(say("page.share"), None), Action(say("puzzle.solution"), self._begin(Stage.SOLUTION))
        return Card(title, text, actions, solved=result.moves > 0)

    def shared(self, say: Language, name: str, address: str) -> str:
        """The result, as a few lines that give away no move."""
        result = self._result
        tries = "✗" * result.failed_tries + "✓" * bool(result.moves)
        lines = (
            say("puzzle.share_title", name=name, day=say.day(self._day)),
            f"{tries} {self._verdict(say)}" if result.over else say("puzzle.unfinished"),
            self._streak(say),
            address + links.write(links.Link(puzzle=self._day)),
        )
        return "\n".join(filter(None, lines))

    def _easier(self, say: Language) -> tuple[Action, ...]:
        """The way to an easy puzzle, for a player who has never solved one."""
        day, results = easy_day_before(self._day), puzzle_results(self.session)
        is_newcomer = not any(result.moves for result in results.values())
        if (
            not (day and is_newcomer)
            or level_of(self._day) == "easy"
            or results.get(day, PuzzleResult()).over
        ):
            return ()
        easy = PuzzleExercise(self.session, day)
        return (Action(say("puzzle.easier"), easy.begin()),) if day <= self.session.clock.today() else ()

    def _due_stage(self) -> Stage:
        return Stage.RESULT if self._result.over else Stage(str(self._result.failed_tries + 1))

    def _is_open_try(self) -> bool:
        return not self._result.over and self._stage is self._due_stage()

    def _begin(self, stage: Stage) -> Practise:
        puzzle, over = self._puzzle, self._result.over
        mode = modes.exercise(
            "puzzle",
            self._key,
            stage,
            goal=puzzle.goal,
            move_limit=puzzle.limit,
            allows_undo=over,
            allows_help=over,
        )
        return Practise(Position(puzzle.board), puzzle.seed, mode, resume=not over)

    def _result_after_try(self) -> PuzzleResult:
        session, failed = self.session, self._result.failed_tries
        if session.record.won:
            return PuzzleResult(failed, session.game.moves, on_its_day=session.clock.today() == self._key)
        return PuzzleResult(failed + 1)

    def _verdict(self, say: Language) -> str:
        result, goal = self._result, str(self._puzzle.goal)
        made = say("puzzle.solved", goal=goal, count=result.moves) if result.moves else say("puzzle.unsolved")
        return f"{made} {say('puzzle.par', par=self._puzzle.par)}"

    def _streak(self, say: Language) -> str:
        days = streaks.streak(self.session, self.games, self._day) if self._result.on_its_day else 0
        return say("modes.streak", count=days) if days else ""

    def _solution_card(self, say: Language, title: str) -> Card:
        puzzle, played = self._puzzle, self.played()
        if played != puzzle.solution[: len(played)]:
            return Card(title, say("puzzle.own_way"), (Action(say("page.undo"), Undo()),))
        if len(played) == puzzle.par:
            return Card(title, say("puzzle.solution_done"), (Action(say("page.share"), None),))
        way = puzzle.solution[len(played)]
        text = say("puzzle.step", number=len(played) + 1, last=puzzle.par, way=say(f"way.{way.value}"))
        return Card(title, text, (Action(say("review.next"), Move(way)),), arrow=way)


def dated(session: Session, day: str) -> PuzzleExercise:
    """The puzzle of a date, or today's. Tomorrow's can be tried, as it is today further east."""
    today = session.clock.today()
    if day > (date.fromisoformat(today) + timedelta(1)).isoformat():
        raise ReadError(Cause.PUZZLE_TO_COME, day=day)
    if day and day < min(FIRST_DAY, today):
        raise ReadError(Cause.PUZZLE_TOO_EARLY, first=FIRST_DAY)
    return PuzzleExercise(session, day + EARLY if day > today else day or today)


def of_origin(session: Session, origin: Origin) -> PuzzleExercise | None:
    if origin.day:
        with suppress(ValueError):  # not a date, or not a stage
            return PuzzleExercise(session, origin.day, Stage(origin.details[-1]))
    return None
