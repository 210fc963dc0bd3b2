"""The exercise that asks for a better move than the player once made. The coach judges the answer.

Try again takes its moves from one review. The drill takes them from the mistakes that are due.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress

from game.app import kept_reviews
from game.app.learning import drill
from game.app.learning.drill import Mistake
from game.app.learning.exercise import Action, Card, Exercise, OpenReview
from game.app.play.commands import Command, GoBack, Practise, Undo
from game.app.play.session import Session
from game.app.tasks import Job
from game.coach.findings import Report, Verdict
from game.core import modes
from game.errors import ReadError
from game.rules.board import Board, Direction
from game.rules.record import Record
from game.rules.timeline import Position
from game.text import commentary
from game.text.language import Language

Judge = Callable[[Board, Direction], Awaitable[Verdict]]


class BetterMove(Exercise):
    def __init__(self, session: Session, judge: Judge, old_move: Direction) -> None:
        super().__init__(session)
        self._judge, self._old_move = judge, old_move
        self._verdicts: dict[tuple[Direction, ...], tuple[Verdict, Verdict]] = {}
        """For each answer so far, the verdicts on the old move and on that answer."""

    def follow(self) -> Job | None:
        return self._judge_answer() if self.played() and self.played() not in self._verdicts else None

    def card(self, say: Language) -> Card:
        title, ways_on, answer = self._title(say), self._ways_on(say), self.played()
        text = say("retry.prompt", played=say(f"way.{self._old_move.value}"))
        if not answer:
            return Card(title, text, ways_on, awaits_move=True)
        ways_on = ways_on or (Action(say("page.leave"), GoBack()),)
        if verdicts := self._verdicts.get(answer):
            text = commentary.second_try(say, *verdicts)
            if not verdicts[1].grade.faulty:
                return Card(title, f"{text} {self._after_solving(say)}".strip(), ways_on, solved=True)
        return Card(title, text, (Action(say("review.try_again"), self._again()), ways_on[0]))

    async def _judge_answer(self) -> None:
        board, answer = self.session.game.history.start.board, self.played()
        old, new = await self._judge(board, self._old_move), await self._judge(board, answer[0])
        self._note_answer(right=not new.grade.faulty)
        self._verdicts[answer] = old, new

    @abstractmethod
    def _title(self, say: Language) -> str: ...

    @abstractmethod
    def _again(self) -> Command: ...

    @abstractmethod
    def _ways_on(self, say: Language) -> tuple[Action, ...]: ...

    def _note_answer(self, *, right: bool) -> None:
        """Keep the result, if it counts for anything."""

    def _after_solving(self, say: Language) -> str:
        return ""


class Drill(BetterMove):
    def __init__(self, session: Session, judge: Judge, mistake: Mistake) -> None:
        super().__init__(session, judge, mistake.played)
        self._mistake = mistake

    def begin(self) -> Practise:
        mode = modes.exercise("drill", self._mistake.key, move_limit=1, allows_undo=False, allows_help=False)
        return Practise(Position(self._mistake.board), None, mode)

    def _title(self, say: Language) -> str:
        place, last = drill.place(self.session, self._mistake)
        return say("drill.place", place=place, last=last)

    def _again(self) -> Command:
        return self.begin()

    def _ways_on(self, say: Language) -> tuple[Action, ...]:
        if self.played() in self._verdicts and (waiting := drill.due(self.session)):
            return (Action(say("review.next"), Drill(self.session, self._judge, waiting[0]).begin()),)
        return ()

    def _note_answer(self, *, right: bool) -> None:
        now = self.session.clock.now()
        # Only the first answer counts, as it makes the mistake wait.
        if self._mistake.is_due(now):
            self._mistake = self._mistake.after_answer(now, right=right)
            drill.keep(self.session, self._mistake)

    def _after_solving(self, say: Language) -> str:
        return say("drill.solved") if self._mistake.solved else say("drill.returns", count=self._mistake.wait)


class ReviewedGame:
    """The game that Try again takes its moves from, and its review. Try again works without either."""

    def __init__(self, load: Callable[[str], Awaitable[Record]]) -> None:
        self.record: Record | None = None
        self.report: Report | None = None
        self._load = load

    async def find(self, game_id: str) -> None:
        """Have this game at hand. After a reload it comes from the library, with its review."""
        if self.record is None or self.record.id != game_id:
            self.record = self.report = None
            with suppress(ReadError):
                self.record = await self._load(game_id)
                self.report = kept_reviews.kept(self.record)


class TryAgain(BetterMove):
    def __init__(self, session: Session, judge: Judge, source: ReviewedGame) -> None:
        """The one on the screen. Its origin holds all that a reload needs, or this raises ValueError."""
        self._game_id, number, old_move = session.mode.origin.details
        super().__init__(session, judge, Direction(old_move))
        self._source, self._number = source, int(number)

    def begin(self) -> Practise:
        return Practise(self.session.game.history.start, mode=self.session.mode)

    def follow(self) -> Job:
        return self._find_and_judge()

    async def _find_and_judge(self) -> None:
        await self._source.find(self._game_id)
        if judging := super().follow():
            await judging

    def _title(self, say: Language) -> str:
        return say("review.move", move=self._number)

    def _again(self) -> Command:
        return Undo()

    def _ways_on(self, say: Language) -> tuple[Action, ...]:
        record, report = self._source.record, self._source.report
        if record is None or record.id != self._game_id:
            return ()
        back = Action(say("page.review"), OpenReview(record, self._number, report))
        following = kept_reviews.following(report.deciding, self._number) if report else None
        return (Action(say("review.next"), try_again(record, following)), back) if following else (back,)


def try_again(record: Record, number: int) -> Practise:
    """The command that asks for this move of a game again. Moves are numbered from 1."""
    history = record.game.history
    old_move = history.turn(number - 1).direction.value
    mode = modes.exercise("retry", record.id, number, old_move, move_limit=1, allows_help=False)
    return Practise(history.position(number - 1), mode=mode)
