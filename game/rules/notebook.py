"""A board as a picture, for Jupyter and its kin. The page never imports this."""

_CELL = 64
_GAP = 6


def svg(rows: tuple[tuple[int, ...], ...]) -> str:
    width, height = len(rows[0]) * _CELL + _GAP, len(rows) * _CELL + _GAP
    tiles = "".join(
        _tile(value, column * _CELL + _GAP, row * _CELL + _GAP)
        for row, values in enumerate(rows)
        for column, value in enumerate(values)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-weight="bold" text-anchor="middle">'
        f'<rect width="{width}" height="{height}" rx="8" fill="#c5ccd3"/>{tiles}</svg>'
    )


def _tile(value: int, left: int, top: int) -> str:
    side = _CELL - _GAP
    # From green through yellow to red and beyond, and always light enough for dark digits.
    hue = (190 - 16 * value.bit_length()) % 360
    fill = f"hsl({hue}, 70%, 76%)" if value else "#e4e8ec"
    square = f'<rect x="{left}" y="{top}" width="{side}" height="{side}" rx="5" fill="{fill}"/>'
    if not value:
        return square
    font_size = min(26, 76 // len(str(value)))
    place = f'x="{left + side // 2}" y="{top + side // 2}" dy=".35em"'
    return f'{square}<text {place} font-size="{font_size}" fill="#1b2229">{value}</text>'
