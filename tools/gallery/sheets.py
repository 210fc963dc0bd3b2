"""Contact sheets: many screenshots in one picture."""

from base64 import b64encode
from pathlib import Path

from playwright.sync_api import Browser

_STYLE = """body { display: flex; flex-wrap: wrap; gap: 12px; margin: 12px; background: #777 }
figure { margin: 0; color: #fff; font: bold 15px/1.5 sans-serif } img { display: block }"""
_WIDTH = 2040


def write(browser: Browser, shots: dict[str, bytes], path: Path) -> None:
    """Each screenshot has its caption for a key. A desktop's is shown at half its size."""
    figures = "".join(
        f'<figure>{caption}<img src="data:image/png;base64,{b64encode(shot).decode()}" '
        'onload="if (this.width > 1000) this.width /= 2"></figure>'
        for caption, shot in shots.items()
    )
    with browser.new_page(viewport={"width": _WIDTH, "height": 100}) as page:
        page.set_content(f"<!doctype html><style>{_STYLE}</style>{figures}")
        page.screenshot(path=path, full_page=True)
