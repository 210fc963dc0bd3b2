"""Plays a lesson: a wrong move is shown, taken back and explained."""

from __future__ import annotations

import asyncio

from game.app.learning.achievements import LESSONS_DONE
from game.app.learning.exercise import Action, Card, Exercise
from game.app.learning.lesson_book import LESSONS
from game.app.play.commands import CatchUp, GoBack, NoteProgress, Practise, Undo
from game.app.play.session import Session
from game.app.tasks import Job
from game.coach.reasons import reason, slight_reason
from game.core import modes
from game.errors import Cause, ReadError
from game.rules.board import Direction
from game.rules.timeline import Position
from game.storage.progress import ProgressEntry
from game.text import commentary
from game.text.language import Language

WRONG_MOVE_SECONDS = 0.9
"""Long enough to see what the move did."""


class LessonExercise(Exercise):
    def __init__(self, session: Session, number: int) -> None:
        """Lessons are numbered from 1."""
        if not 1 <= number <= len(LESSONS):
            raise ReadError(Cause.LESSON_MISSING, number=number, last=len(LESSONS))
        super().__init__(session)
        self._number, self._lesson = number, LESSONS[number - 1]

    def begin(self) -> Practise:
        lesson = self._lesson
        mode = modes.exercise(
            "lesson", self._number, goal=lesson.goal, move_limit=lesson.limit, allows_help=False
        )
        return Practise(Position(lesson.board), lesson.seed, mode)

    def follow(self) -> Job | None:
        if self._astray():
            return self._take_back()
        if self.session.record.won:
            self.session.apply(NoteProgress(LESSONS_DONE, self._lesson.name, ProgressEntry(1)))
        return None

    def card(self, say: Language) -> Card:
        lesson, session = self._lesson, self.session
        name = say(f"lesson.{lesson.name}")
        title = say("lesson.title", number=self._number, last=len(LESSONS), name=name)
        # A move that was taken back is still in the history, so its answer stays until the next.
        history = session.game.history
        tried = tuple(turn.direction for turn in history.turns())
        right = lesson.right_moves(tried)
        if right < len(tried) and right <= session.game.moves:
            return self._correction(say, title, tried[:right], tried[right])
        if session.record.won:
            return Card(title, say(f"lesson.{lesson.name}.done"), (self._onward(say),), solved=True)
        leads = self._number == 1 and not session.game.moves
        return Card(
            title,
            say(f"lesson.{lesson.name}.idea"),
            arrow=lesson.next_move(()) if leads else None,
            moves_left=session.record.moves_left,
        )

    def _correction(self, say: Language, title: str, before: tuple[Direction, ...], wrong: Direction) -> Card:
        lesson, game = self._lesson, self.session.game
        better = lesson.next_move(before)
        # The coach's reasons speak of chains and walls, which mean nothing in the first lesson.
        first = self._number == 1
        board = game.history.position(len(before)).board
        found = None if first else reason(board, better, wrong) or slight_reason(board, better, wrong)
        plain = say("lesson.merging.wrong") if first else say("lesson.too_slow", goal=str(lesson.goal))
        hint = say("lesson.try", way=say(f"way.{better.value}"))
        text = commentary.correction(say, better, found) if found else f"{plain} {hint}"
        card = Card(title, text, moves_left=lesson.limit - len(before))
        if game.moves > len(before):
            return card
        return card._replace(arrow=better, ringed=found.cells if found else ())

    def _onward(self, say: Language) -> Action:
        if self._number == len(LESSONS):
            return Action(say("page.leave"), GoBack())
        return Action(say("lesson.next"), LessonExercise(self.session, self._number + 1).begin())

    def _astray(self) -> bool:
        played = self.played()
        return self._lesson.right_moves(played) < len(played)

    async def _take_back(self) -> None:
        session, game_id = self.session, self.session.record.info.id
        await asyncio.sleep(WRONG_MOVE_SECONDS)
        session.apply(CatchUp())  # another tab may have done it
        while session.record.info.id == game_id and self._astray():
            session.apply(Undo())
