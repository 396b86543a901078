"""Builds the store and the screens' options from a config."""

from collections.abc import Callable
from pathlib import Path

from door.config import Config
from engine.errors import BadInput
from engine.store.store import DrawBulletins, Store
from engine.store.system import read_input
from screens.session.options import Options
from screens.terminal.ansifile import parse_art


def open_store(config: Config) -> Store:
    return Store(
        Path(config.data), config.limits, config.zone(), Path(config.boards) if config.boards else None
    )


def bulletin_artist(config: Config) -> DrawBulletins:
    def draw(store: Store) -> dict[str, bytes]:
        from door.bbs.bulletins import draw_bulletins  # most calls change no bulletin

        return draw_bulletins(store, config.language)

    return draw


def load_options(config: Config, report: Callable[[BadInput], None]) -> Options:
    """A file of the sysop's that cannot be used is reported, and ours stands in for it."""
    limit, art, flut_help = config.limits.art_file_kb * 1024, {}, None
    for key in ("title", "goodbye", "flut_help"):
        if not (path := getattr(config.art, key)):
            continue
        try:
            data = read_input(Path(path), limit)
            if key == "flut_help":
                from screens.text.original_help import parse_original_help

                usable = bool(flut_help := parse_original_help(data))
            else:
                art[key] = parse_art(data)
                usable = bool(art[key])
            if not usable:
                raise BadInput(f"{path}: there is nothing in it to show")
        except BadInput as fault:
            report(BadInput(f'{fault}; correct art.{key}, or set it to ""'))
    return Options(config.language, config.editor, art, flut_help)
