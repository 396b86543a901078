"""Makes text safe for a BBS to show. Hosts obey codes in the files that they display.

    Synchronet  `@NAME@`, `@IFSEC=` up to any later `@`, Ctrl-A; if asked, `@X0F`, `|07`, `|r` and Ctrl-C;
                until 2020 it also turned a backquote or a middle dot before `[` into Esc
    Mystic      a bar and two characters
    ENiGMA      `%` and two capitals; in messages, the colour codes above
    WWIV        a bar before a digit or one of `#@{[`; Ctrl-C and Ctrl-O

A code can form at any step of drawing: a fullwidth sign is spelled in ASCII, or a name's `@` meets that of
a tag. So this works on finished output, and replaces one character with one, which keeps columns aligned.
The rules say what may stay, so they also cover codes that a later version of a host adds to these families.
"""

import re

_COLOUR = re.compile(r"(\x1b\[[0-9;]{0,32}m)")
# Everything but a line end. In CP437 the no-break space is 0xFF, which starts a telnet command.
_CONTROL = re.compile(r"(?!\r?\n)[\0-\x1f\x7f-\xa0]")
# A bar may stay before a blank, as in a frame. But `!|` starts a command of RIP terminals.
_BAR = re.compile(r"\|(?![ \r\n])|(?<=[!|])\|")
# An @ may stay as in `name@tag`: before a small letter or a digit, and as the last @ of its word.
_AT = re.compile(r"@(?![a-z0-9][^@ \r\n]*(?:[ \r\n]|\Z))")
_BRACKET_AFTER_MOCK_ESCAPE = re.compile(r"(?<=[`·])\[")
_PERCENT_CODE = re.compile(r"%[A-Z]{2}")


def defuse(text: str) -> str:
    """Keeps colours and line ends, but looks through the colours, since a host may strip them."""
    pieces = _COLOUR.split(text)  # text, colour, text, ...
    safe = _defuse_plain("".join(pieces[::2]))
    start = 0
    for index in range(0, len(pieces), 2):
        end = start + len(pieces[index])
        pieces[index] = safe[start:end]
        start = end
    return "".join(pieces)


def defuse_file(content: bytes) -> bytes:
    """For a file in CP437 or ASCII, whoever drew it."""
    return defuse(content.decode("cp437")).encode("cp437")


def _defuse_plain(text: str) -> str:
    text = _CONTROL.sub("?", text)
    text = _BAR.sub("!", text)
    text = _AT.sub("&", text)
    text = _BRACKET_AFTER_MOCK_ESCAPE.sub("(", text)
    return _PERCENT_CODE.sub(lambda code: code[0].lower(), text)
