"""Does again, in the real session, what the quick start did.

Each entry of a journal names its game and the place that it went on from. So taking one twice adds nothing,
and its moves never land in another game, whatever other tabs have done meanwhile.
"""

from contextlib import suppress
from dataclasses import replace

from game.app.play import splits
from game.app.play.commands import Move, Practise, Redo, Undo
from game.app.play.session import Session
from game.core.challenges import is_from_friend
from game.core.controls import MOVES
from game.formats.envelope import checksum
from game.formats.migrations import JOURNAL
from game.rules.board import Direction
from game.rules.game import Game
from game.rules.record import GameInfo, Record, family
from game.rules.timeline import Position, Timeline
from game.storage.journal import JOURNAL_PREFIX, Entry, Journal
from game.storage.store import StoreError, Trouble


def take_over(session: Session, own_text: str, *, was_taken: bool = False) -> str | None:
    """Take the journals that any tab has stored, and then this tab's own, which may be empty.

    Gives the link that the quick start is done with, if it ran. Opened again, it could deal a game anew.
    `was_taken` says that another tab has removed this tab's journal from the store.
    """
    store, arrival = session.saves.store, session.record
    stored: dict[str, Journal] = {}
    with suppress(StoreError):
        for name in sorted(store.names()):
            if name.startswith(JOURNAL_PREFIX) and (journal := store.read(name, JOURNAL, Journal.parse)):
                stored[name] = journal
    own = Journal.parse(JOURNAL.loads(own_text)) if own_text else None
    journals = [journal for journal in stored.values() if journal != own and not _is_spent(session, journal)]
    if own and not (was_taken and not session.saves.embedded and _is_outdated(session, own.entries[-1])):
        journals.append(own)
    for journal in journals:
        place = session.saves.navigation.copy()
        if _changes_anything(session, journal):
            for entry in _entries_left(session, journal.entries):
                _take(session, entry)
        if _is_embedded(journal) and journal is not own:
            with session.changing():  # an embed leads nobody to its game
                session.saves.navigation = replace(place, slots=session.saves.navigation.slots)
    if journals:
        with session.changing():
            _drop_if_replaced(session, arrival)
    if not session.troubles & {Trouble.NOT_SAVING, Trouble.NEWER}:
        with suppress(StoreError):
            for name, journal in stored.items():
                # The main page still needs its journal, to know where the player was.
                if _is_embedded(journal) or not session.saves.embedded:
                    store.remove(name)
    return None if own is None or _awaits_check(session.record, own.link) else own.link


def _is_embedded(journal: Journal) -> bool:
    """Whether an embed with a game of its own wrote this. One that names none shows the player's game."""
    return "embed" in journal.link and journal.link != "#embed"


def _awaits_check(record: Record, link: str) -> bool:
    """Whether the game is a challenge whose score the quick start took on trust, for Pyodide to check."""
    return is_from_friend(link) and record.rival is not None and f"seed={record.seed}&" in f"{link}&"


def _is_spent(session: Session, journal: Journal) -> bool:
    """Whether it was taken before, when storage was too full to let it go, and the player has gone on."""
    last = journal.entries[-1] if journal.entries else None
    if not (last and last.steps and (record := session.saves.games.get(last.game_id))):
        return False
    is_left = bool(record.info.deleted) or session.record.info.updated > record.info.updated
    return is_left and _steps_done(record, last) == len(last.steps)


def _is_outdated(session: Session, last: Entry) -> bool:
    """Whether the tab that took this entry has gone on since. To do it again would take that back."""
    record = session.saves.games.get(last.game_id)
    if record is None:
        return True  # it was put away, or is in the journal of a tab that carried this one on
    done = _steps_done(record, last)
    has_end = any(_passes(record, moves, last.end) for moves in range(record.moves, record.length + 1))
    if done == len(last.steps):
        # An embed takes the moves, but leaves the main page on an earlier game.
        return bool(record.info.deleted) or session.record.info.updated >= record.info.updated
    # That tab may have read the journal just before its last steps were written.
    return done is None or has_end


def _changes_anything(session: Session, journal: Journal) -> bool:
    """Whether to take this entry. A tab that only looked keeps its deal, unless that pushes a game aside."""
    match journal.entries:
        case [Entry(steps=[], beat=None) as entry]:
            slot = entry.mode.slot(entry.start.board.size, entry.start.board.cells, entry.seed)
            return entry.dealt and session.switcher.has_room(slot)
    return True


