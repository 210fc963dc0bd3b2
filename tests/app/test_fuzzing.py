"""Whatever is opened is either refused in words, or can then be listed, shared, played, saved and backed up.

Each round spoils something that the game wrote. For a longer search, set GAME2048_FUZZ_ROUNDS.
"""

import json
import os
import re
import zlib
from functools import cache
from random import Random
from unittest.mock import patch

import pytest

from game.app import streaks
from game.app.history import backup_merge, game_lists, open_file, stats
from game.app.learning import daily_puzzle, drill, origins
from game.app.play import splits
from game.app.play.commands import Move, NoteProgress, OpenLink, Race
from game.app.play.scenes import picture
from game.app.sharing import continue_link, shares
from game.app.sharing.link_routes import Route, route
from game.app.sharing.shares import Shareable
from game.errors import ReadError
from game.formats import replay_link
from game.rules.record import Record, Rival
from game.storage import backup
from game.storage.backup import Backup
from game.storage.progress import ProgressEntry
from game.text.language import Language
from game.work import finished
from tests.helpers import Device, follow, play, reloaded, run, undo

ROUNDS = int(os.environ.get("GAME2048_FUZZ_ROUNDS", "400"))
SAY = Language()
LINKS = [
    "#seed=7&beat=40&size=3x3",
    "#strict&seed=3",
    "#daily=2026-03-13",
    "#board=aa00000000000001&score=12",
]
POSITIONS = [
    "2 4 8 16\n0 0 2 0\n. . . 4\n0 0 0 1024",
    "[[2,4,0],[0,8,0],[0,0,2]]",
    "| 2 | 4 |\n|---|---|\n| 8 |   |",
    "2,0,0,0,4,4,0,0,0,0,0,0,0,0,16,2k",
    "1200000000000003",
    '{"grid":{"size":2,"cells":[[{"value":2},null],[null,{"value":4}]]},"score":8}',
]
PIECES = [
    *'0129azZ.,-_=&#%x[]{}"|/\\ \n\t\0²٣×\ud800',
    "",
    "00",
    "9" * 30,
    "9" * 5000,
    "%ff",
    "1e9",
    "[" * 2000,
]
VALUES = [
    *(None, True, False, 0, 1, 2, 3, -1, 0.5, 999, 10**11, 10**14, 10**15, 10**300, 10**400, float("nan")),
    *(
        "",
        "x",
        "0",
        "2x2",
        "8x8",
        "strict:4x4",
        "2026-03-14",
        "9999-12-31",
        "1000-01-01",
        "\ud800",
        "a" * 200,
    ),
    *("daily", "linked", "practice", "exercise", "imported", "puzzle:x", "puzzle:x:1", "lesson:0", "AAAA"),
    *([], [0], [[]], [0] * 16, [1, "x"], [999] * 16, {}, {"a": 1}),
]
FACTS = ["origin", "day", "goal", "move_limit", "strict", "allows_undo", "deleted", "coach_move", "run_first"]
FACTS += ["run_last", "seeded", "name", "mine", "always_listed", "ended"]


def spoiled_text(random, text):
    for _ in range(random.randint(1, 2)):
        start = random.randrange(len(text) + 1)
        piece = random.choice([random.choice(PIECES), text[random.randrange(len(text) + 1) :][:3]])
        text = text[:start] + piece + text[start + random.choice([0, 1, 1, 2, 9]) :]
    return text


def spoiled_json(random, text):
    fields = json.loads(text)
    for _ in range(random.randint(1, 2)):
        holder, key = random.choice(list(places(fields)))
        old = holder[key] if isinstance(holder, list) else holder.get(key)
        alike = [value for value in VALUES if type(value) is type(old)]
        holder[key] = json.loads(json.dumps(random.choice(random.choice([alike or VALUES, VALUES]))))
        if isinstance(old, str) and random.random() < 0.3:
            holder[key] = spoiled_text(random, old)
        elif isinstance(holder, dict) and random.random() < 0.2:
            holder[spoiled_text(random, key)] = old
    return json.dumps(fields)


def places(holder):
    """Every value's place, and those of the facts that are left out."""
    items = dict(enumerate(holder[:3])) if isinstance(holder, list) else holder
    for key in [*items, *(FACTS if "kind" in items else [])]:
        yield holder, key
        if isinstance(items.get(key), dict | list):
            yield from places(items[key])


