"""Turns msgspec's complaint about a config into the key at fault and its fix."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

import msgspec

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a [section]",
}


def explain(error: msgspec.ValidationError, defaults: msgspec.Struct) -> str:
    complaint, _, place = str(error).partition(" - at `$.")
    place, keys = place.rstrip("`"), dict(_keys(defaults))
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", complaint, re.DOTALL):
        return _unknown_key(place, unknown[1], list(keys))
    complaint = re.sub(r"`(\w+)`", lambda word: _KINDS.get(word[1], word[1]), complaint)
    complaint = complaint.replace("Object missing required field", "each host needs a").replace(
        "Expected", "expected"
    )
    default = keys.get(place)
    if default is None or isinstance(default, msgspec.Struct):
        return f"{place}: {complaint}"
    example = f"{place.rpartition('.')[2]} = {msgspec.json.encode(default).decode()}"
    return f"{place}: {complaint}; the default is {example}"


def _unknown_key(section: str, name: str, keys: list[str]) -> str:
    said = f"unknown key {name!a}" + (f" in [{section}]" if section else "")
    if "[" in section:
        return f"{said}; a host has a tag and a secret"
    here = [key.rpartition(".")[2] for key in keys if key.rpartition(".")[0] == section]
    for key in keys:
        home, _, own = key.rpartition(".")
        if own == name:
            return f"{said}; move it " + (f"under [{home}]" if home else "above the first [section]")
    if close := get_close_matches(name.lower(), here, 1):
        return f"{said}; did you mean {close[0]}?"
    return f"{said}; remove it, or use one of {', '.join(here)}"


def _keys(table: msgspec.Struct, prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in msgspec.structs.asdict(table).items():
        yield prefix + name, value
        if isinstance(value, msgspec.Struct):
            yield from _keys(value, f"{prefix}{name}.")
