"""Contrast by WCAG 2.2; colour blindness by the model of Machado, Oliveira and Fernandes (2009).

A colour is three channels from 0 to 255.
"""

from math import dist

FACES = [2**power for power in range(1, 18)]
LEAST_GAP = 12
"""As a distance in CIELAB, where black to white is 100."""
LEAST_LIGHTNESS_GAP = 10
NEAR = 3
"""A tile often lies beside those up to this many merges below it."""

_VISIONS = {
    "typical sight": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
    "no colour vision": ((0.2126, 0.7152, 0.0722),) * 3,
}
_TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))  # over D65 white
_TILES = """(faces) => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const channels = (colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  };
  const cell = channels(getComputedStyle(document.querySelector("#board .cells > *")).backgroundColor);
  const tiles = faces.map((face) => {
    const tile = Object.assign(document.createElement("div"), { className: "tile" });
    tile.dataset.face = face;
    document.querySelector("#board .tiles").append(tile);
    const { backgroundColor, color } = getComputedStyle(tile);
    tile.remove();
    return [backgroundColor, color].map(channels);
  });
  return [cell, tiles];
}"""


def tile_faults(page):
    """What is wrong with the tiles in any theme and palette, each as a line that says what to change."""
    faults = []
    for theme in page.evaluate("py2048.themes"):
        for palette in ("default", "warm"):
            page.evaluate(
                "(settings) => py2048.applySettings(settings)", {"theme": theme, "palette": palette}
            )
            cell, colours = page.evaluate(_TILES, FACES)
            found = faults_of(dict(zip(FACES, colours, strict=True)), 7 if theme == "contrast" else 4.5, cell)
            faults += [f"{theme} theme, {palette} palette: {fault}" for fault in found]
    return faults


def faults_of(tiles, least_contrast, cell=None):
    """`tiles` has each face's colour, and its digits'. `cell` is the colour of an empty cell."""
    faults, first_with = [], {}
    for face, (tile, ink) in tiles.items():
        if contrast(tile, ink) < least_contrast:
            change = _least_change(tile, lambda new, ink=ink: contrast(new, ink) >= least_contrast)
            faults.append(
                f"the digits of tile {face} have a contrast of {contrast(tile, ink):.2f} "
                f"and need {least_contrast}: {change}"
            )
        if first_with.setdefault(tuple(tile), face) != face:
            faults.append(f"tile {face} has the same colour as tile {first_with[tuple(tile)]}")
        for name, other, by_lightness in _to_tell_from(face, tiles, cell):
            if shortfall := _shortfall(tile, other, by_lightness):
                gap, sense, least = shortfall
                change = _least_change(
                    tile, lambda new, other=other, both=by_lightness: not _shortfall(new, other, both)
                )
                faults.append(f"tile {face} is {gap:.1f} from {name} {sense}, and needs {least}: {change}")
    return faults


def _to_tell_from(face, tiles, cell):
    """What a tile must not look like: its name, its colour, and whether lightness alone must part the two."""
    for step in range(1, NEAR + 1):
        if face >> step in tiles:
            yield f"tile {face >> step}", tiles[face >> step][0], step == 1
    if cell:
        yield "an empty cell", cell, face <= 4  # these appear in one


def contrast(first, second):
    darker, lighter = sorted(_through(_TO_XYZ, _linear(colour))[1] for colour in (first, second))
    return (lighter + 0.05) / (darker + 0.05)


def _least_change(tile, is_enough):
    for percent in range(1, 101):
        for way, end in (("darker", 0), ("lighter", 255)):
            new = [round(channel + (end - channel) * percent / 100) for channel in tile]
            if is_enough(new):
                return f"make its --tile {percent}% {way}, from #{bytes(tile).hex()} to #{bytes(new).hex()}"
    return "no --tile is enough, so make its --digits-ink darker or lighter"


def _shortfall(first, second, by_lightness):
    """The first gap that is too narrow, for whom it is, and what it should be."""
    for vision, matrix in _VISIONS.items():
        one, other = (_lab(_through(matrix, _linear(colour))) for colour in (first, second))
        if dist(one, other) < LEAST_GAP and (by_lightness or vision != "no colour vision"):
            return dist(one, other), f"with {vision}", LEAST_GAP
        if by_lightness and vision == "deuteranopia" and abs(one[0] - other[0]) < LEAST_LIGHTNESS_GAP:
            return abs(one[0] - other[0]), f"in lightness with {vision}", LEAST_LIGHTNESS_GAP
    return None


def _linear(colour):
    shares = [channel / 255 for channel in colour]
    return [share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares]


def _through(matrix, colour):
    return [min(max(sum(a * b for a, b in zip(row, colour, strict=True)), 0), 1) for row in matrix]


def _lab(colour):
    x, y, z = (
        part ** (1 / 3) if part > 0.008856 else 7.787 * part + 16 / 116 for part in _through(_TO_XYZ, colour)
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)
