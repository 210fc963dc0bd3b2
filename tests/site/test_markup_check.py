import pytest

from game.site import markup_check, sources
from game.site.sources import BuildError

MARKUP = "".join(map(sources.text, [sources.ROOT / "index.html", *sources.dialogs()]))
SHARE = "game/browser/sharing/share.py"
MODULES = sources.shipped()


def test_the_page_and_its_python_agree():
    assert markup_check.check(MARKUP, MODULES) is None


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        (
            'on_click("share-file"',
            'on_click("share-fil"',
            r'share.py, line \d+: no element has the id "share-fil"',
        ),
        ('Modal("share"', 'Modal("share-text"', "which is a <textarea>"),
        ('page.on_click("share-copy"', 'print("share-copy"', 'the button "share-copy" does nothing'),
    ],
)
def test_a_typo_in_python_fails_the_build(right, wrong, complaint):
    with pytest.raises(BuildError, match=complaint):
        markup_check.check(MARKUP, MODULES | {SHARE: MODULES[SHARE].replace(right, wrong)})


@pytest.mark.parametrize(
    ("wrong", "complaint"), [("share-sav", "no element has"), ("share-copy", "two elements")]
)
def test_a_typo_in_the_markup_fails_the_build(wrong, complaint):
    with pytest.raises(BuildError, match=complaint):
        markup_check.check(MARKUP.replace('id="share-file"', f'id="{wrong}"'), MODULES)


@pytest.mark.parametrize("right", ['data-verb="delete', 'data-move="left', 'name="share" value="replay'])
def test_a_misspelt_choice_fails_the_build(right):
    with pytest.raises(BuildError, match="which is not a"):
        markup_check.check(MARKUP.replace(right, right[:-1]), MODULES)
