"""Reads the `flut.help` that came with the Amiga game, for a sysop who has it."""

import re

from engine.text import decode

# CNet's codes, with or without the control character that once began each: A1 no abort,
# H clear the screen, C or D a colour, G0 wait for a key.
_PAGE_END = re.compile(r"[CD]?G0[ ]*$", re.MULTILINE)
_PAGE_START = re.compile(r"\A\s*(A1)?H[ ]*$", re.MULTILINE)
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[@-~]")


def parse_original_help(data: bytes) -> list[list[str]]:
    """Its pages, each a list of lines. The `>>RETURN<<` prompt is left to the pager."""
    text = _ESCAPE_SEQUENCE.sub("", decode(data, "latin-1")).expandtabs()
    text = "".join(character for character in text if character.isprintable() or character == "\n")
    pages = []
    for page in _PAGE_END.split(text):
        lines = _PAGE_START.sub("", page).replace(">>RETURN<<", "").split("\n")
        body = "\n".join(line.rstrip() for line in lines).strip("\n")
        if body:
            pages.append(body.split("\n"))
    return pages
