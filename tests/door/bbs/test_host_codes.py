import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from door.bbs.host_codes import defuse, defuse_file
from tests.support.host_parsers import COLOUR, codes_in

RED = "\x1b[1;31m"
SCRAPS = [
    *"@@@|||%% \r\n\x01\x03\x0f\x18\x1a\x1b\x7f\xff\xb3\xfa#{[$!~`0Xa",
    *("\r\n", RED, "\x1b[6n", "HANGUP", "IFSEC=", "CL", "0F", "net", "UN", "X0F"),
]


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("@HANGUP@", "&HANGUP&"),
        ("@hangup@net", "&hangup@net"),
        ("@X0F @0F@ @~key@", "&X0F &0F& &~key&"),
        ("@IFSEC=SYSOP \r\nDrip@net", "&IFSEC=SYSOP \r\nDrip@net"),
        ("Drip@net,Drop@net", "Drip&net,Drop@net"),
        (f"Drip@net{RED}Drop@net", f"Drip&net{RED}Drop@net"),
        ("|CL |07 |#1 |@N |[2J ||", "!CL !07 !#1 !&N ![2J !!"),
        ("`[2J !| ", "`(2J !! "),
        (f"|{RED}CL %U{RED}N", f"!{RED}CL %u{RED}n"),
        ("|\rCL", "!?CL"),  # Synchronet's word wrap drops a lone CR
        ("\x01Z \x031 \x0f\x0fN \x1a", "?Z ?1 ??N ?"),
        ("\x1b[6n\x1b]0;x\x07", "?[6n?]0;x?"),
    ],
)
def test_a_code_becomes_text(text, safe):
    assert codes_in(text.encode())
    assert defuse(text) == safe
    assert codes_in(safe.encode()) == []


def test_ordinary_text_is_left_alone():
    text = f"| {RED}Drip@net beat Kübel@north, Drop@4bbs |\r\n│ 50% WON, 100%\n"
    assert defuse(text) == text
    assert defuse_file(text.encode("cp437")) == text.encode("cp437")


@settings(max_examples=400)
@given(st.lists(st.sampled_from(SCRAPS), max_size=12))
def test_no_host_finds_a_code_and_no_cell_moves(scraps):
    data = "".join(scraps).encode("latin-1")
    safe = defuse_file(data)
    assert codes_in(safe) == []
    assert len(safe) == len(data)
    assert [colour.span() for colour in COLOUR.finditer(safe)] == [
        colour.span() for colour in COLOUR.finditer(data)
    ]
    assert defuse_file(safe) == safe
