"""A challenge that comes back: how the player's own game on those tiles stands against the answer."""

from game.app.library import Library
from game.core import captions
from game.formats.summary import Summary
from game.rules.game import Game
from game.rules.record import Record
from game.text.language import Language


async def own_game(library: Library, theirs: Game) -> Record | None:
    """The best that the player has made by hand of the tiles on the screen. None if `theirs` is that game."""
    race = Summary.of(library.session.record)
    alike = [
        game
        for game in (await library.listing()).games
        if (game.size, game.deal) == (race.size, race.deal) and game.info.id != race.info.id
        if game.mode.playable and not (game.info.autoplayed or game.info.deleted)
    ]
    for summary in sorted(alike, key=lambda game: game.score, reverse=True):
        record = await library.record(summary.info.id)
        game = record.game
        if (game.seed, game.history.start) == (theirs.seed, theirs.history.start):
            return None if (game.score, game.board) == (theirs.score, theirs.board) else record
    return None


def standing(say: Language, own: Record, theirs: Game) -> str:
    """A sentence that compares the two games. Nobody has won while the player's can go on."""
    scored = say("race.own_game", score=own.game.score)
    return f"{scored} {captions.race_result(say, own.game.score - theirs.score)}" if own.over else scored
