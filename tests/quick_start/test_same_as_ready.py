"""Whatever is pressed before Pyodide is up gives the same game, wherever a reload or the handover falls."""

import json
from pathlib import Path
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from game import Game
from game.app.play.commands import Practise, Race, Resume, command_for
from game.app.play.handover import take_over
from game.app.play.scenes import picture, scene_of
from game.app.play.session import Session
from game.core import modes, presses
from game.core.controls import MOVES
from game.quick_start import NeedsPyodide
from game.rules import chance
from game.rules.board import Size
from game.rules.record import Rival
from game.rules.timeline import Position
from game.text.language import Language
from game.work import finished
from tests.helpers import follow, play, undo
from tests.quick_start.visits import Tab, opened, plain
from tools.samples import MemoryStore, SteadyClock, recorded, swirled

SAMPLES = ["v1/localStorage.json", "v2/localStorage.json", "v2/opening.json", "v3/opening.json"]
LINKS = [
    *("#seed=7", "#seed=7&beat=40", "#seed=3&size=2x2", "#seed=3&size=2x2&strict", "#daily", "#strict"),
    *("#daily=2026-03-14", "#daily=2026-03-13", "#seed=20260314", "#seed=20260313&beat=40"),
    *(
        "#size=2x2",
        "#size=4x4",
        "#size=5x5",
        "#board=aa00000000000000&seed=3&score=12",
        "#board=3311",
        "#board=3121",
    ),
]
RIVAL = swirled(3, 99, Size(2, 2))
START = Position(Game(1).board)
# What a player may have done on earlier visits.
EARLIER = [
    *(lambda session, link=link: follow(session, link) for link in LINKS),
    *(lambda session, moves=moves: play(session, moves) for moves in (1, 5, 30)),
    lambda session: play(session, 3, by_coach=session.mode.allows_help),
    lambda session: undo(session, 3),
    lambda session: session.apply(command_for("undo", presses.SINGLE)),
    lambda session: session.apply(command_for("new-game", presses.SINGLE)),
    lambda session: session.apply(Resume(recorded(swirled(2, 258, Size(6, 6))))),
    lambda session: session.apply(Race(RIVAL.history.start, 3, finished(Rival.of(RIVAL)))),
    lambda session: session.apply(Practise(START, 1, modes.exercise("puzzle:2026-03-14:1", move_limit=3))),
    lambda session: session.apply(Practise(START, 1, modes.exercise("lesson:1", goal=8, allows_undo=False))),
]
pressed = st.tuples(
    st.sampled_from(
        [*MOVES, *MOVES, "undo", "undo", "undo", "redo", "redo", "new-game", "go-back", "practice-again"]
    ),
    st.sampled_from([presses.SINGLE, presses.QUICK, presses.HELD]),
)
arrived = st.tuples(st.sampled_from(["reload", "link"]), st.sampled_from(["", "", "", *LINKS]))


def stored(sample, earlier, pictured):
    path = Path(__file__).parents[1] / "samples" / str(sample)
    store = MemoryStore(json.loads(path.read_bytes()) if sample else {})
    if earlier:
        session = Session(store, SteadyClock())
        take_over(session, "")
        for action in earlier:
            action(session)
        if pictured:
            session.keep_picture(picture(Language(), session))
    return store.values


def visit(store, clock, link):
    session = Session(store, clock)
    take_over(session, "")
    follow(session, link) if link else session.leave_earlier_days_game()
    return session


def kept(session, *, with_trail):
    """Every game that was played, and every way to it. Ids and times, which differ, are left out."""

    def told(game_id):
        record = session.saves.games.get(game_id)
        if not record:
            return None
        info = vars(record.info) | dict.fromkeys(("id", "started", "updated", "played"))
        return str((record.start, record.moves, [turn[:3] for turn in record.game.history.turns()], info))

    places = session.saves.navigation
    return (
        sorted(told(record.id) for record in session.saves.games.records() if record.touched),
        {slot: told(holder) for slot, holder in places.slots.items()},
        [[(told(game), new) for game, new in way] for way in (places.trail, places.undone) if with_trail],
        (told(places.current), places.home, session.bests()),
    )


@settings(max_examples=400)
@given(
    sample=st.sampled_from([None, None, None, *SAMPLES]),
    earlier=st.lists(st.sampled_from(EARLIER), max_size=7),
    pictured=st.booleans(),
    days_later=st.integers(0, 1),
    link=st.sampled_from(["", *LINKS]) | st.just(""),
    inputs=st.lists(
        st.integers(0, 9).flatmap(lambda roll: pressed if roll < 9 else arrived), min_size=8, max_size=45
    ),
    handover=st.integers(0, 45).map(lambda early: 45 - early),
    other_tab=st.none() | st.integers(0, 20),
)
def test_input_before_ready_does_what_it_would_after(
    sample, earlier, pictured, days_later, link, inputs, handover, other_tab
):
    values = stored(sample, earlier, pictured)
    ours, theirs, clock = MemoryStore(values), MemoryStore(values), SteadyClock(f"2026-03-{14 + days_later}")
    clock.time += days_later * 86_400_000
    ready, early, seed, stale = None, None, 0, {}

    with patch.object(chance, "random_seed", lambda: seed):
        for number, (intent, how) in enumerate([("reload", link), *inputs][: handover + 1]):
            seed = 100 if intent == "reload" else 100 + number  # a deal that nobody saw is made anew
            if intent == "reload":
                tab = Tab(ours.values, how, str(number), clock.today(), clock.now())
                tab.seed = seed
                early = opened(tab)
                if early is None:
                    # Only an exercise makes a player wait, and then nothing is played.
                    assert not visit(MemoryStore(theirs.values), clock, how).mode.listed
                    break
                ready = visit(theirs, clock, how)
                assert tab.link == ""
            elif intent == "link":
                tab.seed = seed
                early.follow(how)
                if how:
                    follow(ready, how)
            else:
                tab.seed = seed
                try:
                    early.play(intent, how, 200)
                except NeedsPyodide:
                    assert intent in ("undo", "redo") and not ready.switcher.beyond(intent).mode.listed
                    continue
                ready.apply(command_for(intent, how))
            stale[number] = dict(ours.values)
            # So every move that counts was on the screen first, with all that is said about it.
            assert plain(early.scene()) == plain(scene_of(ready))

        if ready:
            seed = 100  # of the deal that a first visit makes, whether or not it is seen
            if journals := stale.get(other_tab):
                # Another tab's Pyodide came up earlier, and took what there was by then.
                latest, ours.values = ours.values, journals
                take_over(Session(ours, clock), "")
                ours.values |= {key: text for key, text in latest.items() if ":journal:" in key}
            session = Session(ours, clock)
            take_over(session, early.journal() if early else "")
            # Going over the same changes of game twice may leave Undo another way through them.
            assert kept(session, with_trail=not journals) == kept(ready, with_trail=not journals)
            assert not any(":journal:" in key for key in ours.values)
