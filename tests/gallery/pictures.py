"""Saves screens as pictures. A screen is a `Caller`, as it is now, or a `snapshot` of one.

save_png("one.png", caller)
save_png("both.png", snapshot(ansi, "before"), petscii)
save_gif("flood.gif", frames)
"""

from functools import cache

from PIL import Image, ImageDraw

from tests.gallery import glyphs
from tests.gallery.snapshot import Snapshot, snapshot

SHEET_WIDTH = 2000  # pixels; any wider, and a viewer shrinks the letters
_GAP, _LABEL_HEIGHT = 12, 20
_BACKGROUND, _LABEL_INK = "#303038", "#e0e0e0"


def picture(screen):
    rows, size, _ = _as_snapshot(screen)
    width, height = size
    image = Image.new("RGB", (len(rows[0]) * width, len(rows) * height))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            image.paste(_cell_picture(cell, size), (x * width, y * height))
    return image


def save_png(path, *screens, scale=1):
    """One screen by itself, or several side by side under their labels."""
    image = picture(screens[0]) if len(screens) == 1 else _sheet(screens)
    image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST).save(path)


def save_gif(path, screens, milliseconds=250):
    """`milliseconds` is for every frame, or a list with one for each."""
    first, *rest = map(picture, screens)
    first.save(path, save_all=True, append_images=rest, duration=milliseconds, loop=0)


def screens_across(screens):
    """How many fit side by side on a sheet."""
    widest = max(len(screen.rows[0]) * screen.cell_size[0] for screen in screens)
    return max(1, SHEET_WIDTH // (widest + _GAP))


def _sheet(screens):
    screens = [_as_snapshot(screen) for screen in screens]
    across = screens_across(screens)
    tiles = [_labelled(screen) for screen in screens]
    lines = [tiles[start : start + across] for start in range(0, len(tiles), across)]
    heights = [max(tile.height for tile in line) + _GAP for line in lines]
    step = max(tile.width for tile in tiles) + _GAP
    sheet = Image.new("RGB", (_GAP + step * len(lines[0]), sum(heights)), _BACKGROUND)
    top = 0
    for line, height in zip(lines, heights, strict=True):
        for column, tile in enumerate(line):
            sheet.paste(tile, (_GAP + column * step, top))
        top += height
    return sheet


def _labelled(screen):
    image = picture(screen)
    tile = Image.new("RGB", (image.width, image.height + _LABEL_HEIGHT), _BACKGROUND)
    ImageDraw.Draw(tile).text((0, 2), screen.label, font=glyphs.font(), fill=_LABEL_INK)
    tile.paste(image, (0, _LABEL_HEIGHT))
    return tile


@cache
def _cell_picture(cell, size):
    image = Image.new("RGB", size, f"#{cell.paper}")
    image.paste(f"#{cell.ink}", mask=glyphs.mask(cell.glyph, size))
    return image


def _as_snapshot(screen):
    return screen if isinstance(screen, Snapshot) else snapshot(screen)
