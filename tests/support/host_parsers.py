"""What each host would obey in a file that it shows, by the rules of its own parser.

Each function returns the codes that it finds. Where a host looks a name up in a table, any name counts.
"""

import re

COLOUR = re.compile(rb"\x1b\[[0-9;]*m")


def synchronet(data):
    """`putmsg.cpp` and `atcodes.cpp`, with the colour codes of other systems switched on."""
    found = re.findall(rb"[\0\x01\x03\x0c\x18\x1a]|\|[0-9]{2}|\|[A-Za-z]", data)
    found += re.findall(rb"[`\xfa]\[", data)  # Esc, until 2020
    for at in re.finditer(rb"@", data):
        rest = data[at.end() :]
        name, closed, _ = rest.partition(b"@")
        is_at_code = closed and not name[:1].isdigit() and not re.search(rb"[ \t\r\n]", name)
        is_condition = closed and name.startswith((b"IFSEC=", b"IFSEC:"))  # may span words and lines
        is_colour = re.match(rb"X[0-9A-F]{2}|[0-9A-F]{2}@", rest)
        if is_at_code or is_condition or is_colour:
            found.append(b"@" + name[:20])
    return found


def mystic(data):
    """`OutFile` and `ParseMCI` in `bbs_io.pas`."""
    return re.findall(rb"\x1a|\|[!$&0-9A-Z\[].", data, re.DOTALL)


def enigma(data):
    """`ansi_escape_parser.js` for art, and `color_codes.js` for text."""
    return re.findall(rb"%[A-Z]{2}|\|[A-Z0-9]{2}|\|\||@X[0-9A-F]{2}|@[0-9A-F]{2}@|[\x03\x11\x19\x1a]", data)


def wwiv(data):
    """`Output::outstr` in `output.cpp`, and `printfile.cpp`."""
    return re.findall(rb"\|[0-9@{\[#]|[\x03\x0f\x1a]", data)


def terminal(data):
    """A host passes the rest on, so only colours and line ends may be left."""
    rest = COLOUR.sub(b"", data).replace(b"\r\n", b"\n")
    return re.findall(rb"[\0-\x09\x0b-\x1f\x7f\xff]|!\|", rest)  # the last starts a RIP command


def codes_in(data):
    """Also with the colours taken out, as a host does for a caller without ANSI."""
    parsers = (synchronet, mystic, enigma, wwiv, terminal)
    forms = (data, COLOUR.sub(b"", data))
    return [(parser.__name__, code) for parser in parsers for form in forms for code in parser(form)]
