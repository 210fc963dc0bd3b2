import re

import pytest
from playwright.sync_api import expect

from game import Direction
from game.formats.migrations import SETTINGS
from game.site import npm, sources
from game.site.catalogues import catalogues
from tests.browser.words import sentence
from tools.gallery import checks
from tools.gallery.states import STATES
from tools.gallery.visit import Visit

DIALOGS = ["lessons", "modes", "history", "stats", "share", "settings", "help"]
UPRIGHT = [(320, 568), (360, 640), (375, 667), (390, 844), (600, 600), (768, 1024), (320, 454)]
SIDEWAYS = [(568, 320), (640, 360), (640, 480), (720, 600), (844, 390), (1024, 768), (2560, 1300), (568, 270)]
THEMES = {"light": {}, "dark": {"color_scheme": "dark"}, "contrast": {"contrast": "more"}}
# What axe judges is the markup and the colours. Each theme has one language: ours, right to left, long words.
AUDITED = {"en": "light", "ar": "dark", "de": "contrast"}
# These add no words to those of other states, or have room to spare.
ONLY_IN_ENGLISH = {
    *("no-history", "no-statistics", "playing", "new-best", "toast", "win", "lesson-done", "replay"),
}
AXE = """axe.run(document.querySelector("dialog[open]") ?? document, {
  rules: { "target-size": { enabled: true } }, resultTypes: ["violations"],
}).then(({ violations }) => ({ violations }))"""
ZOOMING_FIELDS = """[...document.querySelectorAll("select, textarea, input")]
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16).map(({ id }) => id)"""
LEFT_STAYS_LEFT = """[["[data-move=left]", "[data-move=right]"], ["[data-col='0']", "[data-col='3']"]]
  .map((pair) => pair.map((css) => document.querySelector(css).getBoundingClientRect().x))
  .every(([left, right]) => left < right)"""
MOVING = "document.getAnimations().filter(({ playState }) => playState === 'running').length"


@pytest.fixture(scope="module")
def axe():
    return sources.text(npm.installed(sources.pinned("devDependencies")) / "axe-core" / "axe.min.js")


def test_a_blind_player_hears_each_move_and_can_read_the_board(player):
    player.open("#board=aa34345645675678&seed=1")
    expect(player["#board"]).to_be_focused()
    tree = player["#screen"].aria_snapshot()
    expect(player.page.get_by_role("application").get_by_role("toolbar", name="Board")).to_have_id("board")
    assert 'row "1024 1024 8 16"' in tree and tree.count("- cell ") == 16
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
        r"You made 2048! No moves left\. 2,048 points\. "
        + sentence("tip.tally", goal="2048", made=1, tries=1).pattern,
        heard[5],
    )
    assert heard[6] == "Undone. Score 0." and heard[7].startswith("Row 1: 1024, 1024, 8, 16. Row 2:")
    player.press("y")
    player["#result-actions .primary:visible"].focus()
    player.press("z")
    expect(player["#board"]).to_be_focused()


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
        expect(player[f"#{name}"]).to_be_focused()
        player.press("Tab")
        expect(player[f"#{name} :focus-visible"]).to_be_visible()
        player.press("d", "Escape")
        expect(opener).to_be_focused()
        assert opener.evaluate("button => getComputedStyle(button).outlineWidth") == "3px"
    assert player.board() == board
    player.press("?")
    expect(player["#help"]).to_contain_text(sentence("help.rules"))


@pytest.mark.parametrize("code", catalogues())
def test_every_state_fits_every_screen_in_every_language_and_axe_finds_nothing(visitor, axe, code):
    """The languages take turns with the themes. English is tried at every size; the rest, at the tightest."""
    theme = AUDITED.get(code) or list(THEMES)[sorted(catalogues()).index(code) % len(THEMES)]
    sizes = UPRIGHT + SIDEWAYS if code == "en" else [UPRIGHT[0], UPRIGHT[1], SIDEWAYS[0]]
    storage = {"py2048:settings": SETTINGS.dumps({"settings": {"language": code}})}
    player = visitor(storage=storage, size=sizes[0], reduced_motion="reduce", **THEMES[theme])
    page, html = player.page, player.open()["html"]
    assert (html.get_attribute("data-theme"), html.get_attribute("lang")) == (theme, code)
    if code in AUDITED:
        page.evaluate(axe)
    visit, inspector, faults = Visit(page), checks.Inspector(page), []

    def size_text(pixels):
        player.devtools("Page.setFontSizes", fontSizes={"standard": pixels})
        page.wait_for_function(f"() => getComputedStyle(document.body).fontSize === '{pixels}px'")

    for name, reach in STATES.items():
        if code != "en" and name in ONLY_IN_ENGLISH:
            continue
        visit.tidy()
        reach(visit)
        is_dialog = player["dialog[open]"].count() > 0
        size_text(32)
        faults += [f"{name}, 200%: {fault}" for fault in checks.faults(page, large_text=True)]
        size_text(16)
        for width, height in reversed([UPRIGHT[0], SIDEWAYS[0]] if is_dialog else sizes):
            page.set_viewport_size({"width": width, "height": height})
            faults += inspector.faults(name)
        if code in AUDITED and (is_dialog or name in ("result", "puzzle", "hint", "error", "new-best")):
            found = page.evaluate(AXE)["violations"]
            faults += [f"{name}: {rule['id']} in {rule['nodes'][0]['html'][:80]}" for rule in found]
        if name == "every-tile":
            assert page.evaluate(LEFT_STAYS_LEFT)
    assert not faults, "\n".join(faults)
    assert not page.evaluate(ZOOMING_FIELDS)


def test_nothing_hides_under_a_notch(visitor):
    player = visitor(size=(844, 390)).open()
    player.devtools("Emulation.setSafeAreaInsetsOverride", insets={"left": 47, "right": 47, "bottom": 21})
    assert checks.faults(player.page, notch=47) == []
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
