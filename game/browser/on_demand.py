"""The rest of the wiring: the parts that the first move does not need. Each is imported on first use."""

from __future__ import annotations

import asyncio
from functools import cached_property
from typing import TYPE_CHECKING

from game.app.tasks import Job
from game.browser.page import Page
from game.browser.platform.boot import boot
from game.browser.play.inputs import Inputs
from game.browser.play.outcome_view import OutcomeView
from game.browser.play.screen import Screen
from game.browser.sharing.link_opener import LinkOpener

if TYPE_CHECKING:
    from game.app.ask_coach import Coaching
    from game.app.library import Library
    from game.browser.coaching.coach_downloads import CoachDownloads
    from game.browser.coaching.coach_panel import CoachPanel
    from game.browser.history.file_transfer import FileTransfer
    from game.browser.history.history_list import HistoryList
    from game.browser.history.statistics import Statistics
    from game.browser.learning.exercise_pane import ExercisePane
    from game.browser.learning.invitation_view import InvitationView
    from game.browser.learning.lesson_list import LessonList
    from game.browser.play.game_clock import GameClock
    from game.browser.play.help import Help
    from game.browser.play.menu import Menu
    from game.browser.play.mode_picker import ModePicker
    from game.browser.play.settings_form import SettingsForm
    from game.browser.play.sounds import Sounds
    from game.browser.review.viewer import Viewer
    from game.browser.sharing.editor import Editor
    from game.browser.sharing.share import Share
    from game.browser.sharing.whole_game_links import WholeGameLinks

_MENU_SECONDS = 0.15
"""The menu is drawn first."""


class OnDemand:
    # Not a dataclass, which would be compiled at every start.
    def __init__(
        self, page: Page, screen: Screen, outcome: OutcomeView, inputs: Inputs, links: LinkOpener
    ) -> None:
        self.page, self.screen, self.outcome, self.inputs, self.links = page, screen, outcome, inputs, links

    def open_menu(self) -> Job:
        """While the player reads the menu, the games are read too, so that History opens at once."""
        self.menu.open()
        return self._read_ahead()

    async def _read_ahead(self) -> None:
        await asyncio.sleep(_MENU_SECONDS)
        await self.history.read_ahead()
        from game.app.history import set_aside

        await set_aside.expire(self.library)

    async def streak(self, day: str) -> int:
        from game.app.history import stats

        return stats.streak((await self.library.listing()).games, day)

    async def recover_bests(self) -> None:
        await self.library.listing()
        self.screen.draw()

    @cached_property
    def library(self) -> Library:
        from game.app.library import Library
        from game.browser.platform.indexed_db import IndexedArchive

        return Library(self.page.session, IndexedArchive(boot.storage))

    @cached_property
    def coaching(self) -> Coaching:
        from game.app.ask_coach import Coaching
        from game.app.coaching.advice import strict_boards

        return Coaching(self.coach_downloads.fetch, lambda: strict_boards(self.page.session))

    @cached_property
    def coach(self) -> CoachPanel:
        from game.browser.coaching.coach_panel import CoachPanel

        return CoachPanel(self.page, self.coaching, self.screen.board, self.inputs, self.outcome)

    @cached_property
    def coach_downloads(self) -> CoachDownloads:
        from game.browser.coaching.coach_downloads import CoachDownloads

        return CoachDownloads(self.page)

    @cached_property
    def exercises(self) -> ExercisePane:
        from game.browser.learning.exercise_pane import ExercisePane

        session = self.page.session
        return ExercisePane(
            self.page,
            self.screen.board,
            judge=lambda *question: self.coaching.judge(*question),
            load=lambda game_id: self.library.record(game_id),
            review=lambda record, number, report: self.viewer.review(record, number, report),
            share=lambda: self.share.offer(session.record, session.game.moves),
        )

    @cached_property
    def lessons(self) -> LessonList:
        from game.browser.learning.lesson_list import LessonList

        return LessonList(self.page, self.exercises)

    @cached_property
    def invitations(self) -> InvitationView:
        from game.app.learning.invitations import Offer
        from game.browser.learning.invitation_view import InvitationView

        return InvitationView(
            self.page,
            {
                Offer.LESSONS: lambda: self.lessons.open(),
                Offer.PUZZLE: lambda: self.exercises.open_puzzle(),
                Offer.KEEP: lambda: self.settings.open_at_backup(),
                Offer.IMPORT: lambda: self.transfer.paste_games(),
            },
        )

    @cached_property
    def sounds(self) -> Sounds:
        from game.browser.play.sounds import Sounds

        return Sounds(self.page)

    @cached_property
    def clock(self) -> GameClock:
        from game.browser.play.game_clock import GameClock

        return GameClock(self.page)

    @cached_property
    def whole_game_links(self) -> WholeGameLinks:
        from game.browser.sharing.whole_game_links import WholeGameLinks

        return WholeGameLinks(self.page, self.library, view=lambda record: self.viewer.view(record))

    @cached_property
    def transfer(self) -> FileTransfer:
        from game.browser.history.file_transfer import FileTransfer

        return FileTransfer(
            self.page,
            self.library,
            follow=self.links.follow,
            view=lambda record: self.viewer.view(record),
            changed=lambda: self.history.refresh(),
        )

    @cached_property
    def menu(self) -> Menu:
        from game.browser.play.menu import Menu

        return Menu(self.page)

    @cached_property
    def mode_picker(self) -> ModePicker:
        from game.browser.play.mode_picker import ModePicker

        return ModePicker(self.page, self.library)

    @cached_property
    def editor(self) -> Editor:
        from game.browser.sharing.editor import Editor

        return Editor(self.page)

    @cached_property
    def history(self) -> HistoryList:
        from game.browser.history.history_list import HistoryList

        return HistoryList(
            self.page,
            self.library,
            view=lambda record: self.viewer.view(record),
            export=lambda record: self.transfer.export_game(record),
        )

    @cached_property
    def statistics(self) -> Statistics:
        from game.browser.history.statistics import Statistics

        return Statistics(self.page, self.library, teach=lambda habit: self.exercises.teach(habit))

    @cached_property
    def viewer(self) -> Viewer:
        from game.app.learning import drill
        from game.browser.review.viewer import Viewer

        return Viewer(
            self.page,
            self.library,
            self.coaching,
            try_again=lambda record, report, number: self.exercises.try_again(record, report, number),
            reviewed=lambda record, report: drill.collect(self.page.session, record, report),
            open_lesson=lambda habit: self.exercises.teach(habit),
            share=lambda record, moves: self.share.offer(record, moves),
            export=lambda record: self.transfer.export_game(record),
        )

    @cached_property
    def share(self) -> Share:
        from game.browser.sharing.share import Share

        return Share(self.page, self.library, export=lambda record: self.transfer.export_game(record))

    @cached_property
    def settings(self) -> SettingsForm:
        from game.browser.play.settings_form import SettingsForm

        return SettingsForm(self.page, copy_games=lambda: self.transfer.copy_games())

    @cached_property
    def help(self) -> Help:
        from game.browser.play.help import Help

        return Help(self.page)
