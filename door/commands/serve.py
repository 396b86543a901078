"""`flutdoor serve`: runs the server until it is told to stop."""

import asyncio
import os
import pkgutil
from argparse import Namespace
from importlib import import_module

from msgspec.structs import replace

import engine
import screens
from door.assembly import bulletin_artist, load_options, open_store
from door.config import Config, find_config, load_config
from door.logs import LogWriter
from door.server import Server
from door.ways import host_io
from door.ways.link.ports import LinkPorts
from door.ways.listening import report_unless_hang_up
from engine.errors import BadInput
from engine.service.collector import Collector
from engine.service.log import log
from engine.service.service import Service
from engine.store.errors import StoreError
from engine.store.store import Store

_OWN_FILES = 100  # descriptors kept free for the store, the log and the workers
_EVERY_ADDRESS = ("0.0.0.0", "::", "")


def run(arguments: Namespace) -> int:
    config = _with_flags(load_config(find_config(arguments.config), arguments.data), arguments)
    store = open_store(config)
    with LogWriter(store.folder, echo=True):
        _load_everything()
        _prepare(store, config)
        asyncio.run(_serve(_within_file_limit(config), store))
    print("Stopped. Every move is saved.")
    return 0


def _with_flags(config: Config, arguments: Namespace) -> Config:
    if arguments.host:
        config = replace(config, telnet=replace(config.telnet, host=arguments.host))
    if arguments.port is not None:
        config = replace(config, telnet=replace(config.telnet, port=arguments.port))
    if arguments.ssh_port is not None:
        config = replace(config, ssh=replace(config.ssh, port=arguments.ssh_port))
    if arguments.web_port is not None:
        config = replace(config, web=replace(config.web, port=arguments.web_port))
    if arguments.link_port is not None:
        config = replace(config, link=replace(config.link, port=arguments.link_port))
    return config


def _load_everything() -> None:
    """A door loads a screen when it is opened. Here that would hold up every other caller."""
    for package in (engine, screens):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            # On Windows that one is loaded already, and elsewhere it cannot be.
            if not module.name.endswith(".windows"):
                import_module(module.name)


def _prepare(store: Store, config: Config) -> None:
    """The first write upgrades an older store. The bulletins follow the config, which may have changed."""
    try:
        store.write_bulletins(bulletin_artist(config))
    except StoreError as error:
        can_be_read = os.path.isdir(store.folder.root) and os.access(store.folder.root, os.R_OK | os.X_OK)
        if not can_be_read:
            raise BadInput(f"cannot use the data folder: {error}, or choose another with --data") from None
        log.error("%s; callers can look, but perhaps nothing can be saved", error)
    _, faults = store.boards.boards()
    for fault in faults:
        log.error("%s", fault)


async def _serve(config: Config, store: Store) -> None:
    service = Service(store, bulletin_artist(config))
    server = Server(config, service, load_options(config, log.error))
    link_ports = LinkPorts(config, service, server.open)
    stop = asyncio.Event()
    asyncio.get_running_loop().set_exception_handler(report_unless_hang_up)
    host_io.on_stop(asyncio.get_running_loop(), stop.set)
    try:
        await server.start()
        await link_ports.start()
        service.referee.start_rounds()
        print(_welcome(config, server.ports), flush=True)
        collecting = asyncio.create_task(Collector().run())
        await stop.wait()
        collecting.cancel()
    finally:
        await link_ports.close()
        await server.stop()
        await service.close()


def _within_file_limit(config: Config) -> Config:
    """Refusing a caller politely is better than running out of descriptors in the middle of a move."""
    room = max(1, host_io.allow_open_files(config.limits.connections + _OWN_FILES) - _OWN_FILES)
    if room >= config.limits.connections:
        return config
    log.warning("the system's limit on open files allows only %d connections", room)
    return replace(config, limits=replace(config.limits, connections=room))


def _welcome(config: Config, ports: dict[str, int]) -> str:
    host, port = config.telnet.host, ports["telnet"]
    host_to_call = "localhost" if host in _EVERY_ADDRESS else host
    lines = [f"flutdoor is listening on {_in_url(host)}:{port}", f"  Call it:  telnet {host_to_call} {port}"]
    if "web" in ports:
        scheme = "https" if config.telnet.has_certificate else "http"
        lines.append(f"  Browser:  {scheme}://{_in_url(host_to_call)}:{ports['web']}/")
    if config.web.url:
        lines.append(f"  Public:   {config.web.url}")
    if "ssh" in ports:
        lines.append(f"  By SSH:   ssh -p {ports['ssh']} {host_to_call}")
    if "link" in ports:
        lines.append(f"  Boards:   linked ones call port {ports['link']}")
    for way, other_port in ports.items():
        if way not in ("telnet", "web", "ssh", "link"):
            lines.append(f"  Also:     {way} on port {other_port}")
    lines.append(f"  Data:     {config.data}")
    if host in ("localhost", "::1") or host.startswith("127."):
        lines.append("  Only this machine can call. To open it to others, add --host 0.0.0.0")
    else:
        lines.append(
            "  Others can call. Plain telnet shows passwords to the network; see tls_port in config.toml."
        )
    lines.append("  Ctrl-C stops it.")
    return "\n".join(lines)


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
