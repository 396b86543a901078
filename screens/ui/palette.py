"""The few styles that every screen shares."""

from screens.terminal.canvas import (
    BLACK,
    BLUE,
    BRIGHT,
    CYAN,
    DARK_GREY,
    GREEN,
    GREY,
    MAGENTA,
    RED,
    WHITE,
    YELLOW,
    style,
)

TEXT = style(GREY)
STRONG = style(WHITE)
FAINT = style(DARK_GREY)
LABEL = style(CYAN)
HEADING = style(CYAN | BRIGHT)
NOTICE = style(YELLOW | BRIGHT)
GOOD = style(GREEN | BRIGHT)
BAD = style(RED | BRIGHT)
BAR = style(WHITE, BLUE)
BAR_SIDE = style(CYAN | BRIGHT, BLUE)
KEY = style(BLACK, CYAN)
SELECTED = style(WHITE, BLUE)
INVITING = style(BLACK, GREEN)
ALERT = style(WHITE, RED)
CURSOR = style(BLACK, GREY)

# By seat; 0 is nobody's. The first four stay apart for colour-blind callers. Green and magenta are each
# close to some of those, though not to each other, so their buckets differ in shape as well.
SEAT_COLOURS = (GREY, CYAN, RED, YELLOW, BLUE, GREEN, MAGENTA)
STRIPED_SEATS = (5, 6)
