"""Builds the store and the screens' options from a config."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from door.config import Config
from engine.errors import BadInput
from engine.store import system
from engine.store.boards import USUAL_FOLDER
from engine.store.clock import ReadClocks
from engine.store.registry import MEMBERSHIP
from engine.store.store import DrawBulletins, Store
from screens.session.options import Options
from screens.terminal.ansifile import parse_picture

T = TypeVar("T")
OWN_BULLETINS = "local-"  # begins their names on a linked board, where the usual ones are the hub's


def open_store(config: Config, read_clocks: ReadClocks = system.read_clocks) -> Store:
    boards = Path(config.boards) if config.boards else None
    return Store(
        Path(config.data), config.limits, config.zone(), boards, read_clocks, config.monthly_tournament
    )


def boards_folder(config: Config) -> Path:
    """Where the sysop's own boards lie."""
    return Path(config.boards) if config.boards else Path(config.data, USUAL_FOLDER)


def bulletin_artist(config: Config) -> DrawBulletins:
    def draw(store: Store) -> dict[str, bytes]:
        from door.bbs.bulletins import draw_bulletins  # most calls change no bulletin

        start = OWN_BULLETINS if store.folder.exists(MEMBERSHIP) else ""
        files = draw_bulletins(store, config.own_language, config.name)
        return {start + name: content for name, content in files.items()}

    return draw


def load_options(config: Config, report: Callable[[BadInput], None]) -> Options:
    """A file of the sysop's that cannot be used is reported, and ours stands in for it."""

    def load(key: str, parse: Callable[[bytes], T]) -> T | None:
        path = getattr(config.art, key)
        if not path:
            return None
        try:
            content = parse(system.read_input(Path(path), config.limits.art_file_kb * 1024))
            if not content:
                raise BadInput(f"{path}: there is nothing in it to show")
        except BadInput as fault:
            report(BadInput(f'{fault}; correct art.{key}, or set it to ""'))
            return None
        return content

    pictures = {key: load(key, parse_picture) for key in ("title", "goodbye")}
    art = {key: picture for key, picture in pictures.items() if picture}
    flut_help = None
    if config.art.flut_help:
        from screens.text.original_help import parse_original_help  # few boards have that file

        flut_help = load("flut_help", parse_original_help)
    return Options(config.own_language, config.editor, art, flut_help, config.web.url, config.name)
