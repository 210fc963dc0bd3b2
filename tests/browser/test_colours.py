import json
import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.browser.colours import FACES, contrast, faults_of, tile_faults
from tests.browser.player import STORAGE, Player
from tools import browsers

PICTURE = {"version": 1, "rows": 4, "columns": 5, "faces": [str(face) for face in FACES]}
PIXELS = """async ([png, boxes]) => {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt())]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  return boxes.map(({ x, y, width, height }) => {
    const { data } = canvas.getImageData(x + width * 0.1, y + height * 0.3, width * 0.8, height * 0.4);
    const counts = new Map();
    for (let at = 0; at < data.length; at += 4) {
      const colour = String(data.slice(at, at + 3));
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
    const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, 2);
    return commonest.map(([colour]) => colour.split(",").map(Number));
  });
}"""


def test_every_tile_is_legible_and_apart_from_its_neighbours(player):
    if faults := tile_faults(player.open().page):
        pytest.fail("In styles/themes.css:\n" + "\n".join(faults), pytrace=False)


def test_a_fault_names_its_tile_and_a_colour_that_mends_it():
    white, tiles = (255, 255, 255), {4: ((0, 0, 0), (255, 255, 255))}
    for tile, named in (
        ((242, 177, 121), "tile 8 have a contrast of 1.85"),
        ((9, 9, 9), "tile 8 is 2.5 from"),
    ):
        [fault] = faults_of(tiles | {8: (tile, white)}, 4.5)
        mended = bytes.fromhex(re.search(r"\d+% \w+, from #\w+ to #(\w+)", fault)[1])
        assert named in fault and faults_of(tiles | {8: (mended, white)}, 4.5) == []


def test_digits_stay_readable_under_forced_dark_mode(playwright, host):
    host.hold("micropython.wasm")
    host.hold("pyodide.asm.wasm")
    path, flag = browsers.chromium_path(playwright.chromium), "--blink-settings=forceDarkModeEnabled=true"
    with playwright.chromium.launch(executable_path=path, args=[flag]) as browser:
        page = browser.new_page(device_scale_factor=1)
        page.add_init_script(f"localStorage['{STORAGE}:picture'] = '{json.dumps(PICTURE)}'")
        tiles = Player(page, host.url).open(state="loading")["#board .tile"]
        expect(tiles).to_have_count(len(FACES))
        boxes = [tile.bounding_box() for tile in tiles.all()]
        for theme in page.evaluate("py2048.themes"):
            for palette in ("default", "warm"):
                page.evaluate(
                    "(settings) => py2048.applySettings(settings)", {"theme": theme, "palette": palette}
                )
                # The browser changes colours only as it paints, so they are read from the screen.
                seen = page.evaluate(PIXELS, [b64encode(page.screenshot()).decode(), boxes])
                faint = {face: pair for face, pair in zip(FACES, seen, strict=True) if contrast(*pair) < 4.5}
                assert faint == {}, (theme, palette)
