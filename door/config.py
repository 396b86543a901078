"""The sysop's `config.toml`: its keys, and errors that name the fix."""

import os
import re
import tomllib
from datetime import tzinfo
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from engine.errors import BadInput
from engine.limits import Limits
from engine.names import DOOR_REALM, TELNET_REALM
from engine.store.system import read_input
from engine.text import decode
from screens.text.words import languages

FILE_NAME = "config.toml"
_MAX_BYTES = 262_144
_SHORTEST_SECRET = 12
_Port = Annotated[int, Meta(ge=0, le=65535)]


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Art(_Table, frozen=True):
    title: str = ""
    goodbye: str = ""
    flut_help: str = ""


class TerminalPorts(_Table, frozen=True):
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


class RLoginHost(_Table, frozen=True):
    tag: str
    secret: str


class RLogin(_Table, frozen=True):
    port: _Port = 0
    hosts: tuple[RLoginHost, ...] = ()


class Config(_Table, frozen=True):
    """Once loaded, `data` is never empty and every path is absolute."""

    data: str = ""
    boards: str = ""
    timezone: str = ""
    language: str = "en"
    editor: bool = True
    art: Art = field(default_factory=Art)
    telnet: Telnet = field(default_factory=Telnet)
    rlogin: RLogin = field(default_factory=RLogin)
    limits: Limits = field(default_factory=Limits)

    def zone(self) -> tzinfo | None:
        if not self.timezone:
            return None
        from zoneinfo import ZoneInfo

        return ZoneInfo(self.timezone)


def find_config(named: Path | None, started_by_bbs: bool = False) -> Path | None:
    """A BBS starts us from any folder, so a config.toml there is someone else's."""
    if named or started_by_bbs or not os.path.exists(FILE_NAME):
        return named.absolute() if named else None
    return Path(FILE_NAME).absolute()


def load_config(path: Path | None, data: Path | None = None) -> Config:
    config = _parse(path) if path else Config()
    if data:
        return replace(config, data=str(data.absolute()))
    if config.data:
        return config
    from platformdirs import user_data_dir

    return replace(config, data=user_data_dir("flutdoor", appauthor=False))


def _parse(path: Path) -> Config:
    text = decode(read_input(path, _MAX_BYTES)).replace("\xa0", " ")  # as pasted from a web page

    try:
        config = msgspec.convert(tomllib.loads(text), Config)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        fix = "put text in quotes, and write a path's \\ as /"
        raise BadInput(f"{path}: not valid TOML: {error}; each line is key = value; {fix}") from None
    except msgspec.ValidationError as error:
        from door.config_errors import explain

        raise BadInput(f"{path}: {explain(error, Config())}") from None
    config = replace(config, language=config.language.lower())
    if fault := _fault(config):
        raise BadInput(f"{path}: {fault}")

    def placed(name: str) -> str:
        return str(path.absolute().parent / Path(name).expanduser()) if name else ""

    art, telnet = config.art, config.telnet
    return replace(
        config,
        data=placed(config.data),
        boards=placed(config.boards),
        art=Art(placed(art.title), placed(art.goodbye), placed(art.flut_help)),
        telnet=replace(
            telnet, tls_certificate=placed(telnet.tls_certificate), tls_key=placed(telnet.tls_key)
        ),
    )


def _fault(config: Config) -> str | None:
    """What the types alone cannot catch."""
    if config.language not in languages():
        return f"language: there is no {config.language!a}; use one of {', '.join(languages())}"
    try:
        config.zone()
    except (KeyError, ValueError, OSError):
        return f'timezone: there is no {config.timezone!a}; use a name such as "Europe/Warsaw" or "UTC"'
    if config.telnet.tls_port and not (config.telnet.tls_certificate and config.telnet.tls_key):
        return "telnet.tls_port: also set tls_certificate and tls_key, or set it to 0"
    ports = [config.telnet.port, config.telnet.tls_port, config.rlogin.port]
    ports += msgspec.structs.astuple(config.telnet.terminal_ports)
    if twice := [port for port in ports if port and ports.count(port) > 1]:
        return f"port {twice[0]} is given twice; each way in needs its own"
    return _rlogin_fault(config.rlogin) or _address_fault(config.limits)


def _rlogin_fault(rlogin: RLogin) -> str | None:
    if rlogin.port and not rlogin.hosts:
        return 'rlogin.hosts: add a host, as in [{ tag = "north", secret = "..." }], or set rlogin.port to 0'
    tags = [TELNET_REALM, DOOR_REALM, *(host.tag.lower() for host in rlogin.hosts)]
    for host in rlogin.hosts:
        if not re.fullmatch(r"[A-Za-z0-9]{1,8}", host.tag) or tags.count(host.tag.lower()) > 1:
            return f"rlogin.hosts: tag {host.tag!a} must be 1-8 letters or digits, unique, and not net or bbs"
        if len(host.secret) < _SHORTEST_SECRET or sum(host.secret == h.secret for h in rlogin.hosts) > 1:
            return (
                f"rlogin.hosts: give {host.tag} a secret of its own, of {_SHORTEST_SECRET} characters or more"
            )
    return None


def _address_fault(limits: Limits) -> str | None:
    from ipaddress import ip_network

    for address in limits.exempt_addresses:
        try:
            ip_network(address, strict=False)
        except ValueError:
            return f'limits.exempt_addresses: {address!a} is not like "192.0.2.7" or "192.0.2.0/24"'
    return None
