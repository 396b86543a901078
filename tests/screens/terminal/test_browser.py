"""What the web page is sent, read without a browser."""

import base64
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from screens.terminal.browser import BrowserPainter
from screens.terminal.canvas import Canvas, blank_row
from screens.terminal.kinds import kind_named
from screens.text.words import languages, words_in
from screens.ui.page import Page, Zone
from screens.ui.thumb_reach import Reach, thumb_reach
from tests.screens.terminal.test_painting import random_frames


@settings(max_examples=25)
@given(st.integers())
def test_updates_add_up_to_the_frame_and_start_afresh_when_it_is_forgotten(seed):
    rng = random.Random(seed)
    painter = BrowserPainter()
    for frame in random_frames(rng, 40, 10):
        if rng.random() < 0.2:
            painter.forget()
        update = json.loads(painter.paint(frame) or "{}")
        if "size" in update:
            columns, rows = update["size"]
            shown = Canvas(columns, [blank_row(columns)] * rows)
        for x, y, text, styles in update.get("cells", ()):
            shown.stamp(x, y, (text, base64.b64decode(styles)))
        assert shown.rows == frame.rows
        assert painter.paint(frame) == b""


def test_the_plain_layout_keeps_every_letter_and_has_no_lines_to_read_out():
    assert kind_named("browser-plain").charset.spell("Żółw ─█│") == "Żółw -#|"


@pytest.mark.parametrize("code", languages())
def test_each_text_for_fingers_stands_in_for_one_that_exists(code):
    words = words_in(code)
    assert [key for key in words.table("tapped") if not words.has(key)] == []


def test_a_thumb_reaches_across_its_share_of_a_row_and_over_the_notes_beside_an_icon():
    page = Page(kind_named("browser-touch"), 40, 20)
    page.hotkey(1, 0, "c", "Computer")
    page.hotkey(20, 0, "n", "New")
    page.hotkey(6, 1, "f", "Flut")
    page.put(1, 2, "██   Your turn")
    page.put(1, 3, "The club")
    page.zones.append(Zone(2, 4, 30, 9, "b"))
    reaches = [thumb_reach(page, zone) for zone in page.zones]
    assert reaches == [Reach(0, 20, 1), Reach(20, 20, 1), Reach(0, 40, 2), Reach(2, 30, 9)]
