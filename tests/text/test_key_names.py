import pytest

from game.core.controls import VIM_KEYS, Key, bindings, key_intent
from game.text import key_names

AZERTY = {"KeyW": "z", "KeyA": "q", "KeyS": "s", "KeyD": "d"}


@pytest.mark.parametrize("chosen", ["", VIM_KEYS, "hint=d", "undo=q up=n"])
@pytest.mark.parametrize("layout", [{}, AZERTY])
def test_every_key_that_help_names_does_what_it_says(chosen, layout):
    printed = {position: position[-1].lower() for position in key_names.POSITIONS} | layout
    places = {character: position for position, character in printed.items()}
    for intent, names in key_names.letters(chosen, layout).items():
        for name in names:
            key = Key(places.get(name.lower(), "KeyQ"), name.lower())
            assert key_intent(key, bindings(chosen)) == intent


def test_help_follows_the_layout_and_the_letters_setting():
    assert key_names.every_key("", AZERTY, with_letters=True)["up"] == ["↑", "Z"]
    assert key_names.every_key("", AZERTY, with_letters=True)["undo"] == ["Ctrl+Z", "U"]
    assert "hint" not in key_names.every_key("", {}, with_letters=False)


def test_a_character_serves_one_intent_and_an_empty_field_restores_the_standard():
    assert key_names.changed("up=k hint=i", "undo", "zK") == "hint=i undo=k"
    assert key_names.changed("up=k hint=i", "up", " ") == "hint=i"
