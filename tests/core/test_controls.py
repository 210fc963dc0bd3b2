import pytest

from game.app.play.commands import command_for
from game.core.controls import CHANGEABLE, VIM_KEYS, Key, Swipe, bindings, key_intent


def intent(key, chosen="", **where):
    return key_intent(key, bindings(chosen), **where)


@pytest.mark.parametrize("character", ["w", "W", "z", ",", "ц", "Process"])
def test_wasd_goes_by_position(character):
    assert intent(Key("KeyW", character)) == "up"


@pytest.mark.parametrize(
    ("code", "character", "expected"),
    [
        ("KeyY", "z", "undo"),  # QWERTZ
        ("KeyZ", "y", "redo"),
        ("KeyN", "b", None),  # Dvorak
        ("KeyL", "n", "new-game"),
        ("KeyZ", ";", None),
        ("KeyZ", "Z", "undo"),  # Caps Lock
        ("KeyZ", "я", "undo"),  # Cyrillic
        ("KeyH", "Process", "hint"),  # an input method
    ],
)
def test_other_letters_go_by_character_and_by_position_where_there_is_no_latin(code, character, expected):
    assert intent(Key(code, character)) == expected


def test_chosen_keys_replace_the_standard_ones_and_beat_a_position():
    assert [intent(Key(f"Key{letter.upper()}", letter), VIM_KEYS) for letter in "hjklwz"] == [
        *("left", "down", "up", "right", None, None)
    ]
    assert intent(Key("KeyD", "d"), "hint=d") == "hint"
    assert intent(Key("KeyL", "д"), "hint=д") == "hint"
    assert bindings("junk up= fly=x undo=long") == bindings("")


def test_every_intent_is_one_that_the_page_knows():
    intents = {*bindings("").values(), *CHANGEABLE}
    assert {intent for intent in intents if not command_for(intent, "")} == {"hint", "autoplay", "help"}


@pytest.mark.parametrize(
    "key",
    [
        Key("KeyS", "s", control=True),
        Key("ArrowLeft", alt=True),
        Key("ArrowUp", control=True),
        Key("F5", "F5"),
    ],
)
def test_browser_shortcuts_are_left_alone(key):
    assert intent(key) is None


def test_control_z_follows_the_layout():
    assert intent(Key("KeyW", "z", control=True)) == "undo"
    assert intent(Key("KeyZ", "w", control=True)) is None
    assert intent(Key("KeyZ", "я", control=True)) == "undo"
    assert intent(Key("KeyZ", "Z", control=True, shift=True)) == "redo"


def test_letters_can_be_turned_off_and_arrows_stay():
    assert key_intent(Key("KeyW", "w"), {}) is None
    assert key_intent(Key("Slash", "?", shift=True), {}) is None
    assert key_intent(Key("ArrowUp"), {}) == "up"


def test_reading_keys_need_the_focus_on_the_board():
    assert intent(Key("Digit2", "2")) is None
    assert intent(Key("Digit2", "2"), on_board=True) == "read-row"
    assert intent(Key("KeyN", "b"), on_board=True) == "read-board"


@pytest.mark.parametrize(
    ("travel", "expected"),
    [
        ((60, 10), "right"),
        ((-60, 40), "left"),
        ((5, 25), "down"),
        ((0, -300), "up"),
        ((0, 0), None),
        ((9, -7), None),
        ((80, 78), None),
    ],
)
def test_a_touch_gives_at_most_one_direction(travel, expected):
    swipe = Swipe()
    swipe.press(1, 100, 100, primary=True)
    assert swipe.release(1, 100 + travel[0], 100 + travel[1]) == expected
    assert swipe.release(1, 500, 100) is None
