import re

import pytest
from playwright.sync_api import expect

from game import Direction
from game.rules.board import STANDARD
from game.site import npm, sources
from game.site.catalogues import catalogues
from tools.samples import saved, swirled

DIALOGS = ["modes", "history", "stats", "share", "settings", "help"]
UPRIGHT = [(320, 568), (360, 640), (375, 667), (390, 844), (600, 600), (768, 1024)]
SIDEWAYS = [(568, 320), (640, 360), (640, 480), (720, 600), (844, 390), (1024, 768), (2560, 1300)]
MOVING = "document.getAnimations().filter(({ playState }) => playState === 'running').length"
MISFITS = """() => {
  const view = document.documentElement, notch = self.notch ?? 0;
  const safe = new DOMRect(notch, 0, view.clientWidth - 2 * notch, view.clientHeight);
  const box = (part) => part?.getBoundingClientRect();
  const across = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  const inside = (a, b) => across(a, b) >= a.width - 1 && down(a, b) >= a.height - 1;
  const overlap = (a, b) => across(a, b) > 1 && down(a, b) > 1;
  const underResult = document.getElementById("message").dataset.kind.endsWith("over");
  const cramped = (button) =>
    button.scrollWidth > button.clientWidth || button.scrollHeight > button.clientHeight + 1
    || Math.min(button.offsetWidth, button.offsetHeight) < 24;
  const parts = [...document.querySelectorAll("#screen :is(#board, h1, .scores, button, .situation, p)")]
    .filter((part) => part.checkVisibility() && !part.closest("#notices, .unseen, [data-racing] .name"))
    .filter((part) => !(part.closest(".masthead") && underResult));
  const misfits = parts.filter((part) =>
    !inside(box(part), box(part.closest(".pane")) ?? safe)
    || (part.matches("button") && cramped(part))
    || parts.some((other) => other !== part && overlap(box(part), box(other))));
  if (view.scrollHeight > view.clientHeight || view.scrollWidth > view.clientWidth) misfits.push(view);
  return misfits.map((part) => part.id || part.outerHTML.slice(0, 60));
}"""


@pytest.fixture(scope="module")
def axe():
    return sources.text(npm.installed(sources.pinned("devDependencies")) / "axe-core" / "axe.min.js")


def test_a_blind_player_hears_each_move_and_can_read_the_board(player):
    player.open("#board=aa34345645675678&seed=1")
    expect(player["#board"]).to_be_focused()
    tree = player["#screen"].aria_snapshot()
    assert 'application "Board"' in tree and 'row "1024 1024 8 16"' in tree and tree.count("- cell ") == 16
    assert player["[role=status]"].count() == 1
    heard = []
    for key in (
        "ArrowUp",
        "2",
        "Shift+ArrowDown",
        "Shift+ArrowDown",
        "Shift+ArrowRight",
        "ArrowLeft",
        "z",
        "b",
    ):
        player.press(key)
        heard.append(player.said())
    assert heard[:5] == [
        "Up is blocked.",
        "Row 2: 8, 16, 32, 64.",
        "1024, row 1, column 1",
        "8, row 2, column 1",
        "16, row 2, column 2",
    ]
    assert re.fullmatch(
        r"Left\. Merged 2048\. New [24], row 1, column 4\. Score 2,048\. "
        r"You made 2048! No moves left\. 2,048 points\.",
        heard[5],
    )
    assert heard[6] == "Undone. Score 0." and heard[7].startswith("Row 1: 1024, 1024, 8, 16. Row 2:")


def test_the_table_follows_the_board_and_a_repeated_announcement_still_changes(player):
    player.open("#seed=7").press(Direction.LEFT)
    first = player["[role=status]"].text_content()
    player.press(Direction.LEFT)
    assert player["[role=status]"].text_content() != first
    player.press(Direction.UP, Direction.RIGHT)
    expected = [str(tile or "empty") for row in player.board().rows for tile in row]
    assert player["#board-table td"].all_text_contents() == expected


def test_dialogs_work_by_keyboard_and_give_back_a_visible_focus(player):
    player.open("#seed=7").press("Tab")
    board = player.board()
    for name in DIALOGS:
        opener = player["#open-menu"]
        opener.focus()
        player.press("Enter")
        player[f"#open-{name}"].focus()
        player.press("Enter")
        expect(player[f"#{name} :focus"]).to_be_visible()
        player.press("d", "Escape")
        expect(opener).to_be_focused()
        assert opener.evaluate("button => getComputedStyle(button).outlineWidth") == "3px"
    assert player.board() == board
    player.press("?")
    expect(player["#help"]).to_contain_text("Two equal tiles")


