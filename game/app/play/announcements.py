"""What a screen reader is told about each event."""

from game.app.play.events import Blocked, Event, Moved, Redone, Switched, Undone
from game.app.play.scenes import scene_of
from game.app.play.session import Session
from game.core import narration
from game.text.language import Language


def spoken(say: Language, session: Session, event: Event) -> str:
    """The sentence for this event, which is empty where there is nothing to say."""
    scene = scene_of(session)
    match event:
        case Moved(by_coach=False):
            happened = narration.move(say, scene, event.turn.direction.value, event.slide, event.turn.cell)
        case Blocked():
            happened = narration.blocked(say, event.direction.value)
        case Undone() | Redone():
            happened = narration.step(say, scene, back=isinstance(event, Undone))
        case Switched():
            happened = narration.arrival(say, scene, event.why.name.lower())
        case _:
            return ""
    return narration.with_outcome(say, scene, happened)
