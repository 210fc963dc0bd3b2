import pytest

from game import Game
from game.app.play.commands import Practise
from game.app.play.scenes import scene_of
from game.app.play.session import Session
from game.core.modes import CLASSIC, DAILY, IMPORTED, LINKED, MODES, Mode, exercise
from tests.helpers import play
from tests.quick_start.visits import Tab, opened, plain
from tools.samples import MemoryStore, SteadyClock


def test_a_new_mode_needs_only_its_line_in_the_table(monkeypatch):
    sprint = Mode("sprint", "seed", sets_records=True, allows_undo=False, move_limit=5)
    monkeypatch.setitem(MODES, "sprint", sprint)
    store, dealt = MemoryStore(), Game(7)
    session = Session(store, SteadyClock())
    session.apply(Practise(dealt.history.start, dealt.seed, sprint))
    play(session, 5)

    reloaded = Session(store, SteadyClock())
    assert reloaded.mode == sprint and sprint.is_possible and sprint.marks == ["kind.sprint"]
    assert reloaded.record.over and not reloaded.switcher.can_undo
    assert plain(opened(Tab(store.values)).scene()) == plain(scene_of(reloaded))


@pytest.mark.parametrize(
    ("mode", "shared_as", "streak_day"),
    [
        (CLASSIC.strictly(), "seed position replay device", ""),
        (DAILY.with_traits(day="2026-03-14"), "daily seed position replay device", "2026-03-14"),
        (LINKED.with_traits(day="2026-03-14"), "daily seed position replay device", ""),
        (IMPORTED, "seed position replay", ""),
        (exercise("lesson", 3), "seed position replay", ""),
        (exercise("puzzle", "2026-03-14", 1), "daily", ""),
    ],
)
def test_a_mode_says_how_it_is_shared_and_whether_it_adds_to_the_streak(mode, shared_as, streak_day):
    assert (mode.shared_as, mode.streak_day) == (shared_as.split(), streak_day)


def test_an_origin_keeps_its_text_and_only_a_puzzle_has_a_day():
    puzzle, drill = exercise("puzzle", "2026-03-14", "result"), exercise("drill", "4x4:12")
    assert (puzzle.traits["origin"], puzzle.origin.day) == ("puzzle:2026-03-14:result", "2026-03-14")
    assert (drill.origin.kind, drill.origin.details, drill.origin.day) == ("drill", ["4x4", "12"], "")
