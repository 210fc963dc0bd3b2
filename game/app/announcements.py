"""What a screen reader is told about each event."""

from game.app import captions
from game.app.events import Blocked, Event, Moved, Redone, Switched, Undone, Why
from game.app.session import Session
from game.rules.record import Outcome
from game.text import narration
from game.text.language import Language


def spoken(say: Language, session: Session, event: Event) -> str:
    """Empty where there is nothing to say."""
    game = session.game
    match event:
        case Moved(by_coach=False):
            happened = narration.move(say, event.slide, event.turn, game.score)
        case Blocked():
            happened = say("say.blocked", direction=narration.direction(say, event.direction))
        case Undone():
            happened = say("say.undone", score=game.score)
        case Redone():
            happened = say("say.redone", score=game.score)
        case Switched():
            label = captions.label(say, session.mode, game.board.size)
            happened = say("say.game", mode=label, board=narration.whole_board(say, game.board))
            if event.why is Why.UNDO:
                happened = f"{say('say.last_game')} {happened}"
        case _:
            return ""
    won = session.outcome is Outcome.WON
    message = captions.win(say, session) if won else captions.result(say, session)
    return f"{happened} {message}" if message else happened
