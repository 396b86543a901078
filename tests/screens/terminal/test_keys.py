import pytest
from hypothesis import given
from hypothesis import strategies as st

from screens.terminal.decoder import LONGEST_PASTE
from screens.terminal.events import Click, CursorReport, FontReport, Key, MakerReport, Paste
from screens.terminal.kinds import KINDS

KNOWN = {
    b"\x1b[=67;84;101;114;109;1;332c": [MakerReport(is_like_syncterm=True)],
    b"\x1b[?1;2c": [MakerReport(is_like_syncterm=False)],
    b"\x1b[=1;46;99;37;0;0;0n": [FontReport(37)],
    b"\x1bOq": ["1"],
    b"\x1bOy": ["9"],
    b"\x1bOm": ["-"],
    b"\x1b[q": [],
    b"\x1b[A": ["up"],
    b"\x1bOB": ["down"],
    b"\x1b[K": ["end"],
    b"\x1b[V": ["page up"],
    b"\x1b[U": ["page down"],
    b"\x1b[6~": ["page down"],
    b"\x1bOM": ["enter"],
    b"\x1b[<0;13;6M": [Click(12, 5)],
    b"\x1b[<65;1;1M": ["down"],
    b"\x1b[M -&": [Click(12, 5)],
    b"\x1b[24;80R": [CursorReport(24, 80)],
    b"\x1b[200~\x1b[201~": [Paste("")],
    b"\x1b[200~r\r\ny\tc3\x03\x1b[A\r\x1b[201~": [Paste("r\ny c3\n")],
    b"q": ["q"],
    b"\x08": ["backspace"],
    b"\x7f": ["backspace"],
    **{
        b"a" + enter + b"b": ["a", "enter", "b"]
        for enter in (b"\r", b"\n", b"\r\n", b"\r\0", b"\r\0\n", b"\n\r")
    },
}
UNKNOWN = [
    *(
        b"\x1b[@",
        b"\x1b[11~",
        b"\x1bOP",
        b"\x1b[[A",
        b"\x1b[1;5C",
        b"\x1b[2$",
        b"\x1b[<0;13;6m",
        b"\x1b[M#-&",
    ),
    *(b"\x1b[?1;2$y", b"\x1b]0;quit\x07", b"\x1bP1$r0m\x1b\\"),
    b"\x1b[" + b"9;" * 200 + b"q",
    b"\x1b[201~",
]


def named(events):
    return [event.name if isinstance(event, Key) else event for event in events]


@given(
    st.sampled_from(["ansi", "utf8", "amiga", "plain"]),
    st.lists(st.sampled_from([*KNOWN, *UNKNOWN])),
    st.data(),
)
def test_sequences_split_and_delayed_anywhere_decode_the_same(kind, parts, data):
    stream, decoder, events = b"".join(parts), KINDS[kind].decoder(), []
    while stream:
        cut = data.draw(st.integers(1, 5))
        events += decoder.feed(stream[:cut], after_pause=data.draw(st.booleans()))
        stream = stream[cut:]
    assert named(events) == [event for part in parts for event in KNOWN.get(part, [])]


@given(st.sampled_from(list(KINDS)), st.binary(), st.integers(0, 20))
def test_junk_never_types_a_control_code_and_enter_gets_through_after_it(kind, junk, cut):
    whole, split = KINDS[kind].decoder(), KINDS[kind].decoder()
    events = whole.feed(junk)
    assert events == split.feed(junk[:cut]) + split.feed(junk[cut:])
    assert all(event.isprintable() for event in named(events) if isinstance(event, str))
    assert Key("enter") in whole.feed(b"\r" * 5)


def test_escape_is_a_key_only_after_a_wait():
    decoder = KINDS["ansi"].decoder()
    assert decoder.feed(b"\x1b") == [] and decoder.undecided
    assert decoder.lapse() == [Key("escape")] and not decoder.undecided
    assert decoder.feed(b"\x1bq") == []
    assert decoder.feed(b"\x1b") + decoder.feed(b"f", after_pause=True) == [Key("escape"), Key("f")]


@pytest.mark.parametrize(
    ("kind", "data", "keys"),
    [
        ("utf8", "ł".encode() + b"\xc5x\xc2\x9b", ["ł", "x"]),
        ("ansi", b"\x81", ["ü"]),
        ("amiga", b"\xfc\x9bA", ["ü", "up"]),
        (
            "petscii",
            b"\x41\xc1\x91\x11\x9d\x1d\x14\r",
            ["a", "A", "up", "down", "left", "right", "backspace", "enter"],
        ),
        ("atascii", b"a\x1c\x1d\x1e\x1f\x7e\x9b", ["a", "up", "down", "left", "right", "backspace", "enter"]),
    ],
)
def test_each_terminal_has_its_own_keys(kind, data, keys):
    decoder = KINDS[kind].decoder()
    assert named(event for byte in data for event in decoder.feed(bytes((byte,)))) == keys


def test_a_paste_is_bounded_and_ends_with_silence_if_its_mark_is_lost():
    decoder = KINDS["utf8"].decoder()
    assert decoder.feed(b"\x1b[200~" + "ł".encode() * 3 * LONGEST_PASTE) == []
    assert decoder.lapse() == [Paste("ł" * LONGEST_PASTE)]
    assert decoder.feed(b"q") == [Key("q")]
