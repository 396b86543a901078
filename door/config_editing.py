"""Sets the paths in a config's text, and keeps its comments and every other setting."""

import json
import re
import tomllib

from engine.errors import BadInput

Key = tuple[str, str]  # a section, which is "" at the top, and a key in it


def with_paths(text: str, paths: dict[Key, str]) -> str:
    """A key that belongs at the top is added if it is missing. Raises `BadInput` if the text resists."""
    lines = []
    section = ""
    missing = {key: path for (its_section, key), path in paths.items() if not its_section}
    for line in text.replace("\xa0", " ").split("\n"):
        if heading := re.match(r"\s*\[+\s*([\w.]+)\s*\]", line):
            section = heading[1]
        elif setting := re.match(r"\s*([\w.]+)\s*=", line):
            name = setting[1]  # which may bring its own section, as in art.title
            own_section, _, key = f"{section}.{name}".lstrip(".").rpartition(".")
            if (own_section, key) in paths:
                line = _setting(name, paths[own_section, key])
                missing.pop(name, None)
        lines.append(line)
    added = [_setting(key, path) for key, path in missing.items()]
    changed = "\n".join([*added, *lines])
    _check(changed, paths)
    return changed


def _setting(name: str, path: str) -> str:
    return f"{name} = {json.dumps(path, ensure_ascii=False)}"  # TOML reads JSON's quoting


def _check(text: str, paths: dict[Key, str]) -> None:
    try:
        settings = tomllib.loads(text)
    except ValueError:
        raise BadInput("it cannot be read") from None
    for (section, key), path in paths.items():
        table = settings.get(section) if section else settings
        if not isinstance(table, dict) or table.get(key) != path:
            raise BadInput(f"it sets {key} in a way that cannot be rewritten")
