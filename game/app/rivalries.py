"""Friends' challenges: who sent each one, how it ended, and the tally against each friend.

Only the friend's side is kept, as progress, so it merges between devices. The player's side is read from
their game, and so is never out of date.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from game.app.play.commands import NoteProgress
from game.app.play.session import Session
from game.formats import envelope, links
from game.formats.summary import Summary
from game.rules.record import GameInfo, Record
from game.storage.progress import ProgressEntry
from game.text.language import Language, dotted, isolated

TOPIC = "rivals"
_OWN_NAME = "me"
_NUMBER = "([0-9]{1,20})"
_CHALLENGE = re.compile(rf"(\w+) {_NUMBER} {_NUMBER} {_NUMBER} {_NUMBER}? ([01]) (.*)")


class Side(NamedTuple):
    """One player's game in a match."""

    name: str
    score: int
    top: int = 0
    moves: int = 0  # 0 where the score is only claimed
    undos: int | None = None  # None where the link did not say
    hints: bool = False


class Match(NamedTuple):
    game: Summary
    rival: Side
    counts: bool  # in the tally: only the first game to be finished on its tiles does

    @property
    def own(self) -> Side:
        game, info = self.game, self.game.info
        score = info.peak if info.ended and not game.over else game.score  # its end was undone
        return Side("", score, game.top, game.moves, info.undos, info.hinted)

    @property
    def lead(self) -> int | None:
        """By how much the player won or lost. None until their game has ended, or if autoplay had a part."""
        game = self.game
        is_decided = (game.over or game.info.ended) and not game.info.autoplayed
        return self.own.score - self.rival.score if is_decided else None


class Tally(NamedTuple):
    latest: Match
    won: int
    lost: int
    tied: int


def own_name(session: Session) -> str:
    return links.tidy_name(session.progress(TOPIC).get(_OWN_NAME, ProgressEntry(0)).text)


def set_own_name(session: Session, name: str) -> None:
    _keep(session, _OWN_NAME, links.tidy_name(name))


def note(session: Session, record: Record, rival: Side) -> None:
    """Keep that this game is played against this friend. A later link from them takes the earlier's place."""
    tiles = envelope.checksum(f"{record.seed} {record.start.board.cells}")
    undos = "" if rival.undos is None else rival.undos
    text = f"{tiles} {rival.score} {rival.top} {rival.moves} {undos} {rival.hints:d} {rival.name}"
    _keep(session, f"{record.id}:{envelope.checksum(rival.name.casefold())}", text)


def on_screen(session: Session) -> Side | None:
    """The friend whose score the game on the screen has to beat."""
    record = session.record
    if not record.rival:
        return None
    rivals = [rival for game_id, _, rival in _challenges(session) if game_id == record.id]
    return next((rival for rival in rivals if rival.score == record.rival.score), None)


def matches(session: Session, games: Iterable[Summary]) -> list[Match]:
    """The matches that these games were, newest first. A deleted game takes its matches with it."""
    by_id = {game.info.id: game for game in games if not game.info.deleted}
    played = [(by_id[each], tiles, rival) for each, tiles, rival in _challenges(session) if each in by_id]
    found, decided = [], set()
    for game, tiles, rival in sorted(played, key=lambda match: match[0].info.started):
        match, contest = Match(game, rival, counts=False), (tiles, rival.name.casefold())
        if match.lead is not None and contest not in decided:
            decided.add(contest)
            match = match._replace(counts=True)
        found.append(match)
    return found[::-1]


def tallies(found: Iterable[Match]) -> dict[str, Tally]:
    """Each friend's tally, under their name in lower case."""
    by_name: dict[str, list[Match]] = {}
    for match in found:
        if match.counts:
            by_name.setdefault(match.rival.name.casefold(), []).append(match)
    return {name: _tally(theirs) for name, theirs in by_name.items()}


def is_rivals_game(game: Summary, match: Match) -> bool:
    """Whether this is the replay that came with the challenge."""
    rival = match.rival
    wanted = (match.game.size, match.game.deal, rival.score, rival.moves)
    return not game.mode.playable and (game.size, game.deal, game.score, game.moves) == wanted


def called(say: Language, rival: Side) -> str:
    return isolated(rival.name) or say("match.friend")


def help_used(say: Language, played: Side | GameInfo) -> str:
    """As "with 10 undos and hints"."""
    hints = played.hints if isinstance(played, Side) else played.hinted
    if isinstance(played, GameInfo) and played.autoplayed:
        return say("match.autoplay")
    if played.undos:
        return say("match.undos_and_hints" if hints else "match.undos", count=played.undos)
    return say("match.hints" if hints else "match.help_unknown" if played.undos is None else "match.no_help")


def headline(say: Language, match: Match) -> str:
    name, lead = called(say, match.rival), match.lead
    if lead is None:
        key = "match.void" if match.game.info.autoplayed else "match.open"
        return say(key, name=name, score=match.rival.score)
    return say(
        "match.won" if lead > 0 else "match.lost" if lead else "match.tied", name=name, score=abs(lead)
    )


def standing(say: Language, tally: Tally) -> str:
    """As "You 2 – 1 Sam"."""
    text = say("match.tally", name=called(say, tally.latest.rival), won=tally.won, lost=tally.lost)
    return dotted(text, say("match.ties", count=tally.tied)) if tally.tied else text


def _tally(theirs: list[Match]) -> Tally:
    leads = [match.lead or 0 for match in theirs]
    return Tally(theirs[0], sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads), leads.count(0))


def _challenges(session: Session) -> list[tuple[str, str, Side]]:
    """Each challenge, latest first: the player's game, a checksum of its tiles, and the friend's side."""
    found = []
    for key, entry in sorted(session.progress(TOPIC).items(), key=lambda item: item[1], reverse=True):
        if key != _OWN_NAME and (parts := _CHALLENGE.fullmatch(entry.text)):
            tiles, score, top, moves, undos, hints, name = parts.groups()
            used = int(undos) if undos else None, hints == "1"
            rival = Side(links.tidy_name(name), int(score), int(top), int(moves), *used)
            found.append((key.partition(":")[0], tiles, rival))
    return found


def _keep(session: Session, key: str, text: str) -> None:
    earlier = session.progress(TOPIC).get(key, ProgressEntry(0))
    if text != earlier.text:
        # The higher rank is kept, and another device's clock may be ahead of ours.
        rank = min(max(session.clock.now(), earlier.rank + 1), envelope.LARGEST)
        session.apply(NoteProgress(TOPIC, key, ProgressEntry(rank, text)))
