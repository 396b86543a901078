"""What scanners and broken clients send, a megabyte at a time."""

import random

# Unasked, the telnet answers of an 80x24 CP437 terminal.
NAMED_TERMINAL = b"\xff\xfb\x18\xff\xfa\x18\0ansi-bbs\xff\xf0\xff\xfb\x1f\xff\xfa\x1f\0\x50\0\x18\xff\xf0"
JUNK = {
    "random": random.Random(1).randbytes(2**20),
    "one long line": b"x" * 2**20,
    "unfinished subnegotiation": b"\xff\xfa\x18" + b"x" * 2**20,
    "negotiation": b"\xff\xfd\x05\xff\xfb\x56" * 2**17,
    "escapes": b"\x1b[" + b"1;" * 2**19,
    "window sizes": b"".join(b"\xff\xfa\x1f\0%c\0\x30\xff\xf0" % (n % 200) for n in range(2**17)),
}
