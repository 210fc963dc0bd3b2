"""The wiring: makes each part of the page, and hands it what it needs of the others.

A part that the first move does not need is a property, so it is imported and made on first use.
"""

from __future__ import annotations

import asyncio
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pyscript import window

from game.app.play.events import Event, Redone, Refreshed, SettingsChanged, Switched, Undone
from game.app.sharing.link_routes import Route
from game.app.tasks import Handler, Job
from game.browser.history.import_inputs import listen_for_imports
from game.browser.lazy import lazily
from game.browser.page import Page
from game.browser.platform import address_bar
from game.browser.platform.boot import boot
from game.browser.play.announcer import Announcer
from game.browser.play.appearance import Appearance
from game.browser.play.background_saves import BackgroundSaves
from game.browser.play.inputs import Inputs
from game.browser.play.outcome_view import OutcomeView
from game.browser.play.screen import Screen
from game.browser.sharing.link_opener import LinkOpener
from game.formats.links import Link
from game.rules.record import Record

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
    from game.browser.learning.menu_progress import MenuProgress
    from game.browser.learning.past_puzzles import PastPuzzles
    from game.browser.play.game_clock import GameClock
    from game.browser.play.help import Help
    from game.browser.play.menu import Menu
    from game.browser.play.mode_picker import ModePicker
    from game.browser.play.settings_form import SettingsForm
    from game.browser.play.sounds import Sounds
    from game.browser.review.viewer import Viewer
    from game.browser.sharing.editor import Editor
    from game.browser.sharing.match_card import MatchCard
    from game.browser.sharing.race_view import RaceView
    from game.browser.sharing.share import Share
    from game.browser.sharing.whole_game_links import WholeGameLinks
    from game.formats.summary import Summary

_QUIET_SECONDS = 0.5
"""What can wait starts this long after the page is ready."""
_MENU_SECONDS = 0.15
"""The menu is drawn first."""


