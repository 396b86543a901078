import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.ways.host_line import HostLine
from engine.limits import Limits
from screens.terminal.events import Key
from screens.terminal.kinds import ANSI

SIZE_113_BY_255 = b"\xff\xfa\x1f\0q\0\xff\xff\xff\xf0"


def typed(*packets):
    decoder = ANSI.decoder(HostLine(Limits()).may_type_utf8)
    events = [event for packet in packets for event in decoder.feed(packet)] + decoder.lapse()
    assert all(isinstance(event, Key) for event in events)
    return "".join(event.name for event in events)


@given(st.integers(0, 30))
def test_telnet_commands_are_no_keys_wherever_the_packets_end(cut):
    line = HostLine(Limits())
    data = b"a" + SIZE_113_BY_255 + b"\xff\xfd\x71b\xff\xf1x\xff\xf7c"
    assert line.unwrap(data[:cut]) + line.unwrap(data[cut:]) == b"abx\bc"
    assert line.size == (113, 255)


def test_a_0xff_from_a_host_that_is_not_telnet_swallows_no_key():
    assert HostLine(Limits()).unwrap(b"a\xffb") == b"ab"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, "utf-8") for text in ("żółw", "Grüße", "किरण", "水")),
        *((text, "cp437") for text in ("Grüße", "Fuß", "Maßübung", "ßä", "señor ½")),
    ],
)
def test_either_encoding_is_read_without_being_told(text, encoding):
    data = text.encode(encoding)
    assert typed(data) == text
    assert typed(*(bytes([byte]) for byte in data)) == text