def _entries_left(session: Session, entries: list[Entry]) -> list[Entry]:
    """The entries still to take. Another tab may have taken this journal when it was shorter."""
    first = 0
    for index, entry in enumerate(entries):
        record = session.saves.games.get(entry.game_id)
        is_new = entry.dealt and all(earlier.game_id != entry.game_id for earlier in entries[:index])
        if record and (is_new or _steps_done(record, entry)):
            first = index
    return entries[first:]


def _take(session: Session, entry: Entry) -> None:
    record = session.saves.games.get(entry.game_id) or _begun(session, entry)
    has_moves = any(step in MOVES for step, _ in entry.steps)
    done = _steps_done(record, entry) if record else None
    if record and done is None and not has_moves:
        done = len(entry.steps)  # another tab has played it since, and there is nothing to lose
    elif record and done is None and _passes(record, entry.turn, entry.start):
        record = _branch(session, record, entry)
        done = _steps_done(record, entry)
    if record and done is not None and (has_moves or not record.info.deleted):
        with session.changing():
            session.switcher.resume(record, entry.arrival)
            session.switcher.set_target(entry.beat)
        if done == len(entry.steps) or _play(session, entry.steps[done:]) == entry.end:
            return
    if has_moves:
        # The game was put away, or taken back beyond the start. What was reached can still be played on.
        session.apply(Practise(entry.end, entry.seed, resume=True))


def _play(session: Session, steps: list[tuple[str, int]]) -> Position:
    with session.changing():
        game = session.game
        for step, pause in steps:
            if step == "undo" and game.moves:
                session.carry_out(Undo())
            elif step == "redo" and game.moves < len(game.history):
                session.carry_out(Redo())
            elif step in MOVES:
                session.carry_out(Move(Direction(step), pause=pause))
                if session.settings.clock and game.moves:
                    splits.note_move(session)
    return game.history.position(game.moves)


def _begun(session: Session, entry: Entry) -> Record | None:
    if not entry.dealt:
        return None
    now = session.clock.now()
    info = GameInfo(entry.game_id, entry.mode, started=now, updated=now)
    return Record(Game.resumed(Timeline(entry.start), entry.seed, 0), info)


def _passes(record: Record, moves: int, position: Position) -> bool:
    return 0 <= moves <= record.length and record.game.history.position(moves) == position


def _steps_done(record: Record, entry: Entry) -> int | None:
    """How many of the entry's steps the game has already; None if it has gone another way.

    Only an undo lowers the count of moves, so that count and the count of undos mark a place among the steps.
    """
    history, done = record.game.history, None
    moves, undos = entry.turn, entry.undos
    passes_start = _passes(record, entry.turn, entry.start)
    made: dict[int, str] = {}

    def has_them() -> bool:
        theirs = {index: history.turn(index).direction.value for index in made if index < record.length}
        return theirs == made and (passes_start or min(made, default=entry.turn) < entry.turn)

    if passes_start and moves == record.moves:
        done = 0
    for count, (step, _) in enumerate(entry.steps, 1):
        if step == "undo":
            moves, undos = moves - 1, undos + 1
        else:
            if step != "redo":
                while made and next(reversed(made)) >= moves:
                    made.popitem()
                made[moves] = step
            moves += 1
        if moves == record.moves and undos <= record.info.undos and has_them():
            done = count
    if (
        done is None
        and moves <= record.moves
        and undos <= record.info.undos
        and _passes(record, moves, entry.end)
    ):
        return len(entry.steps)  # it has them all, and has been played on
    return done


def _branch(session: Session, record: Record, entry: Entry) -> Record:
    """A copy of the game as the quick start found it. Every tab with this journal gives it one id."""
    branch = record.branched()
    branch.info.id = f"{family(record.id)}-{checksum(str((entry.turn, entry.steps[:1])))}"
    branch.info.undos = entry.undos
    history = record.game.history.copy()
    # The rest stays in the other game, so the first move here has no line to keep.
    history.truncate(min(entry.turn + sum(step == "redo" for step, _ in entry.steps), len(history)))
    branch.game, branch.moves_by_visit = (
        Game.resumed(history, entry.seed, entry.turn),
        dict(record.moves_by_visit),
    )
    return session.saves.games.get(branch.id) or branch


def _drop_if_replaced(session: Session, arrival: Record) -> None:
    """Drop the game that a new session dealt by itself, which nobody has seen, if another has come."""
    navigation = session.saves.navigation
    if not arrival.touched and arrival.id not in (navigation.current, *navigation.slots.values()):
        navigation.forget(arrival.id)
        session.saves.games.remove({arrival.id})