@pytest.mark.parametrize(
    ("media", "theme", "locale"),
    [
        ({}, "light", "en-GB"),
        ({"color_scheme": "dark"}, "dark", "es-AR"),
        ({"contrast": "more"}, "contrast", "zh-CN"),
    ],
)
def test_axe_finds_nothing_on_any_screen(visitor, axe, media, theme, locale):
    game = swirled(3, 10_000, STANDARD)
    player = visitor(
        storage=saved(game), size=(390, 844), locale=locale, reduced_motion="reduce", **media
    ).open()
    assert player["html"].get_attribute("data-theme") == theme
    player.page.evaluate(axe)

    def check():
        found = player.page.evaluate("axe.run({ rules: { 'target-size': { enabled: true } } })")["violations"]
        assert [(rule["id"], [node["html"] for node in rule["nodes"]][:3]) for rule in found] == []
        assert player.page.evaluate(
            "[...document.querySelectorAll('dialog[open]')].every((d) => d.scrollWidth <= d.clientWidth)"
        )

    check()
    player["#review"].click()
    player[".moments button"].first.click()
    expect(player["#review-busy"]).to_be_hidden()
    check()
    player["#try-again"].click()
    player.press("h")
    expect(player["#board .mark[data-best]"]).to_be_visible()
    player.follow("#size=1")
    check()
    player["#dismiss"].click()
    player.click("#open-menu")
    check()
    player.press("Escape")
    for name in DIALOGS:
        player.dialog(name)
        check()
        if name == "modes":
            player["#open-editor"].click()
            check()
            player.press("Escape")
        player.press("Escape")
    player.follow("#board=aa00000000000000")
    player.press(Direction.LEFT)
    check()


@pytest.mark.parametrize("code", catalogues())
def test_everything_fits_from_the_smallest_phone_to_a_wide_desktop(visitor, code):
    player = visitor(locale=code).open()

    def check():
        for width, height in UPRIGHT + SIDEWAYS:
            player.page.set_viewport_size({"width": width, "height": height})
            assert player.page.evaluate(MISFITS) == [], (width, height)

    check()
    for fragment in ("#size=8x2&strict", "#seed=3&beat=123456", "#daily", "#board=aa34345645675678"):
        player.follow(fragment)
        check()
    player.press(Direction.LEFT)
    check()
    # The longest thing that the coach says: a risk, on a size that it knows less well.
    player.follow("#board=113456786")
    player.press("h")
    expect(player["#advice"]).to_be_visible()
    check()


def test_nothing_hides_under_a_notch(visitor):
    player = visitor(size=(844, 390), script="self.notch = 47").open()
    player.devtools("Emulation.setSafeAreaInsetsOverride", insets={"left": 47, "right": 47, "bottom": 21})
    assert player.page.evaluate(MISFITS) == []
    assert player.page.evaluate("document.querySelector('.pad').getBoundingClientRect().bottom") <= 390 - 21


def test_131072_fits_at_320_pixels(visitor):
    player = visitor(size=(320, 568)).open("#board=1479acdefghh0000")
    spill = """[...document.querySelectorAll("#board .tile")].filter((tile) => {
      const range = new Range();
      range.selectNodeContents(tile);
      const small = parseFloat(getComputedStyle(tile).fontSize) < 12;
      return small || range.getBoundingClientRect().width > tile.clientWidth;
    }).length"""
    assert player.page.evaluate(spill) == 0


@pytest.mark.parametrize(
    ("locale", "code", "score", "error"),
    [
        ("es-AR", "es", "16.384", "no es una semilla"),
        ("zh-CN", "zh-Hans", "16,384", "不是有效的种子"),
        ("fi", "en", "16,384", "not a seed"),
    ],
)
def test_the_language_follows_the_browser_from_the_loading_screen_on(
    visitor, host, locale, code, score, error
):
    host.hold("pyodide.asm.wasm")
    texts, player = catalogues()[code], visitor(locale=locale).open("#board=dd00", state="loading")
    expect(player["#loading-text"]).to_contain_text(texts["load.progress"].partition("{")[0])
    assert (player["html"].get_attribute("lang"), player["#undo"].inner_text()) == (code, texts["page.undo"])
    host.released.set()
    player.wait_until("ready").press(Direction.LEFT)
    assert player["#score"].inner_text() == score
    player.follow("#seed=x")
    expect(player["[role=alert]"]).to_contain_text(error)


def test_settings_apply_at_once_and_are_there_before_python(visitor, host):
    player = visitor(has_touch=True, script="self.buzzes = 0; navigator.vibrate = () => ++buzzes").open(
        "#seed=7"
    )
    player.dialog("settings")
    for name, value in {"theme": "dark", "language": "es", "animation": "off"}.items():
        player[f"[name={name}]"].select_option(value)
    player.click("#key-settings summary")
    for name in ("buttons", "letters", "vibration"):
        player.click(f"[name={name}]")
    expect(player["#settings-title"]).to_have_text("Ajustes")
    player.press("Escape", "w")
    assert player.number("score") == 0
    player.press(Direction.UP)
    assert player.page.evaluate(f"[buzzes, {MOVING}]") == [1, 0]
    host.hold("pyodide.asm.wasm")
    later = visitor(storage=player.storage()).open(state="loading")
    assert later.page.evaluate("[document.documentElement.dataset.theme, document.documentElement.lang]") == [
        "dark",
        "es",
    ]
    expect(later["[data-move=up]"]).to_be_hidden()


def test_system_preferences_are_followed_while_playing(player):
    player.open("#seed=7").press(Direction.UP)
    assert (
        player.page.evaluate("getComputedStyle(document.querySelector('.tile')).transitionDuration") == "0.1s"
    )
    player.settle()
    player.page.emulate_media(color_scheme="dark", reduced_motion="reduce", forced_colors="active")
    expect(player["html"]).to_have_attribute("data-theme", "dark")
    player.press(Direction.RIGHT)
    assert player.page.evaluate(MOVING) == 0
    assert player.page.evaluate("getComputedStyle(document.querySelector('.tile')).borderTopWidth") == "2px"
