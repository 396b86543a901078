import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from screens.flut.drawing.sprites import seat_chip
from screens.terminal import charsets
from screens.terminal.ansifile import parse_art
from screens.terminal.canvas import Canvas, Frame, blank_row, joined, run
from screens.terminal.kinds import KINDS
from screens.text.original_help import parse_original_help
from screens.ui.art import pieces
from tests.support.emulators import EMULATORS

COLOURS = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]


def random_frames(rng, width, height):
    canvas = Canvas(width)
    for _ in range(6):
        if not canvas.rows or rng.random() < 0.2:
            canvas.rows = [blank_row(width)] * height
        for _ in range(rng.choice((1, 3, 30))):
            text = "".join(rng.choices("ab  Z", k=rng.randint(1, 12))) if rng.random() < 0.7 else " " * width
            canvas.stamp(
                rng.randrange(width),
                rng.randrange(height - 1),
                run(text, rng.choice((7, 7, rng.randrange(128)))),
            )
        yield Frame(list(canvas.rows), (rng.randrange(width - 1), rng.randrange(height)), rng.random() < 0.5)


@pytest.mark.parametrize("name", ["ansi", "utf8", "amiga", "petscii", "atascii"])
@settings(max_examples=25)
@given(st.integers())
def test_differences_add_up_to_the_frame(name, seed):
    kind, terminal = KINDS[name], EMULATORS[name]((40, 10))
    painter = kind.painter(kind.charset)
    for frame in random_frames(random.Random(seed), *kind.usable_size((40, 10), (80, 25))):
        terminal.feed(painter.paint(frame))
        assert painter.paint(frame) == b""
        assert [line.rstrip() for line in terminal.lines] == [text.rstrip() for text, _ in frame.rows]
        cells = [
            (x, y, text[x], look)
            for y, (text, looks) in enumerate(frame.rows)
            for x, look in enumerate(looks)
        ]
        if not kind.takes_escapes:
            assert terminal.inverse == {(x, y) for x, y, _, look in cells if look >> 4}
            continue
        for x, y, character, look in cells:
            shown = terminal.screen.buffer[y][x]
            assert shown.bg.replace("default", "black") == COLOURS[look >> 4]
            if character != " " and name == "ansi":
                assert (shown.fg.replace("default", "white"), shown.bold) == (
                    COLOURS[look & 7],
                    bool(look & 8),
                )


def test_seat_letters_stand_out_in_the_amigas_eight_colours():
    terminal, kind = EMULATORS["amiga"](), KINDS["amiga"]
    chips = joined([run("A", seat_chip(seat)) for seat in range(1, 7)])
    terminal.feed(kind.painter(kind.charset).as_art([chips]))
    inks = [terminal.screen.buffer[0][x].fg.replace("default", "white") for x in range(6)]
    assert inks == ["black", "white", "black", "white", "black", "white"]


@pytest.mark.parametrize(
    ("charset", "spelled"),
    [
        (charsets.UNICODE, "Łódź Kübel Ведро Shui"),
        (charsets.CP437, "Lódz Kübel Vedro Shui"),
        (charsets.ASCII, "Lodz Kuebel Vedro Shui"),
        (charsets.PETSCII, "Lodz Kuebel Vedro Shui"),
    ],
)
def test_missing_letters_fall_back_readably(charset, spelled):
    assert charset.spell("Łódź Kübel Ведро 水") == spelled


@given(st.sampled_from(list(KINDS)), st.text())
def test_any_text_becomes_characters_that_the_terminal_has(name, text):
    charset = KINDS[name].charset
    spelled = charset.spell(text)
    assert all(map(charset.has, spelled)) and spelled.isprintable() and charset.spell(spelled) == spelled


def strings_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "".join(map(strings_in, value))
    return value if isinstance(value, str) else ""


def test_every_bucket_uses_only_its_terminals_characters():
    for name, kind in KINDS.items():
        glyphs = strings_in(pieces("buckets")["bucket"]["ansi"] | pieces("buckets")["bucket"][kind.shapes])
        assert [glyph for glyph in glyphs if not kind.charset.has(glyph)] == [], name


def sauce(width, comments=0):
    record = (
        b"SAUCE00Secret title".ljust(94)
        + b"\1\1"
        + width.to_bytes(2, "little")
        + bytes(6)
        + bytes((comments,))
    )
    return b"COMNT" * bool(comments) + b"c" * 64 * comments + record.ljust(128, b"\0")


@pytest.mark.parametrize("ending", [b"", b"\x1a", b"\x1a" + sauce(80), sauce(80), sauce(80, comments=2)])
@pytest.mark.parametrize("line_end", [b"", b"\r\n", b"\n"])
def test_art_of_exactly_80_columns_reads_with_or_without_sauce_and_line_ends(ending, line_end):
    rows = parse_art(b"\x1b[2J\x1b[1;31m" + b"\xdb" * 80 + line_end + b"\x1b[0;44m\x1b[2Cx" + ending)
    assert [text.rstrip() for text, _ in rows] == ["█" * 80, "  x"]
    assert (rows[0][1][79], rows[1][1][2]) == (9, 0x47)


@given(
    st.lists(
        st.one_of(
            st.binary(max_size=4), st.sampled_from([b"\x1b[", b"9999;", b"H", b"C", b"m", b"\n", sauce(0)])
        )
    )
)
def test_any_art_file_gives_bounded_rows_without_control_codes(parts):
    rows = parse_art(b"".join(parts))
    assert len(rows) <= 1000 and all(
        text.isprintable() and len(text) == len(looks) <= 250 for text, looks in rows
    )


@pytest.mark.parametrize("mark", [b"", b"\x11", b"\x19"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_an_original_help_file_loses_its_codes(mark, line_end):
    text = b"^A1^H   \nOne:  \n\nHigh tide\n>>RETURN<<   ^D^G0\n^H\nTwo\n^C^G0\n^H\n  Three\n^C^G0\n"
    pages = parse_original_help(text.replace(b"^", mark).replace(b"\n", line_end))
    assert pages == [["One:", "", "High tide"], ["Two"], ["  Three"]]
