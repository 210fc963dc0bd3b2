"""What a blind player does, and must hear. Controls are found by the names that Orca gives them."""

from collections.abc import Callable

from game.text.language import Language
from tools.screen_reader.listener import Listener

say = Language()
BOARD = say("page.board")
_IN_THE_MENU = (
    "learn.lessons",
    "page.modes",
    "page.history",
    "page.stats",
    "page.share",
    "page.settings",
    "page.help",
)
_ONE_MOVE_FROM_LOSING = "#board=0345678934566789&seed=1"
_ONE_MOVE_FROM_WINNING = "#board=aa00000000000000&seed=1"


def play(player: Listener) -> None:
    player.open("#seed=7", BOARD, say("page.board_keys"))
    player.press("b", "Row 1: empty, empty, empty, empty. Row 2: 2,")
    player.press("Up", "Merged 4", "Score 4")
    player.press("Left", "Left")
    for _ in range(2):
        player.press("1", "Row 1: 4,")
    player.press("shift+Right", "4, row 1, column 1")
    player.press("z", "Undone")
    player.press("y", "Redone")
    player.press("h", "Chance of reaching 2048")
    player.press("question", say("page.help"), "every tile slides", never="banner")
    player.press("Escape", BOARD)
    player.press("Down", "Down")
    player.tab_to(say("page.hint"))
    player.press("Return", "Chance of reaching 2048")
    player.tab_to(BOARD, back=True)
    player.press("Right", "Right")


def win(player: Listener) -> None:
    player.open(_ONE_MOVE_FROM_WINNING, BOARD)
    player.press("Left", "Merged 2048")
    player.press("z", "Undone")
    player.press("y", "Redone", never="You made")


def lose(player: Listener) -> None:
    player.open(_ONE_MOVE_FROM_LOSING, BOARD)
    player.press("Left", say("message.no_moves"))
    player.tab_to(say("page.review"))
    _look_round(player, "Move 1 of 1")
    player.press("n", "Row 1")
    player.press("Up", "Up")


def dialogs(player: Listener) -> None:
    player.open("#seed=8", BOARD)
    player.press("Up", "Up")
    for key in _IN_THE_MENU:
        _choose(player, say(key))
        _look_round(player, say(key))
    _choose(player, say("page.modes"))
    player.press("Return", "")
    player.tab_to(say("modes.practice"))
    _look_round(player, say("editor.title"))


def share(player: Listener) -> None:
    player.open("#seed=9", BOARD)
    player.press("Up", "Up")
    _choose(player, say("page.share"))
    player.press("Return", "")
    player.tab_to(say("share.copy"))
    player.press("Return", say("share.copied"))
    player.page.check("input[value=device]")
    player.page.wait_for_function("() => document.querySelector('#share-text').value.includes('#continue')")
    link = "#" + player.page.input_value("#share-text").partition("#")[2]
    player.forget_everything()
    player.open(link, say("continue.title"))
    player.tab_to(say("continue.mine"))
    player.press("Return", BOARD)
    player.press("Down", "Down")
    player.open("#size=1x1", "size")


def _choose(player: Listener, item: str) -> None:
    player.page.focus("#open-menu")
    player.expect()
    player.press("Return", say("page.menu"), never="New 2")  # the last move is no part of it
    player.tab_to(item)


def _look_round(player: Listener, title: str) -> None:
    """Open the dialog of the button in focus, hear each of its controls, and leave."""
    player.press("Return", title, never="banner")
    player.tab_through_dialog()
    player.press("Escape")  # Orca does not always say where the focus went
    if player.page.evaluate("document.activeElement === document.body"):
        player.fault("the focus was dropped")


WALKS: dict[str, Callable[[Listener], None]] = {
    walk.__name__: walk for walk in (play, win, lose, dialogs, share)
}
