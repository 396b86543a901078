"""The shape of one cell. Blocks and shades are drawn to the pixel; letters and lines come from Terminus."""

import os
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_DEBIAN_FONT = "/usr/share/fonts/opentype/terminus/terminus-bold.otb"
_FONT_CELL = (8, 16)

# Rectangles as left, top, right and bottom, in eighths of the cell.
_UPPER_LEFT, _UPPER_RIGHT, _LOWER_LEFT, _LOWER_RIGHT = (0, 0, 4, 4), (4, 0, 8, 4), (0, 4, 4, 8), (4, 4, 8, 8)
_BLOCKS = {
    **{glyph: [(0, 8 - height, 8, 8)] for height, glyph in enumerate("▁▂▃▄▅▆▇█", 1)},
    **{glyph: [(0, 0, width, 8)] for width, glyph in enumerate("▏▎▍▌▋▊▉", 1)},
    **{glyph: [(0, 0, 8, height)] for height, glyph in enumerate("▔🮂🮃▀", 1)},
    **{glyph: [(8 - width, 0, 8, 8)] for width, glyph in enumerate("▕🮇🮈▐", 1)},
    "▘": [_UPPER_LEFT],
    "▝": [_UPPER_RIGHT],
    "▖": [_LOWER_LEFT],
    "▗": [_LOWER_RIGHT],
    "▚": [_UPPER_LEFT, _LOWER_RIGHT],
    "▞": [_UPPER_RIGHT, _LOWER_LEFT],
    "▛": [_UPPER_LEFT, _UPPER_RIGHT, _LOWER_LEFT],
    "▜": [_UPPER_LEFT, _UPPER_RIGHT, _LOWER_RIGHT],
    "▙": [_UPPER_LEFT, _LOWER_LEFT, _LOWER_RIGHT],
    "▟": [_UPPER_RIGHT, _LOWER_LEFT, _LOWER_RIGHT],
}
_TRIANGLES = {
    "◢": [(1, 0), (1, 1), (0, 1)],
    "◣": [(0, 0), (1, 1), (0, 1)],
    "◤": [(0, 0), (1, 0), (0, 1)],
    "◥": [(0, 0), (1, 0), (1, 1)],
}
# Patterns that repeat over the cell.
_SHADES = {"░": ("...#", ".#.."), "▒": (".#", "#."), "▓": ("##.#", ".###")}
_C64_CHEQUER = ("####....",) * 4 + ("....####",) * 4


@cache
def font():
    path = Path(os.environ.get("FLUTDOOR_SHEET_FONT", _DEBIAN_FONT))
    if not path.is_file():
        raise SystemExit(
            f"There is no font at {path}. Install the Debian package fonts-terminus-otb, "
            "or set FLUTDOOR_SHEET_FONT to a font file with cells of 8x16."
        )
    return ImageFont.truetype(path, _FONT_CELL[1], layout_engine=ImageFont.Layout.BASIC)


@cache
def mask(glyph, size):
    """White where the cell shows its ink."""
    width, height = size
    is_eight_bit = width == height
    image = Image.new("1", size)
    draw = ImageDraw.Draw(image)
    if glyph in _BLOCKS:
        for left, top, right, bottom in _BLOCKS[glyph]:
            image.paste(1, (left * width // 8, top * height // 8, right * width // 8, bottom * height // 8))
    elif glyph in _TRIANGLES:
        draw.polygon([(x * (width - 1), y * (height - 1)) for x, y in _TRIANGLES[glyph]], fill=1)
    elif glyph in _SHADES:
        _fill(image, _C64_CHEQUER if is_eight_bit else _SHADES[glyph])
    elif glyph == "●" and is_eight_bit:
        draw.ellipse((2, 3, width - 3, height - 3), fill=1)
    else:
        letter = Image.new("1", _FONT_CELL)
        ImageDraw.Draw(letter).text((0, 0), glyph, font=font(), fill=1)
        return letter.resize(size, Image.Resampling.NEAREST)
    return image


def _fill(image, pattern):
    for y in range(image.height):
        line = pattern[y % len(pattern)]
        for x in range(image.width):
            if line[x % len(line)] == "#":
                image.putpixel((x, y), 1)
