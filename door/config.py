"""The sysop's `config.toml`: its keys, and errors that name the fix."""

import ipaddress
import os
import re
import tomllib
from collections.abc import Iterator
from datetime import tzinfo
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from engine.errors import BadInput
from engine.limits import Limits
from engine.names import DOOR_REALM, TELNET_REALM
from engine.store.system import read_input
from engine.text import decode
from screens.text.words import languages

FILE_NAME = "config.toml"
_MAX_BYTES = 262_144
_LONGEST_BOARD_NAME = 30  # so that it fits 40 columns with a word or two
_SHORTEST_SECRET = 12
_LONGEST_TAG = 8
TAG_RULE = f"1-{_LONGEST_TAG} letters or digits, unique, and not net or bbs"
_Port = Annotated[int, Meta(ge=0, le=65535)]


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Art(_Table, frozen=True):
    title: str = ""
    goodbye: str = ""
    flut_help: str = ""


class TerminalPorts(_Table, frozen=True):
    """A key for each kind of terminal. Named here, so that a linked door need not load the kinds."""

    ansi: _Port = 0
    utf8: _Port = 0
    amiga: _Port = 0
    plain: _Port = 0
    petscii: _Port = 0
    atascii: _Port = 0


class Telnet(_Table, frozen=True):
    host: str = "127.0.0.1"
    port: _Port = 2323
    tls_port: _Port = 0
    tls_certificate: str = ""
    tls_key: str = ""
    terminal_ports: TerminalPorts = field(default_factory=TerminalPorts)

    @property
    def has_certificate(self) -> bool:
        return bool(self.tls_certificate and self.tls_key)


class Web(_Table, frozen=True):
    port: _Port = 0
    url: str = ""


class RLoginHost(_Table, frozen=True):
    tag: str
    secret: str


class RLogin(_Table, frozen=True):
    port: _Port = 0
    hosts: tuple[RLoginHost, ...] = ()


class Ssh(_Table, frozen=True):
    port: _Port = 0


class Link(_Table, frozen=True):
    port: _Port = 0


class Config(_Table, frozen=True):
    """Once loaded, `data` is never empty and every path is absolute."""

    name: str = ""
    data: str = ""
    boards: str = ""
    timezone: str = ""
    language: str = ""
    editor: bool = True
    monthly_tournament: bool = False
    sysop_level: Annotated[int, Meta(ge=0, le=65535)] = 0
    proxies: tuple[str, ...] = ()
    art: Art = field(default_factory=Art)
    telnet: Telnet = field(default_factory=Telnet)
    web: Web = field(default_factory=Web)
    ssh: Ssh = field(default_factory=Ssh)
    rlogin: RLogin = field(default_factory=RLogin)
    link: Link = field(default_factory=Link)
    limits: Limits = field(default_factory=Limits)

    @property
    def own_language(self) -> str:
        """Where no BBS has a say."""
        return self.language_at(None)

    def language_at(self, of_the_bbs: str | None) -> str:
        """For a caller who has not chosen one."""
        if self.language:
            return self.language
        return of_the_bbs if of_the_bbs and of_the_bbs in languages() else "en"

    def zone(self) -> tzinfo | None:
        if not self.timezone:
            return None
        from zoneinfo import ZoneInfo  # slow to load

        return ZoneInfo(self.timezone)


def find_config(named: Path | None, started_by_bbs: bool = False) -> Path | None:
    if named:
        return named.absolute()
    if started_by_bbs:  # from any folder, so a config.toml there is someone else's
        return None
    if os.path.exists(FILE_NAME):
        return Path(FILE_NAME).absolute()
    return None


def load_config(path: Path | None, data: Path | None = None) -> Config:
    """`data`, from the command line, outranks the file's."""
    config = _read(path) if path else Config()
    if data:
        return replace(config, data=str(data.absolute()))
    if config.data:
        return config
    from platformdirs import user_data_dir  # slow to load

    return replace(config, data=user_data_dir("flutdoor", appauthor=False))


def is_tag(tag: str) -> bool:
    """Whether another board may be called so."""
    is_well_formed = tag.isascii() and tag.isalnum() and len(tag) <= _LONGEST_TAG
    return is_well_formed and tag.lower() not in (TELNET_REALM, DOOR_REALM)


def _read(path: Path) -> Config:
    text = decode(read_input(path, _MAX_BYTES)).replace("\xa0", " ")  # as pasted from a web page
    try:
        config = _convert(_parse_toml(text))
        config = replace(config, language=config.language.lower())
        _check(config)
        return _with_absolute_paths(config, path.absolute().parent)
    except BadInput as fault:
        raise BadInput(f"{path}: {fault}") from None


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # more than TOMLDecodeError: endless digits or brackets
        fix = "put text in quotes, and write a path's \\ as /"
        raise BadInput(f"not valid TOML: {error}; each line is key = value; {fix}") from None


