"""Asks for a better move on the board of one of the player's mistakes. The coach judges it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from game.app.learning import drill
from game.app.learning.drill import Mistake
from game.app.learning.exercise import Action, Card, Exercise
from game.app.play.commands import GoBack, Practise
from game.app.play.session import Session
from game.app.tasks import Job
from game.coach.findings import Verdict
from game.core import modes
from game.rules.board import Board, Direction
from game.rules.timeline import Position
from game.text import commentary
from game.text.language import Language

Judge = Callable[[Board, Direction], Awaitable[Verdict]]


class DrillExercise(Exercise):
    def __init__(self, session: Session, mistake: Mistake, judge: Judge) -> None:
        super().__init__(session)
        self._mistake, self._judge = mistake, judge
        self._verdicts: tuple[Verdict, Verdict] | None = None
        """On the move that was made in the game, and on the answer."""

    def begin(self) -> Practise:
        return _asking(self._mistake)

    def follow(self) -> Job | None:
        return self._judge_answer() if self.played() and not self._verdicts else None

    def card(self, say: Language) -> Card:
        title, mistake = say("drill.title"), self._mistake
        again = Action(say("review.try_again"), self.begin())
        if self._verdicts is None:
            task = say("retry.prompt", played=say(f"way.{mistake.played.value}"))
            return Card(title, task, (again,) if self.played() else ())
        text = commentary.second_try(say, *self._verdicts)
        if self._verdicts[1].grade.faulty:
            return Card(title, text, (again, self._onward(say)))
        fate = say("drill.solved") if mistake.solved else say("drill.returns", count=mistake.wait)
        return Card(title, f"{text} {fate}", (self._onward(say),), solved=True)

    def _onward(self, say: Language) -> Action:
        waiting = drill.due(self.session)
        return (
            Action(say("review.next"), _asking(waiting[0]))
            if waiting
            else Action(say("page.leave"), GoBack())
        )

    async def _judge_answer(self) -> None:
        mistake, answer = self._mistake, self.played()[0]
        first = await self._judge(mistake.board, mistake.played)
        second = await self._judge(mistake.board, answer)
        now = self.session.clock.now()
        # Only the first answer counts, as it makes the mistake wait.
        if mistake.is_due(now):
            self._mistake = mistake.after_answer(now, right=not second.grade.faulty)
            drill.keep(self.session, self._mistake)
        self._verdicts = first, second


def _asking(mistake: Mistake) -> Practise:
    mode = modes.exercise("drill", mistake.key, move_limit=1, allows_undo=False, allows_help=False)
    return Practise(Position(mistake.board), None, mode)
