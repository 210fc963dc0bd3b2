"""Taking up a friend's challenge, finding their game again, and answering with a rematch."""

from game.app import rivalries
from game.app.library import Library
from game.app.play.commands import OpenLink
from game.app.rivalries import Match, Side
from game.formats.links import Link
from game.formats.summary import Summary
from game.rules import chance
from game.rules.game import Game
from game.rules.record import Record
from game.text.language import Language


async def accept(library: Library, race: Record, link: Link, theirs: Record | None) -> Record | None:
    """Keep the challenge that began this race, and the game that came with it.

    Gives the player's game that stands against it: an earlier one on those tiles, or else the race.
    None if the challenge is the player's own.
    """
    session, played = library.session, await _games_on_tiles(library, race)
    may_be_own = link.sender in ("", rivalries.own_name(session))
    if may_be_own and any(_sent(record.game, link, theirs) for record in played):
        return None
    top, moves = (theirs.game.board.top, theirs.moves) if theirs else (0, 0)
    rival = Side(link.sender, link.beat or 0, top, moves, link.undos, link.hints)
    own = max(played, key=lambda record: (record.over, record.game.score), default=race)
    for record in {own, race}:
        rivalries.note(session, record, rival)
    if theirs:
        await library.add_replay(theirs, link.sender)
    return own


def greeting(say: Language, link: Link, *, is_own: bool) -> str:
    """What the player is told as the race begins."""
    if is_own:
        return say("match.own")
    rival = Side(link.sender, link.beat or 0, undos=link.undos, hints=link.hints)
    name, help_used = rivalries.called(say, rival), rivalries.help_used(say, rival)
    return say("match.greeting", name=name, score=rival.score, help=help_used)


async def their_game(library: Library, match: Match) -> Record | None:
    """The friend's game, unless it was deleted. It may have become part of a longer one."""
    rival, own = match.rival, await library.record(match.game.info.id)
    alike = await _same_deal(library, match.game) if rival.moves else []
    for summary in sorted(alike, key=lambda game: game.mode.playable):
        if summary.length >= rival.moves:
            record = (await library.record(summary.info.id)).standing_at(rival.moves)
            if (record.seed, record.game.score) == (own.seed, rival.score):
                return record
    return None


def on_new_tiles(match: Match) -> OpenLink:
    """Begins the next round, on the same board and by the same rules."""
    return OpenLink(Link(match.game.size, chance.random_seed(), strict=match.game.mode.strict))


async def _same_deal(library: Library, like: Summary) -> list[Summary]:
    games = (await library.listing()).games
    return [
        game for game in games if (game.size, game.deal) == (like.size, like.deal) and not game.info.deleted
    ]


async def _games_on_tiles(library: Library, race: Record) -> list[Record]:
    """The games that the player has played by hand on the tiles of this one."""
    alike = await _same_deal(library, Summary.of(race))
    by_hand = [game for game in alike if game.mode.playable and not game.info.autoplayed]
    records = [await library.record(game.info.id) for game in by_hand]
    return [record for record in records if (record.seed, record.start) == (race.seed, race.start)]


def _sent(own: Game, link: Link, theirs: Record | None) -> bool:
    """Whether the link was made from this game, perhaps before it was played on."""
    if theirs is None:
        return own.score == link.beat
    end = theirs.game.history.position(theirs.moves)
    return theirs.moves <= len(own.history) and own.history.position(theirs.moves) == end
