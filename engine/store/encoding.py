"""Between documents and their bytes. Every file is stamped with its format, and an older one is upgraded."""

import codecs

import msgspec

from engine.store.errors import Damaged, TooNew
from engine.store.registry import D, DocumentKind

_UNREADABLE = (ValueError, msgspec.DecodeError, RecursionError)


class _Stamp(msgspec.Struct):
    format: int


def version_of(data: bytes, path: str) -> int:
    try:
        return msgspec.json.decode(_without_bom(data), type=_Stamp).format
    except _UNREADABLE as error:
        raise Damaged(path, f"damaged ({error})") from None


def decode(kind: DocumentKind[D], data: bytes, path: str) -> D:
    version = version_of(data, path)
    if version > kind.version:
        raise TooNew(path, f"written by a newer flutdoor (format {version}); upgrade this one")
    try:
        current = _upgraded(kind, _without_bom(data), version)
        document = msgspec.json.decode(current, type=kind.type)
        document.check()
    except KeyError as error:
        raise Damaged(path, f"damaged (it lacks {error})") from None
    except _UNREADABLE as error:
        raise Damaged(path, f"damaged ({error})") from None
    return document


def encode(kind: DocumentKind[D], document: D) -> bytes:
    """One top-level key a line, for a sysop who has to mend the file."""
    lines = [b' "format": %d' % kind.version]
    for key in document.__struct_fields__:
        value = msgspec.json.encode(getattr(document, key))
        lines.append(b' "%b": %b' % (key.encode(), value))
    return b"{\n%b\n}\n" % b",\n".join(lines)


def _upgraded(kind: DocumentKind[D], data: bytes, version: int) -> bytes:
    steps = [step for old_version, step in sorted(kind.steps.items()) if old_version >= version]
    if not steps:
        return data
    fields = msgspec.json.decode(data)
    for step in steps:
        step(fields)
    return msgspec.json.encode(fields)


def _without_bom(data: bytes) -> bytes:
    return data.removeprefix(codecs.BOM_UTF8)  # a sysop's editor may have added one
