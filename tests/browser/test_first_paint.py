"""What the boot scripts do for the screen by themselves. Python is held back, so these are quick."""

import json

import pytest
from playwright.sync_api import expect

IS_CANCELLED = """([selector, type, clientX]) => {
  const target = document.querySelector(selector);
  const touches = [new Touch({ identifier: 0, target, clientX, clientY: 200 })];
  return !target.dispatchEvent(new TouchEvent(type, { touches, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(autouse=True)
def python_is_held_back(host):
    host.hold("micropython.wasm")
    host.hold("pyodide.asm.wasm")


def test_saved_settings_and_the_picture_are_shown_also_when_embedded(visitor):
    saved = {
        "py2048:settings": {"version": 2, "settings": {"theme": "dark", "palette": "warm"}},
        "py2048:picture": {"version": 1, "rows": 2, "columns": 2, "faces": ["0", "8", "0", "0"]},
        "py2048:progress:tiles": {
            "version": 1,
            "marks": {"2x2:2": [1, ""], "2x2:4": [1, ""], "4x4:8": [1, ""]},
        },
    }
    player = visitor(storage={key: json.dumps(value) for key, value in saved.items()})
    player.open("#embed", state="loading")
    expect(player["html[data-embed][data-theme=dark][data-palette=warm] #board .tile"]).to_have_text(["8"])
    assert player.number("top-tile") == 4
    page_colour = player["html"].evaluate("root => getComputedStyle(root).getPropertyValue('--page').trim()")
    expect(player["meta[name=theme-color]"]).to_have_attribute("content", page_colour)
    linked = visitor(player.page.context).open("#seed=1&embed", state="loading")
    expect(linked["html[data-embed] #board .cells > *"]).to_have_count(16)


def test_the_browsers_gestures_give_way_to_swipes_unless_the_page_must_scroll(phone):
    def is_cancelled(selector, kind, x):
        return phone.page.evaluate(IS_CANCELLED, [selector, f"touch{kind}", x])

    expect(phone.open(state="loading")["#board"]).to_be_visible()
    assert [is_cancelled("#screen", "start", x) for x in (5, 195, 385)] == [True, False, True]
    assert not is_cancelled("[data-move=left]", "start", 5)
    assert is_cancelled("h1", "move", 195)
    phone["#screen"].evaluate("screen => { screen.style.minHeight = '200vh' }")
    expect(phone["html[data-scrolls]"]).to_be_attached()
    assert [is_cancelled(selector, "move", 195) for selector in ("h1", "#board")] == [False, True]
    assert not is_cancelled("#screen", "start", 5)
    phone["#screen"].evaluate("screen => { screen.style.minHeight = '' }")
    expect(phone["html:not([data-scrolls])"]).to_be_attached()
