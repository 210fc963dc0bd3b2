"""Where Pyodide starts: the session decides, the page listens, and the parts draw."""

from pyscript import document

from game.app.play.handover import take_over
from game.app.play.session import Session
from game.app.play.spares import recover
from game.browser.page import Page
from game.browser.platform import address_bar
from game.browser.platform.boot import boot
from game.browser.platform.device import DeviceClock, LocalStore
from game.browser.play.appearance import first_words
from game.browser.wiring import Parts
from game.core.page.elements import focus_board


def start() -> None:
    faces_on_show = boot.facesOnShow()
    session = Session(LocalStore(), DeviceClock(), boot.storage, embedded=address_bar.embeds_a_game())
    link_waits = _catch_up(session)
    parts = Parts(Page(session, first_words(session.settings)))
    parts.start(link_waits=link_waits)
    _declare_ready()
    parts.inputs.start(was_showing=boot.facesOnShow() == faces_on_show)


def _catch_up(session: Session) -> bool:
    """Take in what was played before Pyodide was up. True if the address has a link that is yet to open."""
    fragment, journal = address_bar.fragment(), boot.takeJournal()
    recover(session, list(boot.takeSpares()), journal)
    opened_link = take_over(session, journal, was_taken=boot.journalWasTaken())
    link_waits = fragment not in ("", opened_link)
    if not fragment and opened_link is None:
        session.leave_earlier_days_game()
    if not (link_waits or address_bar.embeds_a_game()):
        address_bar.forget_link(fragment)
    return link_waits


def _declare_ready() -> None:
    document.documentElement.toggleAttribute("data-playable", True)
    document.documentElement.setAttribute("data-state", "ready")
    if document.activeElement == document.body:
        focus_board()
