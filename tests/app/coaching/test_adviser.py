import asyncio
from dataclasses import replace
from pathlib import Path

import pytest

from game import Direction, coach
from game.app.ask_coach import Coaching
from game.app.coaching.adviser import Adviser
from game.app.play.commands import ChangeSettings, Move, TakeBackAutoplay, Undo
from game.app.tasks import Tasks
from game.errors import ReadError
from game.storage.settings import Pace
from game.text import commentary
from game.text.language import Language
from tests.helpers import follow, play

CROWDED = "#board=0000100213409876"


class Screen:
    """An adviser, and a view that keeps what it is told."""

    say = Language()

    def __init__(self, session, *, online=True, **settings):
        session.apply(ChangeSettings(replace(session.settings, autoplay=Pace.FASTEST, **settings)))
        self.online, self.errors, self.shares = online, [], []
        self.note = self.button = self.marks = self.spoken = self.autoplay = None
        self.adviser = Adviser(session, Coaching(self.fetch), Tasks(self.errors.append), self)
        session.listen(self.adviser.hear)

    async def fetch(self, name, on_progress):
        if not self.online:
            raise OSError("offline")
        return Path(coach.__file__).with_name(name).read_bytes()

    def after(self, *actions):
        """Do these at once, and wait for all that they start."""

        async def acting():
            for action in actions:
                action()
            while others := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.wait(others)

        asyncio.run(acting())
        return self

    def announce(self, text):
        self.spoken = text

    def show_note(self, text, button):
        self.note, self.button = text, button

    def show_marks(self, marks):
        self.marks = marks

    def offer_chances(self, *, shown):
        self.chances_shown = shown

    def show_loading(self, share):
        self.shares.append(share)

    def show_autoplay(self, *, on):
        self.autoplay = on

    def make_way(self):
        pass

    def clear(self):
        self.note = self.button = self.marks = None


def test_a_hint_shows_its_download_counts_as_help_and_lasts_until_the_next_move(session):
    screen, expected = Screen(session), coach.hint(session.game.board)
    screen.after(screen.adviser.hint)
    assert (screen.marks.best, screen.note) == (expected.best, commentary.hint(screen.say, expected))
    assert (screen.shares[0], screen.shares[-1]) == (0, None) and session.record.info.hinted
    assert screen.marks.labels == {expected.best: ""} and not screen.chances_shown
    screen.after(screen.adviser.toggle_chances)
    assert screen.marks.labels.keys() == expected.chances.keys() and screen.chances_shown
    assert len(screen.after(screen.adviser.hint).marks.labels) == 1
    assert screen.after(lambda: play(session, 1)).marks is screen.note is None


def test_a_hint_that_a_move_overtakes_is_never_shown_or_counted(session):
    screen = Screen(session)
    screen.after(screen.adviser.hint, lambda: play(session, 1))
    assert screen.marks is None and not session.record.info.hinted


def test_a_strict_game_is_told_why_it_gets_no_help(session):
    follow(session, "#strict")
    screen = Screen(session)
    screen.after(screen.adviser.hint, screen.adviser.toggle_autoplay)
    assert (screen.spoken, screen.marks, session.game.moves) == (screen.say("coach.no_help"), None, 0)


def test_the_guards_warning_takes_the_place_of_a_standing_hint(session):
    follow(session, CROWDED)
    board, screen = session.game.board, Screen(session, guard=True, hints=True)
    screen.after(lambda: session.apply(Move(Direction.UP)))
    assert screen.note == commentary.guard(screen.say, coach.judge(board, Direction.UP))
    assert isinstance(screen.button[1], Undo) and screen.marks is None
    assert screen.after(lambda: session.apply(screen.button[1])).marks.best is coach.hint(board).best


def test_analysis_marks_every_board_and_writes_no_note(session):
    follow(session, CROWDED)
    screen = Screen(session)
    screen.after(screen.adviser.toggle_analysis, lambda: play(session, 1))
    assert (screen.marks.best, screen.note) == (coach.hint(session.game.board).best, None)
    assert screen.after(screen.adviser.toggle_analysis).marks is None


def test_a_coach_that_cannot_be_loaded_says_so_once_unless_it_is_asked(session):
    screen = Screen(session, online=False, hints=True)
    for _ in range(3):
        screen.after(lambda: play(session, 1))
    assert [type(error) for error in screen.errors] == [ReadError]
    assert len(screen.after(screen.adviser.hint).errors) == 2


@pytest.mark.parametrize("interrupted", [False, True])
def test_autoplay_ends_with_the_game_or_at_the_players_move(session, interrupted):
    follow(session, "#size=2x2&seed=7")
    screen = Screen(session)
    screen.after(screen.adviser.toggle_autoplay, lambda: play(session, int(interrupted)))
    assert screen.autoplay is False and not screen.adviser.is_playing
    if interrupted:
        assert (session.game.moves, screen.note) == (1, None)
    else:
        assert isinstance(screen.button[1], TakeBackAutoplay) and str(session.game.moves) in screen.note


def test_a_second_chance_is_one_undo_and_keeps_the_finished_game(session):
    follow(session, "#size=3x3&seed=7")
    play(session, 10_000)
    moves, healthy = session.game.moves, coach.review_game(session.game).second_chance
    screen = Screen(session, online=False)
    screen.after(screen.adviser.second_chance)
    assert (session.game.moves, screen.note, len(screen.errors)) == (moves, None, 1)
    screen.online = True
    screen.after(screen.adviser.second_chance, screen.adviser.second_chance)
    assert (session.game.moves, session.record.info.undos) == (healthy, 1)
    assert screen.note == screen.spoken == screen.say("coach.went_back", count=moves - healthy)
    screen.after(lambda: play(session, 1))
    kept = map(session.saves.games.get, session.saves.games.ids())
    assert [record.game.moves for record in kept if record.over] == [moves]


@pytest.mark.parametrize("link", ["#size=3x3&seed=7&strict", "#size=3x3&seed=7"])
def test_a_second_chance_leaves_alone_a_strict_game_and_one_that_was_undone_meanwhile(session, link):
    follow(session, link)
    play(session, 10_000)
    screen, moves = Screen(session), session.game.moves
    screen.after(screen.adviser.second_chance, lambda: session.apply(Undo()))
    assert session.game.moves == moves - session.mode.allows_undo
