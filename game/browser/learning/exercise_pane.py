"""The card of the exercise on the screen, and the ways into each."""

from collections.abc import Awaitable, Callable

from game.app.learning import daily_puzzle, drill, origins
from game.app.learning.better_move import Drill, ReviewedGame, try_again
from game.app.learning.exercise import Card, Exercise, OpenReview
from game.app.learning.lesson_book import lesson_on
from game.app.learning.lessons import LessonExercise
from game.app.play import announcements
from game.app.play.commands import GoBack, Move
from game.app.play.events import Blocked, Event, Moved, Redone, Refreshed, Switched, Undone
from game.app.tasks import Job, SingleJob
from game.browser.page import Page
from game.browser.platform.boot import boot
from game.browser.play.marked_board import MarkedBoard
from game.coach.findings import Habit, Report, Verdict
from game.core.page.elements import by_id, focus_board, paint_swatch, show, write
from game.core.page.message_view import throw_confetti
from game.formats.summary import Summary
from game.rules.board import Board, Direction
from game.rules.record import Record
from game.work import OnProgress


class ExercisePane:
    def __init__(
        self,
        page: Page,
        board: MarkedBoard,
        *,
        judge: Callable[[Board, Direction, OnProgress], Awaitable[Verdict]],
        load: Callable[[str], Awaitable[Record]],
        games: Callable[[], Awaitable[list[Summary]]],
        review: Callable[[Record, int, Report | None], Job],
        share: Callable[[], Job],
    ) -> None:
        self._page = page
        self._board = board
        self._ask_coach = judge
        self._reviewed = ReviewedGame(load)
        self._read_games, self._games = games, list[Summary]()
        self._review = review
        self._share = share
        self._exercise: Exercise | None = None
        self._card: Card | None = None
        self._following = SingleJob(page.tasks)
        page.on_event(self._hear)
        page.on_wording(self._draw)
        page.on_click("exercise-first", lambda: self._act(0))
        page.on_click("exercise-second", lambda: self._act(1))
        page.on_click("exercise-leave", self._leave)
        self._hear(Refreshed())

    def open_lesson(self, number: int) -> None:
        self._open(LessonExercise(self._page.session, number))

    def teach(self, habit: Habit) -> None:
        self.open_lesson(lesson_on(habit))

    def open_puzzle(self, day: str = "") -> None:
        self._open(daily_puzzle.dated(self._page.session, day))

    def puzzle_result(self, record: Record, games: list[Summary]) -> str:
        """The text to share of a puzzle's game, or an empty one for any other game."""
        puzzle = daily_puzzle.of_origin(self._page.session, record.mode.origin)
        if puzzle is None:
            return ""
        puzzle.games = games
        return puzzle.shared(self._page.say, boot.name, boot.address)

    def open_drill(self) -> None:
        if waiting := drill.due(self._page.session):
            self._open(Drill(self._page.session, self._judge, waiting[0]))

    def try_again(self, record: Record, report: Report, number: int) -> None:
        self._reviewed.record, self._reviewed.report = record, report
        self._page.return_to_board()
        focus_board()
        self._page.session.apply(try_again(record, number))

    async def _judge(self, board: Board, direction: Direction) -> Verdict:
        with self._page.notices.busy() as on_progress:
            return await self._ask_coach(board, direction, on_progress)

    async def _add_marathons(self, puzzle: daily_puzzle.PuzzleExercise) -> None:
        puzzle.games = self._games = await self._read_games()
        self._draw()

    def _open(self, exercise: Exercise) -> None:
        self._page.return_to_board()
        self._page.session.apply(exercise.begin())

    def _leave(self) -> None:
        focus_board()
        self._page.session.apply(GoBack())

    def _act(self, index: int) -> Job | None:
        assert self._card
        command = self._card.actions[index].command
        if command is None:
            return self._share()
        if isinstance(command, OpenReview):
            self._leave()
            return self._review(*command)
        if not isinstance(command, Move):  # Enter goes on stepping through a solution
            focus_board()
        self._page.session.apply(command)
        return None

    def _hear(self, event: Event) -> None:
        if isinstance(event, Switched | Refreshed):
            self._exercise = origins.on_screen(self._page.session, self._judge, self._reviewed)
            if isinstance(self._exercise, daily_puzzle.PuzzleExercise):
                self._exercise.games = self._games
                self._page.tasks.spawn(self._add_marathons(self._exercise))
        elif not (self._exercise and isinstance(event, Moved | Undone | Redone | Blocked)):
            return
        if not isinstance(event, Blocked):
            self._following.cancel()
        if self._exercise and not self._following.running and (job := self._exercise.follow()):
            self._following.start(job).add_done_callback(lambda _: self._page.tasks.run(self._draw))
        self._draw(event)

    def _draw(self, event: Event | None = None) -> None:
        before, card = self._card, self._exercise.card(self._page.say) if self._exercise else None
        self._card = card
        if card or before:
            show("exercise", card)
        if card is None:
            if before:
                self._board.mark({})
                self._fill(Card("", ""))
            return
        self._fill(card)
        if card.arrow or (before and before.arrow):
            self._board.mark({card.arrow: ""} if card.arrow else {}, card.arrow, card.ringed)
        if card.solved and isinstance(event, Moved) and event.celebrate:
            throw_confetti()
        if event or card != before:
            self._announce(card, before, event)
        if before and _offers_action(card) and not _offers_action(before) and not self._page.top_dialog():
            by_id("exercise-first").focus(preventScroll=True, focusVisible=False)

    def _fill(self, card: Card) -> None:
        write("exercise-title", card.title)
        write("exercise-text", card.text)
        mode = self._page.session.mode
        show("exercise-goal", mode.goal)
        paint_swatch(by_id("exercise-tile"), mode.goal)
        by_id("exercise-limit").style.cssText = f"--left:{card.moves_left or 0};--limit:{mode.move_limit}"
        write("exercise-count", self._page.say.number(card.moves_left or 0))
        show("exercise-limit", card.moves_left is not None)
        by_id("exercise").toggleAttribute("data-solved", card.solved)
        by_id("exercise-first").className = "primary" if _offers_action(card) else ""
        for index, button in enumerate((by_id("exercise-first"), by_id("exercise-second"))):
            action = card.actions[index] if index < len(card.actions) else None
            button.hidden = action is None
            button.textContent = action.label if action else ""
            button.toggleAttribute("data-repeat", bool(action and isinstance(action.command, Move)))

    def _announce(self, card: Card, before: Card | None, event: Event | None) -> None:
        """Read the card out. One announcement replaces another, so this one tells of the move too."""
        say = self._page.say
        happened = announcements.spoken(say, self._page.session, event) if event else ""
        title = f"{card.title}." if before is None or before.title != card.title else ""
        text = card.text if title or (before and before.text != card.text) else ""
        left = "" if card.moves_left is None else f"{say('learn.moves_left')}: {card.moves_left}."
        goal = self._page.session.mode.goal
        task = say("learn.task", goal=str(goal)) if goal and left else ""
        words = (title, text, task, left, happened) if title else (happened, text, left)
        if text or happened:
            self._page.notices.announce(" ".join(filter(None, words)))


def _offers_action(card: Card) -> bool:
    return bool(card.actions) and not card.awaits_move
