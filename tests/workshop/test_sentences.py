import re

import pytest

from game.site import sources
from game.workshop import site_files

CATALOGUES = site_files.catalogues()
FOLDER = sources.PACKAGE / "workshop"


def test_every_key_that_the_workshop_names_exists():
    code = "".join(map(sources.text, [*sources.listed(FOLDER, "*.py"), *sources.listed(FOLDER / "web")]))
    named = set(
        re.findall(r"""["']((?:page|load|file|status|error|stopped|results|verdict)\.\w+)["']""", code)
    )
    assert len(named) > 50 and named - CATALOGUES["en"].keys() == {"page.js"}


@pytest.mark.parametrize("code", CATALOGUES)
def test_a_catalogue_has_only_known_keys_with_the_same_placeholders(code):
    for key, text in CATALOGUES[code].items():
        assert {*re.findall(r"\{\w*\}", text)} == {*re.findall(r"\{\w*\}", CATALOGUES["en"][key])}, key
