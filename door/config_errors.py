"""Finds the key that makes a parsed config invalid, and says how to fix it.

No message quotes a value, since it may be a secret.
"""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, get_args

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import fields

_TOML_TYPES: dict[type, type] = {
    inspect.IntType: int,
    inspect.FloatType: float,
    inspect.StrType: str,
    inspect.BoolType: bool,
    inspect.VarTupleType: list,
    inspect.StructType: dict,
}
_WORDS_FOR_TYPES = {
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "a [section]",
}


def explain(written: dict[str, Any], config: type[Struct]) -> str:
    """The first fault in what the TOML parser has read, which must have one."""
    return next(_table_faults(written, config, "", _homes(config)))


def _table_faults(
    written: dict[str, Any], table: type[Struct], section: str, homes: dict[str, str]
) -> Iterator[str]:
    known = {field.name: field for field in fields(table)}
    for key, value in written.items():
        if key not in known:
            yield _unknown_key(key, section, list(known), homes.get(key))
            continue
        field = known[key]
        place = _joined(section, key)
        for fault in _value_faults(value, field.type, place, homes):
            if field.default is msgspec.NODEFAULT or isinstance(value, list):
                yield fault
            else:
                yield f"{fault}; the default is {key} = {msgspec.json.encode(field.default).decode()}"
    for key, field in known.items():
        if field.required and key not in written:
            yield f"{section}: each entry needs a {key}"


def _value_faults(value: Any, wanted: Any, place: str, homes: dict[str, str]) -> Iterator[str]:
    info = inspect.type_info(wanted)
    if isinstance(info, inspect.StructType) and isinstance(value, dict):
        yield from _table_faults(value, wanted, place, homes)
    elif isinstance(info, inspect.VarTupleType) and isinstance(value, list):
        for index, entry in enumerate(value):
            yield from _value_faults(entry, get_args(wanted)[0], f"{place}[{index}]", homes)
    elif not _fits(value, wanted):
        yield f"{place}: {_mismatch(value, info)}"


def _fits(value: Any, wanted: Any) -> bool:
    try:
        msgspec.convert(value, wanted)
    except msgspec.ValidationError:
        return False
    return True


def _mismatch(value: Any, info: inspect.Type) -> str:
    wanted = _TOML_TYPES[type(info)]
    expected = f"expected {_WORDS_FOR_TYPES[wanted]}"
    if isinstance(info, inspect.IntType | inspect.FloatType) and type(value) in (int, wanted):
        return f"{expected} {_bounds(info)}"
    return f"{expected}, got {_WORDS_FOR_TYPES.get(type(value), 'a date or time')}"


def _bounds(info: inspect.IntType | inspect.FloatType) -> str:
    signs = {">": info.gt, ">=": info.ge, "<": info.lt, "<=": info.le}
    return " and ".join(f"{sign} {bound}" for sign, bound in signs.items() if bound is not None)


def _unknown_key(key: str, section: str, keys_here: list[str], home: str | None) -> str:
    complaint = f"unknown key {key!a}"
    if section:
        complaint += f" in [{section}]"
    in_a_list = section.endswith("]")
    if home is not None and not in_a_list:
        place = f"under [{home}]" if home else "above the first [section]"
        return f"{complaint}; move it {place}"
    similar = get_close_matches(key.lower(), keys_here, 1)
    if similar:
        return f"{complaint}; did you mean {similar[0]}?"
    return f"{complaint}; remove it, or use one of {', '.join(keys_here)}"


def _homes(table: type[Struct], section: str = "") -> dict[str, str]:
    """For each key, the first section that has it."""
    homes: dict[str, str] = {}
    for field in fields(table):
        homes.setdefault(field.name, section)
        if isinstance(inspect.type_info(field.type), inspect.StructType):
            homes = _homes(field.type, _joined(section, field.name)) | homes
    return homes


def _joined(section: str, key: str) -> str:
    return f"{section}.{key}" if section else key
