import re
from string import Formatter

import pytest

from game.coach.reasons import KINDS
from game.coach.review import GRADES
from game.site import page, sources
from game.text.language import Language

CATALOGUES = page.catalogues()
ENGLISH = CATALOGUES["en"]
PYTHON = "".join(path.read_text(encoding="utf-8") for path in sources.PACKAGE.rglob("*.py"))
MARKUP = "".join(map(sources.text, [sources.ROOT / "index.html", *sources.dialogs()]))


def placeholders(text):
    forms = text.values() if isinstance(text, dict) else [text]
    return {frozenset(name for _, name, _, _ in Formatter().parse(form) if name) for form in forms}


@pytest.mark.parametrize("code", CATALOGUES)
def test_a_catalogue_has_only_known_keys_with_the_same_placeholders(code):
    assert CATALOGUES[code].keys() <= ENGLISH.keys()
    for key, text in CATALOGUES[code].items():
        assert text and placeholders(text) == placeholders(ENGLISH[key]), key
        assert isinstance(text, str) or "other" in text, key


def test_every_key_that_the_code_or_the_page_names_exists():
    named = {
        *re.findall(r"""say\(\s*["']([\w.-]+)["']""", PYTHON),
        *re.findall(r'data-(?:text|label)="([^"]+)"', MARKUP),
        *(f"error.{cause}" for cause in re.findall(r'ReadError\(\s*"(\w+)"', PYTHON)),
        *(f"saves.{notice}" for notice in re.findall(r'\.tell\("(\w+)"', PYTHON)),
        *(
            f"load.{cause}"
            for cause in re.findall(
                r'LoadError\("(\w+)"', page.boot_script("download") + page.boot_script("start")
            )
        ),
        *(f"grade.{grade}" for grade in GRADES),
        *(f"reason.{kind}" for kind in KINDS),
    }
    assert len(named) > 150
    assert named <= ENGLISH.keys()


def test_reasons_use_only_the_details_that_the_coach_gives():
    for kind, details in KINDS.items():
        assert placeholders(ENGLISH[f"reason.{kind}"]).pop() <= {"best", *details}


def test_the_main_screen_needs_only_the_words_that_the_boot_script_has():
    main = MARKUP[MARKUP.index("<main") : MARKUP.index("</main>")]
    assert {key.split(".")[0] for key in re.findall(r'data-(?:text|label)="([^"]+)"', main)} == {
        "page",
        "load",
    }


def test_plurals_and_numbers():
    assert [Language()("history.moves", count=count) for count in (1, 1234)] == ["1 move", "1,234 moves"]
