import pytest

from game.core.controls import VIM_KEYS, Key, bindings, key_intent
from game.errors import ReadError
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


def test_a_key_that_is_chosen_through_an_input_method_works_or_is_refused():
    wide_k = "\uff4b"
    for chosen in (key_names.changed("", "undo", wide_k), f"undo={wide_k}"):
        assert key_intent(Key("KeyK", "Process"), bindings(chosen)) == "undo"
    with pytest.raises(ReadError, match="more than one key"):
        key_names.changed("", "undo", "か")


def test_help_opens_on_an_arabic_layout():
    assert key_intent(Key("Slash", "؟", shift=True), bindings("")) == "help"


def test_whatever_loses_its_last_letter_is_named():
    assert key_names.left_without("", "undo=w", {}) == ["up"]
    assert key_names.left_without("", "hint=z", {}) == []
