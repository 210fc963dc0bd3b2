import re
from string import Formatter

import pytest

from game.core.modes import EXERCISE_KINDS, MODES
from game.errors import Cause
from game.site import sources
from game.site.catalogues import catalogues
from game.storage.store import Trouble
from game.text import key_names
from game.text.language import Language

CATALOGUES = catalogues()
ENGLISH = CATALOGUES["en"]
PYTHON = "".join(map(sources.text, sources.listed(sources.PACKAGE, "**/*.py")))
MARKUP = "".join(map(sources.text, [sources.ROOT / "index.html", *sources.dialogs()]))


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("code", CATALOGUES)
def test_a_catalogue_has_only_known_keys_with_the_same_placeholders(code):
    assert CATALOGUES[code].keys() <= ENGLISH.keys()
    for key, text in CATALOGUES[code].items():
        english = ENGLISH[key]
        expected = placeholders(english if isinstance(english, str) else english["other"])
        if isinstance(text, str):
            assert text and placeholders(text) == expected, key
        else:
            # A form such as "one game" need not hold the count.
            assert isinstance(english, dict) and "other" in text, key
            assert text.keys() <= {"zero", "one", "two", "few", "many", "other"}, key
            assert all(placeholders(form) | {"count"} == expected | {"count"} for form in text.values()), key


def test_every_key_that_the_code_or_the_page_names_exists():
    named = {
        *re.findall(r"""say\(\s*["']([\w.-]+)["']""", PYTHON),
        *re.findall(r'data-(?:text|label)="([^"]+)"', MARKUP),
        *(f"error.{cause}" for cause in Cause),
        *(f"saves.{trouble.value}" for trouble in Trouble),
        *(f"kind.{kind}" for kind in [*MODES, *EXERCISE_KINDS, "strict"] if kind != "classic"),
        *key_names.CAPTIONS.values(),
    }
    assert len(named) > 250
    assert named - ENGLISH.keys() == set()


def test_plurals_and_numbers():
    assert [Language()("history.moves", count=count) for count in (1, 1234)] == ["1 move", "1,234 moves"]


def test_a_missing_sentence_is_said_in_english_and_a_plural_form_need_not_hold_the_count():
    say = Language("de", {"history.moves": {"one": "ein Zug", "other": "{count} Züge"}})
    assert [say("history.moves", count=1), say("history.games", count=1)] == ["ein Zug", "1 game"]


def test_a_half_percent_goes_up_as_it_does_in_the_browser():
    shares = (0.0, 0.004, 0.085, 0.125, 0.285, 1.0)
    assert [Language().percent(share) for share in shares] == ["0%", "0%", "9%", "13%", "29%", "100%"]