@cache
@patch("os.urandom", Random(0).randbytes)
def written():
    """A backup, and the links of its games. They are the same in every run."""
    device, fragments = Device(), [*LINKS, "#puzzle=2026-03-01", "#lesson=2&embed"]
    session = device.session
    for link in [*LINKS, "#daily"]:
        follow(session, link)
        play(session, 12)
        undo(session)
        record = session.record
        fragments += [finished(shares.fragment(kind, record, 3)) for kind in shares.shareable(record, 3)]
    session.apply(NoteProgress("puzzles", "2026-03-13", ProgressEntry(5, "1 9 on_its_day")))
    session.apply(NoteProgress("splits", "best:4x4:16", ProgressEntry(10**11)))
    session.apply(NoteProgress("drill", "2x2:1100", ProgressEntry(0, "left 5 1")))
    fields = json.loads(device.export())
    fields["games"].sort(key=lambda game: game["seed"])
    return json.dumps(fields), fragments


def spoiled_link(random):
    """A carried game mostly gets a new checksum, so that the fault goes deeper than that."""
    fragment = random.choice(written()[1])
    carried = re.fullmatch(r"(.*(?:replay|rival|continue)=)(.*)", fragment)
    if not carried or random.random() < 0.2:
        return spoiled_text(random, fragment)
    body = replay_link.without_checksum(carried[2])
    if "continue" in carried[1] and random.random() < 0.8:
        turns, _, details = body.rpartition(".")
        details = spoiled_json(random, zlib.decompress(replay_link.from_base64(details)))
        return carried[1] + replay_link.with_checksum(
            f"{turns}.{replay_link.to_base64(zlib.compress(details.encode()))}"
        )
    return carried[1] + replay_link.with_checksum(spoiled_text(random, body))


def spoiled_backup(random):
    return random.choice([spoiled_json, spoiled_json, spoiled_text])(random, written()[0])


def spoiled_position(random):
    return spoiled_text(random, random.choice(POSITIONS))


def take(device, text):
    """As the page does. Raises ReadError."""
    found, session = finished(open_file.read(text)), device.session
    if isinstance(found, Backup):
        run(backup_merge.merge(device.library, found))
    elif isinstance(found, Record):
        run(device.library.add_replay(found))
    elif route(found) is Route.CONTINUE:
        [entry] = finished(continue_link.read(found.continued)).entries
        run(backup_merge.continue_here(device.library, finished(entry.game.replayed())))
    elif route(found) is Route.RACE:
        game = finished(replay_link.read_rival(found)).game
        session.apply(Race(game.history.start, game.seed, finished(Rival.of(game)), found.strict))
    elif route(found) is Route.PUZZLE:
        session.apply(daily_puzzle.dated(session, found.puzzle).begin())
    elif route(found) is Route.GAME:
        session.apply(OpenLink(found))


def use(device):
    session, today = device.session, device.clock.day
    use_game_on_screen(session)
    games = device.summaries()
    streaks.streak(session, games, today), drill.due(session)
    for game in games:
        game_lists.row(SAY, game, on_screen=False)
        stats.for_size(games, game.size)
        run(device.library.resume(game.info.id))
        use_game_on_screen(session)
    assert not session.troubles and not reloaded(device.store).troubles
    try:
        finished(backup.read(device.export().decode()))
    except ReadError as error:
        pytest.fail(f"the game's own backup is refused: {error}")


def use_game_on_screen(session):
    record = session.record
    picture(SAY, session)
    origins.on_screen(session, judge=None, reviewed=None)
    if not daily_puzzle.of_origin(session, record.mode.origin):
        for kind in shares.shareable(record, record.moves):
            finished(shares.fragment(kind, record, record.moves))
            if kind is Shareable.DAILY:
                shares.daily_result(SAY, record, "2048", streaks.streak(session, [], record.mode.day))
    for way in session.game.board.legal_moves[:1]:
        session.apply(Move(way))
    if session.game.moves:
        splits.note_move(session)


@pytest.mark.parametrize("spoiled", [spoiled_link, spoiled_backup, spoiled_position])
def test_what_is_spoiled_is_refused_in_words_or_works(spoiled):
    taken = 0
    for seed in range(ROUNDS):
        device, text = Device(), spoiled(Random(seed))
        before = dict(device.store.values)
        try:
            try:
                take(device, text)
            except ReadError as error:
                assert SAY.error(error) and device.store.values == before and not device.archive.stored
            else:
                taken += 1
                use(device)
        except BaseException as error:
            error.add_note(f"Round {seed} opened {text[:5000]!a}")
            raise
    assert ROUNDS / 20 < taken < ROUNDS * 19 / 20
