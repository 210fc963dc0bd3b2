import textwrap

import pytest

from game.app.history import open_file
from game.errors import ReadError
from game.formats import links, replay_link
from game.formats.links import Link
from game.replays import read_replay, write_link, write_replay
from game.rules.board import STANDARD, Size
from game.work import finished
from tools.samples import swirled

SITE = "https://example.com/2048/"
GAME = swirled(2, 120, STANDARD)
SETTINGS = [
    "{0}\n2048 is fun",
    "{0}\nSent from my iPhone",
    "{0}\r\n\r\n2048",
    "{0}\nGreetings",
    "{0} 2048",
    "看看这个{0}。",
    "{0}🎉",
    "**{0}**",
    "_{0}_",
    "[{0}]({0})",
    "[https://example.com/#seed=1…]({0})",
    "<{0}|our game>",
    '<a href="{0}">play</a>',
    "Beat this ({0}), if you can!",
    "Try {0}.",
    "{0} Call me. 20482048",
    "My #daily #puzzle: {0}",
    "> > {0}\n> 2048 is fun",
    "{0}\nhttps://example.com/#size=2x2&seed=9",
]


def opened(text):
    return finished(open_file.read(text))


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_link_is_found_among_other_words(setting):
    for fragment in ("#seed=7", "#size=3x3&seed=7", "#board=aa34345645675678", "#puzzle", "#seed=7&beat=12"):
        assert opened(setting.format(SITE + fragment)) == links.parse(fragment)
    assert read_replay(setting.format(write_link(GAME, SITE))).board == GAME.board


@pytest.mark.parametrize("ending", [".", ")", "**", "%E3%80%82", "%F0%9F%8E%89", "%20Sent%20from"])
def test_a_replay_opens_from_an_address_that_took_in_what_followed_it(ending):
    fragment = write_link(GAME, SITE).removeprefix(SITE)
    assert links.parse(fragment + ending) == links.parse(fragment)


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("example.com/2048/#seed=7", Link(seed=7)),
        ("#seed=7", Link(seed=7)),
        ("Voilà: #size=3×4".encode("latin-1"), Link(Size(3, 4))),
        (f"{SITE}#size=3x3&amp;seed=7", Link(Size(3, 3), 7)),
        (f"Here: {SITE}?fbclid=x#utm=a/b&seed=7", Link(seed=7)),
        (f"{SITE}#size=3×3&se\u200bed=7", Link(Size(3, 3), 7)),
        (f"2048 daily, 14 March\n16 points · 8 moves\n{SITE}#daily", Link(daily=True)),
        (f"{SITE}{'a' * 40}#seed=123456\n789012", Link(seed=123456789012)),
    ],
)
def test_links_as_they_arrive(text, link):
    assert opened(text) == link


@pytest.mark.parametrize("quote", ["", "> "])
def test_a_wrapped_link_opens_whole_at_any_width(quote):
    challenge = links.write(finished(replay_link.challenge(GAME)))
    for width in range(5, 80):
        for fragment in ("#size=5x5&seed=123456789012&strict", "#board=1a34345645675678", challenge):
            lines = textwrap.wrap(SITE + fragment, width, break_on_hyphens=False)
            text = "".join(f"{quote}{line}\r\n" for line in [*lines, "Sent from my iPhone"])
            assert opened(text) == links.parse(fragment), text
    lines = textwrap.wrap(SITE + "#seed=12345678901234567890", 20)
    assert opened("\n".join(lines)).seed == 12345678901234567890


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{SITE}#seed=7\n2048", "tell whether “2048”"),
        (f"Try {SITE}#seed=1,234 today", "“1,234” is not a seed"),
        (f"Try {SITE}#seed=7x today", "not a seed"),
        (f"{SITE}#sead=7", "can’t open the link"),
        ("My #daily-walk", "not a replay"),
        (write_link(GAME, SITE)[:-3] + "\nSent from my iPhone", "cut off or damaged"),
        ("#replay=" + "A" * links.MAX_LENGTH, "limit"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_doubtful_link_is_refused_rather_than_misread(text, cause):
    with pytest.raises(ReadError, match=cause):
        opened(text)


def test_a_link_can_be_written_for_a_game_whose_seed_is_unknown():
    from_file = read_replay(write_replay(GAME))
    assert list(read_replay(write_link(from_file)).history.steps()) == list(GAME.history.steps())
    assert len(write_link(GAME)) < len(write_link(from_file)) / 2