def _convert(written: dict[str, Any]) -> Config:
    try:
        return msgspec.convert(written, Config)
    except msgspec.ValidationError:
        from door.config_errors import explain  # a good config needs none of it

        raise BadInput(explain(written, Config)) from None


def _with_absolute_paths(config: Config, folder: Path) -> Config:
    art = Art(**{key: _absolute(f"art.{key}", name, folder) for key, name in asdict(config.art).items()})
    telnet = replace(
        config.telnet,
        tls_certificate=_absolute("telnet.tls_certificate", config.telnet.tls_certificate, folder),
        tls_key=_absolute("telnet.tls_key", config.telnet.tls_key, folder),
    )
    data = _absolute("data", config.data, folder)
    boards = _absolute("boards", config.boards, folder)
    return replace(config, data=data, boards=boards, art=art, telnet=telnet)


def _absolute(key: str, name: str, folder: Path) -> str:
    if not name:
        return ""
    if any(character < " " for character in name):  # as TOML makes of "D:\bbs\title.ans"
        raise BadInput(f"{key}: {name!a} holds a control character; write a path's \\ as /")
    try:
        os.fsencode(name)
        return str(folder / Path(name).expanduser())
    except UnicodeError:
        raise BadInput(f"{key}: this locale cannot spell {name!a}; set LC_ALL=C.UTF-8") from None
    except RuntimeError:
        raise BadInput(f"{key}: there is no home folder for {name!a}; write the path in full") from None


def _check(config: Config) -> None:
    """What the types alone cannot catch."""
    _check_name(config.name)
    _check_language(config.language)
    _check_timezone(config)
    _check_telnet(config.telnet)
    _check_ports(config)
    _check_rlogin(config.rlogin)
    _check_url(config.web.url)
    _check_addresses("proxies", config.proxies)
    if config.limits.exempt_addresses != Limits().exempt_addresses:  # which spares a door loading `ipaddress`
        _check_addresses("limits.exempt_addresses", config.limits.exempt_addresses)


def _check_name(name: str) -> None:
    if len(name) > _LONGEST_BOARD_NAME or not name.isprintable():
        raise BadInput(f"name: {name[:40]!a} must be one line of at most {_LONGEST_BOARD_NAME} characters")


def _check_language(language: str) -> None:
    if language and language not in languages():
        raise BadInput(f"language: there is no {language!a}; use one of {', '.join(languages())}")


def _check_timezone(config: Config) -> None:
    try:
        config.zone()
    except (KeyError, ValueError, OSError):
        from zoneinfo import available_timezones

        if not available_timezones():
            fix = "run apt install tzdata, or pip install tzdata"
            raise BadInput(f"timezone: this system has no time zone data; {fix}") from None
        fix = 'use a name such as "Europe/Warsaw" or "UTC"'
        raise BadInput(f"timezone: there is no {config.timezone!a}; {fix}") from None


def _check_telnet(telnet: Telnet) -> None:
    if not telnet.host.isprintable():
        raise BadInput(f'telnet.host: {telnet.host!a} is not like "127.0.0.1" or "0.0.0.0"')
    if telnet.tls_port and not telnet.has_certificate:
        raise BadInput("telnet.tls_port: also set tls_certificate and tls_key, or set it to 0")


def _check_ports(config: Config) -> None:
    ports = [port for port in _ports_in(config) if port]
    for port in ports:
        if ports.count(port) > 1:
            raise BadInput(f"port {port} is given twice; each way in needs its own")


def _ports_in(table: _Table) -> Iterator[int]:
    for key, value in asdict(table).items():
        if isinstance(value, _Table):
            yield from _ports_in(value)
        elif type(table).__annotations__[key] is _Port:
            yield value


def _check_rlogin(rlogin: RLogin) -> None:
    if rlogin.port and not rlogin.hosts:
        example = '[{ tag = "north", secret = "..." }]'
        raise BadInput(f"rlogin.hosts: add a host, as in {example}, or set rlogin.port to 0")
    tags = set()
    secrets = set()
    for host in rlogin.hosts:
        if not is_tag(host.tag) or host.tag.lower() in tags:
            raise BadInput(f"rlogin.hosts: tag {host.tag!a} must be {TAG_RULE}")
        if len(host.secret) < _SHORTEST_SECRET or host.secret in secrets:
            rule = f"a secret of its own, of {_SHORTEST_SECRET} characters or more"
            raise BadInput(f"rlogin.hosts: give {host.tag} {rule}")
        tags.add(host.tag.lower())
        secrets.add(host.secret)


def _check_url(url: str) -> None:
    if url and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w.~%/-]*)?", url, re.ASCII):
        raise BadInput(f'web.url: {url!a} is not like "https://bbs.example.org/"')


def _check_addresses(key: str, addresses: tuple[str, ...]) -> None:
    for address in addresses:
        try:
            ipaddress.ip_network(address, strict=False)
        except ValueError:
            examples = '"192.0.2.7" or "192.0.2.0/24"'
            raise BadInput(f"{key}: {address!a} is not like {examples}") from None