class Parts:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.lazy = lazy = lazily(self)
        Appearance(page)
        self.screen = Screen(page)
        self.outcome = OutcomeView(page, streak=self._streak)
        Announcer(page)
        routes: dict[Route, Handler[[Link]]] = {
            Route.VIEWER: lazy.whole_game_links.watch,
            Route.RACE: lazy.whole_game_links.race,
            Route.CONTINUE: lazy.whole_game_links.continue_here,
            Route.LESSON: lambda link: self.exercises.open_lesson(link.lesson or 1),
            Route.PUZZLE: lambda link: self.exercises.open_puzzle(link.puzzle or ""),
        }
        self.links = LinkOpener(page, routes)
        keys: dict[str, Handler[[]]] = {
            "hint": lazy.coach.hint,
            "autoplay": lazy.coach.toggle_autoplay,
            "help": lazy.help.open,
        }
        self.inputs = Inputs(page, keys, read=self.screen.reader.read, is_leaving=self.links.is_leaving)
        self.background_saves = BackgroundSaves(page, sweep=lazy.library.sweep, recover=self._recover_bests)
        self._connect_buttons()
        listen_for_imports(page, lazy.transfer)
        page.on(window, "hashchange", self._follow_address)
        page.on_event(self._wake_listeners)

    def _connect_buttons(self) -> None:
        page, lazy = self.page, self.lazy
        page.on_click("review", self._review_game)
        page.on_click("second-chance", lazy.coach.second_chance)
        page.on_click("share-result", self._share_game)
        page.on_click("toast-undo", page.notices.undo_toast)
        page.on_click("busy-cancel", page.notices.cancel)
        page.on_click("alert-update", _update)
        page.on_click("menu-update", _update)
        page.on_click("open-menu", self._open_menu)
        page.on_click("open-puzzle", lazy.exercises.open_puzzle)
        page.on_click("welcome-puzzle", lazy.exercises.open_puzzle)
        page.on_click("welcome-drill", lazy.exercises.open_drill)
        page.on_click("open-lessons", lazy.lessons.open)
        page.on_click("open-modes", lazy.mode_picker.open)
        page.on_click("open-modes", lazy.past_puzzles.draw)
        page.on_click("open-editor", lazy.editor.open)
        page.on_click("autoplay", lazy.coach.toggle_autoplay)
        page.on_click("analysis", lazy.coach.toggle_analysis)
        page.on_click("open-history", lazy.history.open)
        page.on_click("open-stats", lazy.statistics.open)
        page.on_click("open-share", self._share_game)
        page.on_click("open-settings", lazy.settings.open)
        page.on_click("open-settings", lazy.coach_downloads.draw)
        page.on_click("open-help", lazy.help.open)
        page.on_click("export-backup", lazy.transfer.export_backup)
        page.on_click("settings-backup", lazy.transfer.export_backup)
        page.on_click("alert-backup", lazy.transfer.export_backup)

    def start(self, *, link_waits: bool) -> None:
        self.screen.draw()
        self.outcome.draw()
        if link_waits:
            self.page.tasks.run(self.links.open_address)
        self._wake_listeners(SettingsChanged())
        self.background_saves.start()
        self.page.tasks.later(_QUIET_SECONDS, self.lazy.coach_downloads.keep_beginners)
        self.page.tasks.later(_QUIET_SECONDS, self.lazy.invitations.draw)

    def _wake_listeners(self, event: Event) -> None:
        """These parts only listen, so nothing would ever ask for them."""
        settings = self.page.session.settings
        if isinstance(event, SettingsChanged):
            if settings.sound:
                _ = self.sounds
            if settings.clock:
                _ = self.clock
        if isinstance(event, SettingsChanged | Switched | Refreshed | Undone | Redone):
            if settings.guard or settings.hints or self.page.session.record.autoplay_run:
                _ = self.coach
            if self.page.session.record.rival:
                _ = self.race_view
            if self.page.session.mode.origin.kind:
                _ = self.exercises

    # What takes more than one part

    def _follow_address(self, _: object) -> Job | None:
        if address_bar.fragment():
            return self.links.open_address()
        self.viewer.close()  # the browser's Back has left a replay's link
        return None

    def _review_game(self) -> Job:
        return self.viewer.review(self.page.session.record)

    def _share_game(self) -> Job:
        return self.share.offer(self.page.session.record, self.page.session.game.moves)

    def _open_menu(self) -> Job:
        """While the player reads the menu, the games are read too, so that History opens at once."""
        self.menu_progress.draw()
        self.menu.open()
        return self._read_ahead()

    async def _read_ahead(self) -> None:
        await asyncio.sleep(_MENU_SECONDS)
        await self.history.read_ahead()
        self.menu_progress.add_marathons(await self._games())
        from game.app.history import set_aside

        await set_aside.expire(self.library)

    async def _streak(self, day: str) -> int:
        from game.app import streaks

        return streaks.streak(self.page.session, await self._games(), day)

    async def _games(self) -> list[Summary]:
        return (await self.library.listing()).games

    async def _take_as_own(self, record: Record) -> bool:
        from game.app.history import backup_merge

        return not (await backup_merge.continue_here(self.library, record)).failed

    async def _recover_bests(self) -> None:
        await self.library.listing()
        self.screen.draw()

    # The parts that the first move does not need

    @cached_property
    def library(self) -> Library:
        from game.app.library import Library
        from game.browser.platform.indexed_db import IndexedArchive

        return Library(self.page.session, IndexedArchive(boot.storage))

    @cached_property
    def coaching(self) -> Coaching:
        from game.app.ask_coach import Coaching
        from game.app.coaching.when_to_help import strict_boards

        return Coaching(self.coach_downloads.fetch, partial(strict_boards, self.page.session))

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

        return ExercisePane(
            self.page,
            self.screen.board,
            judge=self.lazy.coaching.judge,
            load=self.lazy.library.record,
            games=self._games,
            review=self.lazy.viewer.review,
            share=self._share_game,
        )

    @cached_property
    def lessons(self) -> LessonList:
        from game.browser.learning.lesson_list import LessonList

        return LessonList(self.page, self.exercises)

    @cached_property
    def menu_progress(self) -> MenuProgress:
        from game.browser.learning.menu_progress import MenuProgress

        return MenuProgress(self.page)

    @cached_property
    def past_puzzles(self) -> PastPuzzles:
        from game.browser.learning.past_puzzles import PastPuzzles

        return PastPuzzles(self.page, open_puzzle=self.lazy.exercises.open_puzzle)

    @cached_property
    def invitations(self) -> InvitationView:
        from game.app.learning.invitations import Offer
        from game.browser.learning.invitation_view import InvitationView

        return InvitationView(
            self.page,
            {
                Offer.LESSONS: self.lazy.lessons.open,
                Offer.PUZZLE: self.lazy.exercises.open_puzzle,
                Offer.DRILL: self.lazy.exercises.open_drill,
                Offer.KEEP: self.lazy.settings.open_at_backup,
                Offer.IMPORT: self.lazy.transfer.paste_games,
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

        return WholeGameLinks(
            self.page,
            self.library,
            view=self.lazy.viewer.view,
            take_as_own=self._take_as_own,
            show_match=self.lazy.match_card.open,
            name_rival=self.lazy.race_view.draw,
        )

    @cached_property
    def race_view(self) -> RaceView:
        from game.browser.sharing.race_view import RaceView

        return RaceView(self.page, ended=self.lazy.match_card.after_game)

    @cached_property
    def match_card(self) -> MatchCard:
        from game.browser.sharing.match_card import MatchCard

        return MatchCard(
            self.page, self.library, view=self.lazy.viewer.view, challenge=self.lazy.share.challenge
        )

    @cached_property
    def transfer(self) -> FileTransfer:
        from game.browser.history.file_transfer import FileTransfer

        return FileTransfer(
            self.page,
            self.library,
            follow=self.links.follow,
            view=self.lazy.viewer.view,
            changed=self.lazy.history.refresh,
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
            self.page, self.library, view=self.lazy.viewer.view, show_match=self.lazy.match_card.open
        )

    @cached_property
    def statistics(self) -> Statistics:
        from game.browser.history.statistics import Statistics
        from game.browser.learning.improvement_panel import ImprovementPanel

        return Statistics(self.page, self.library, ImprovementPanel(self.page, self.lazy.exercises.teach))

    @cached_property
    def viewer(self) -> Viewer:
        from game.browser.learning.kept_mistakes import KeptMistakes
        from game.browser.review.viewer import Viewer

        return Viewer(
            self.page,
            self.library,
            self.coaching,
            try_again=self.lazy.exercises.try_again,
            reviewed=KeptMistakes(self.page, self.lazy.exercises.open_drill).collect,
            open_lesson=self.lazy.exercises.teach,
            share=self.lazy.share.offer,
            export=self.lazy.transfer.export_game,
        )

    @cached_property
    def share(self) -> Share:
        from game.browser.sharing.share import Share

        return Share(
            self.page,
            self.library,
            export=self.lazy.transfer.export_game,
            puzzle_result=self.lazy.exercises.puzzle_result,
        )

    @cached_property
    def settings(self) -> SettingsForm:
        from game.browser.play.settings_form import SettingsForm

        return SettingsForm(self.page, copy_games=self.lazy.transfer.copy_games)

    @cached_property
    def help(self) -> Help:
        from game.browser.play.help import Help

        return Help(self.page)


async def _update() -> None:
    await boot.update()
