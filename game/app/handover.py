"""Makes the opening's moves part of the real game.

A journal names its game and the place that it went on from. So taking one twice adds nothing, and its
moves never land in another game, whatever other tabs have done meanwhile.
"""

from contextlib import suppress
from typing import NamedTuple

from game.app.commands import Move, Practise, Resume
from game.app.session import Session
from game.formats.envelope import checksum
from game.formats.migrations import JOURNAL
from game.rules.game import Game
from game.rules.modes import Mode
from game.rules.record import Facts, Record, Rival, family
from game.rules.timeline import Timeline
from game.storage.journal import JOURNAL_PREFIX, Journal
from game.storage.store import StoreError, Trouble

FEW_ACTIONS = 5
_ALL_ACTIONS = 200


class Handover(NamedTuple):
    was_playable: bool = False
    """Whether the opening has shown the game that is to be played."""
    opened_link: str | None = None
    """A link that is done with. Opening it again would deal a finished game anew."""
    won: bool = False


def take_over(session: Session, own_text: str, fragment: str = "") -> Handover:
    """Take the journals that any tab has stored, and then this tab's own, which may be empty.

    `fragment` is the address's now, which may have changed since the opening began.
    """
    store, arrival = session.saves.store, session.record
    had_cheered = arrival.facts.celebrated
    stored: dict[str, Journal] = {}
    with suppress(StoreError):
        for name in sorted(store.names()):
            if name.startswith(JOURNAL_PREFIX) and (journal := store.read(name, JOURNAL, Journal.parse)):
                stored[name] = journal
    own = Journal.parse(JOURNAL.unsealed(own_text)) if own_text else None
    for journal in stored.values():
        if journal != own:
            _take(session, journal)
    if own and (own.moves or own.carries_rival or _is_only_deal(session, own)):
        _take(session, own)
    if not (stored or own):
        return Handover()
    with session.changing():
        _drop_if_replaced(session, arrival)
    if not session.troubles & {Trouble.NOT_SAVING, Trouble.NEWER}:
        with suppress(StoreError):
            for name in stored:
                store.remove(name)
    was_playable = own is not None and own.link == fragment
    if not (own and own.moves):
        return Handover(was_playable)
    won = session.record.facts.celebrated and (own.dealt or not had_cheered)
    return Handover(was_playable, opened_link=None if own.carries_rival else own.link, won=won)


def early_actions(handover: Handover, mode: Mode, *, linked: bool, elsewhere: bool) -> int:
    """How much of the input that had to wait is run. Impatience at a dead board must not ruin a game.

    A `linked` game was not painted, unless by the opening. `elsewhere`: the game on show is being left.
    """
    if handover.was_playable and (linked or not elsewhere):
        return _ALL_ACTIONS if mode.allows_undo else FEW_ACTIONS
    unseen_and_final = linked and (mode.origin or not mode.allows_undo)
    return 0 if elsewhere or unseen_and_final else FEW_ACTIONS


def _is_only_deal(session: Session, journal: Journal) -> bool:
    """Tiles dealt by chance stay, though nobody moved them, unless there is a game to go back to."""
    slot = journal.mode.slot(journal.start, journal.seed)
    return journal.dealt and journal.mode.ordinary and session.switcher.has_room(slot)


def _take(session: Session, journal: Journal) -> None:
    record = session.saves.games.get(journal.game_id) or _begun(session, journal)
    if record and _passes_start(record, journal) and _moves_left(record, journal) is None:
        record = _branch(session, record, journal)
    left = _moves_left(record, journal) if record and _passes_start(record, journal) else None
    if record is None or left is None:
        # The game was put away, or taken back beyond the start. What was reached can still be played on.
        session.apply(Practise(journal.end, journal.seed, resume=True))
        return
    session.apply(Resume(record))
    for direction, pause in journal.moves[len(journal.moves) - left :]:
        session.apply(Move(direction, pause=pause))


def _begun(session: Session, journal: Journal) -> Record | None:
    if not journal.dealt:
        return None
    now = session.clock.now()
    facts = Facts(journal.game_id, journal.mode, started=now, updated=now)
    rival = None if journal.beat is None else Rival(journal.beat)
    return Record(Game.resumed(Timeline(journal.start), journal.seed, 0), facts, rival)


def _passes_start(record: Record, journal: Journal) -> bool:
    history = record.game.history
    return len(history) >= journal.turn and history.position(journal.turn) == journal.start


def _moves_left(record: Record, journal: Journal) -> int | None:
    """How many of the journal's moves the game still lacks; None if it has gone another way."""
    ours = [direction for direction, _ in journal.moves]
    history, made = record.game.history, record.game.moves - journal.turn
    stop = min(journal.turn + len(ours), len(history))
    theirs = [turn.direction for turn in history.turns(journal.turn, stop)]
    if 0 <= made <= len(ours) and theirs[:made] == ours[:made]:
        return len(ours) - made
    return 0 if theirs == ours else None


def _branch(session: Session, record: Record, journal: Journal) -> Record:
    """A copy of the game as the opening found it. Every tab that takes this journal gives it the same id."""
    branch = record.branched()
    branch.facts.id = f"{family(record.facts.id)}-{checksum(str((journal.turn, journal.moves[:1])))}"
    history = Timeline(record.game.history.start)
    for turn in record.game.history.turns(0, journal.turn):
        history.append(turn)
    branch.game, branch.sittings = Game.resumed(history, journal.seed, journal.turn), dict(record.sittings)
    return session.saves.games.get(branch.facts.id) or branch


def _drop_if_replaced(session: Session, arrival: Record) -> None:
    """A new session deals a game of its own, which nobody has seen."""
    navigation, game_id = session.saves.navigation, arrival.facts.id
    if not arrival.touched and game_id not in (navigation.current, *navigation.slots.values()):
        navigation.forget(game_id)
        session.saves.games.remove({game_id})
