from dataclasses import replace

import pytest

from game import Direction
from game.app.coaching import when_to_help
from game.app.play.commands import ChangeSettings, Practise
from game.app.play.marks import chance_marks, hint_marks, verdict_marks
from game.app.play.scenes import offers_analysis
from game.coach.findings import Grade, Hint, Point, Reason, Verdict
from game.core.modes import exercise
from game.rules.timeline import Position
from game.text.language import Language
from tests.helpers import Device, follow, heard, play

SAY = Language()
LEFT, DOWN = Direction.LEFT, Direction.DOWN
CORNER = Reason(Point.LEAVES_CORNER, DOWN, cells=(0,), tile=512)


@pytest.fixture
def helped():
    session = Device().session
    session.apply(ChangeSettings(replace(session.settings, guard=True, hints=True)))
    return session


def unasked(session, **how):
    """Whether the next move is guarded, hints are on after it, and analysis is offered."""
    events = heard(session)
    play(session, 1, **how)
    guarded = when_to_help.guarded_move(session, events[-1])
    assert guarded in (None, session.game.history.turn(session.game.moves - 1).direction)
    return guarded is not None, when_to_help.hints_stay_on(session), offers_analysis(session)


def test_the_coach_is_silent_until_asked():
    assert unasked(Device().session) == (False, False, False)


@pytest.mark.parametrize(
    ("fragment", "expected"),
    [
        ("#seed=7", (True, True, False)),
        ("#board=1100000000000000", (True, True, True)),
        ("#strict", (False, False, False)),
    ],
)
def test_unasked_help_follows_the_mode(helped, fragment, expected):
    follow(helped, fragment)
    assert unasked(helped) == expected


def test_an_exercise_gets_no_unasked_help_even_if_it_allows_a_hint(helped):
    helped.apply(Practise(Position(helped.game.board), mode=exercise("lesson:1")))
    assert unasked(helped) == (False, False, False) and when_to_help.can_help(helped)


def test_the_guard_judges_the_last_move_of_a_game_but_none_of_the_coachs(helped):
    follow(helped, "#size=2x2&seed=7")
    assert unasked(helped, by_coach=True)[0] is False
    while not helped.game.over:
        last = unasked(helped)
    assert last == (True, False, False) and not when_to_help.can_help(helped)


def test_the_best_label_names_the_goal_and_only_a_hint_rings_tiles():
    hint = Hint(LEFT, 2048, {LEFT: 0.31, DOWN: 0.18}, CORNER)
    labels = {LEFT: "31% to reach 2048", DOWN: "18%"}
    assert hint_marks(SAY, hint) == ({LEFT: ""}, LEFT, (0,))
    assert hint_marks(SAY, hint, with_chances=True) == (labels, LEFT, (0,))
    assert chance_marks(SAY, hint) == (labels, LEFT, ())
    assert chance_marks(SAY, Hint(LEFT, 2048, {})) == ({LEFT: "Best"}, LEFT, ())
    assert hint_marks(SAY, Hint(None, 2048, {})) == ({}, None, ())


def test_a_verdict_shows_a_better_move_only_for_a_faulty_one():
    verdict = Verdict(DOWN, LEFT, Grade.MISTAKE, 2048, 0.18, 0.31, 0.4, CORNER)
    assert verdict_marks(SAY, verdict) == ({DOWN: "Played", LEFT: "Better"}, LEFT, (0,))
    assert verdict_marks(SAY, verdict._replace(grade=Grade.GOOD)) == ({DOWN: "Played"}, None, ())
