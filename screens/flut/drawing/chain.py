"""The count of a chain in large digits, while its flood is on show."""

from typing import NamedTuple

from screens.flut.drawing.sprites import seat_chip, seat_style
from screens.terminal.canvas import Row, run
from screens.text.wording import Wording
from screens.ui.art import pieces
from screens.ui.page import Page

BANNER_ROWS = 7
_BIG = 6  # buckets filled by one pour


class Chain(NamedTuple):
    seat: int
    filled: int  # buckets, so far
    has_ended: bool

    @property
    def is_big(self) -> bool:
        return self.filled >= _BIG


def banner(page: Page, wording: Wording, chain: Chain, width: int) -> list[Row]:
    headline = wording.say("flut.big_chain" if chain.is_big else "flut.chain")
    digits = pieces("buckets")["chain"]["digits"]
    block = "█" if page.kind.fixed_width else "██"  # the 8-bit machines have square characters
    rows = [run(headline.center(width), seat_chip(chain.seat)), run(" " * width, seat_style(chain.seat))]
    for parts in zip(*[digits[int(digit)] for digit in str(chain.filled)], strict=True):
        line = " ".join(parts).replace(" ", " " * len(block)).replace("#", block)
        rows.append(run(line.center(width), seat_style(chain.seat)))
    return rows
