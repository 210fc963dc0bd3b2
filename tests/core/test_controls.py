import pytest

from game.core.controls import Key, Swipe, key_command


@pytest.mark.parametrize("character", ["w", "W", "z", "ц", "Process"])
def test_letters_go_by_position(character):
    assert key_command(Key("KeyW", character)) == "up"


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
    assert key_command(key) is None


def test_control_z_follows_the_layout():
    assert key_command(Key("KeyW", "z", control=True)) == "undo"
    assert key_command(Key("KeyZ", "w", control=True)) is None
    assert key_command(Key("KeyZ", "я", control=True)) == "undo"
    assert key_command(Key("KeyZ", "Z", control=True, shift=True)) == "redo"


def test_letters_can_be_turned_off_and_arrows_stay():
    assert key_command(Key("KeyW", "w"), letters=False) is None
    assert key_command(Key("Slash", "?", shift=True), letters=False) is None
    assert key_command(Key("ArrowUp"), letters=False) == "up"


def test_reading_keys_need_the_focus_on_the_board():
    assert key_command(Key("Digit2", "2")) is None
    assert key_command(Key("Digit2", "2"), on_board=True) == "read-row:1"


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
