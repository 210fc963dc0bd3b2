"""Contrast by WCAG 2.2; colour blindness by the model of Machado, Oliveira and Fernandes (2009)."""

import re
from itertools import pairwise
from math import dist

import pytest

VISIONS = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
    "no colour": ((0.2126, 0.7152, 0.0722),) * 3,
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))  # over D65 white


def linear(css):
    channels = [int(part) / 255 for part in re.findall(r"\d+", css)]
    return [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in channels]


def through(matrix, colour):
    return [min(max(sum(a * b for a, b in zip(row, colour, strict=True)), 0), 1) for row in matrix]


def contrast(first, second):
    darker, lighter = sorted(through(TO_XYZ, colour)[1] for colour in (first, second))
    return (lighter + 0.05) / (darker + 0.05)


def lab(colour):
    x, y, z = (
        part ** (1 / 3) if part > 0.008856 else 7.787 * part + 16 / 116 for part in through(TO_XYZ, colour)
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize(
    ("media", "least"), [({}, 4.5), ({"color_scheme": "dark"}, 4.5), ({"contrast": "more"}, 7)], ids=str
)
def test_every_tile_is_legible_and_apart_from_its_neighbours(visitor, media, least):
    player = visitor(**media).open("#board=123456789abcdefgh000&size=4x5")
    styles = player["#board .tile"].evaluate_all(
        "all => all.map((tile) => getComputedStyle(tile)).map((css) => [css.backgroundColor, css.color])"
    )
    tiles = [linear(background) for background, _ in styles]
    assert len({background for background, _ in styles}) == 17
    assert [pair for pair in styles if contrast(*map(linear, pair)) < least] == []
    for vision, matrix in VISIONS.items():
        gaps = [dist(lab(through(matrix, a)), lab(through(matrix, b))) for a, b in pairwise(tiles)]
        assert min(gaps) >= 12, (vision, gaps)
