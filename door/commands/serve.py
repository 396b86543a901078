"""`flutdoor serve`."""

import asyncio
import os
from argparse import Namespace

from msgspec.structs import replace

from door.assembly import bulletin_artist, load_options, open_store
from door.config import Config, find_config, load_config
from door.logs import LogWriter
from door.server import Server
from door.ways import host_io
from engine.errors import BadInput
from engine.service.collector import Collector
from engine.service.log import log
from engine.service.service import Service
from engine.store.folder import Folder, StoreError
from engine.store.store import Store

_OWN_FILES = 100


def run(arguments: Namespace) -> int:
    config = load_config(find_config(arguments.config), arguments.data)
    port = config.telnet.port if arguments.port is None else arguments.port
    config = replace(
        config, telnet=replace(config.telnet, host=arguments.host or config.telnet.host, port=port)
    )
    store = open_store(config)
    with LogWriter(store.folder, echo=True):
        _try_folder(store.folder)
        asyncio.run(_serve(_within_file_limit(config), store))
    print("Stopped. Every move is saved.")
    return 0


async def _serve(config: Config, store: Store) -> None:
    service, stop = Service(store, bulletin_artist(config)), asyncio.Event()
    server = Server(config, service, load_options(config, log.error))
    host_io.on_stop(asyncio.get_running_loop(), stop.set)
    try:
        await server.start()
        print(_welcome(config, server.ports), flush=True)
        for fault in (await service.read(store.boards.boards))[1]:
            service.report(fault)
        await service.write_bulletins()
        collecting = asyncio.create_task(Collector().run())
        await stop.wait()
        collecting.cancel()
    finally:
        await server.stop()
        await service.close()


def _try_folder(folder: Folder) -> None:
    try:
        with folder.change():
            pass
    except StoreError as error:
        if not os.access(os.path.join(folder.root, "."), os.R_OK):
            fix = "give this account access to it, or choose another with --data"
            raise BadInput(f"cannot use the data folder: {error}; {fix}") from None
        log.error("%s; callers can look, but nothing can be saved", error)


def _within_file_limit(config: Config) -> Config:
    """Refusing a caller politely is better than running out of descriptors in the middle of a move."""
    room = max(1, host_io.allow_open_files(config.limits.connections + _OWN_FILES) - _OWN_FILES)
    if room >= config.limits.connections:
        return config
    log.warning("the system's limit on open files allows only %d connections", room)
    return replace(config, limits=replace(config.limits, connections=room))


def _welcome(config: Config, ports: dict[str, int]) -> str:
    host = config.telnet.host
    local = host in ("localhost", "::1") or host.startswith("127.")
    lines = [
        f"flutdoor is listening on {f'[{host}]' if ':' in host else host}:{ports['telnet']}",
        f"  Call it:  telnet {'localhost' if host in ('0.0.0.0', '::', '') else host} {ports['telnet']}",
        *(f"  Also:     {way} on port {port}" for way, port in ports.items() if way != "telnet"),
        f"  Data:     {config.data}",
        "  Only this machine can call. To open it to others, add --host 0.0.0.0"
        if local
        else "  Others can call. Plain telnet shows passwords to the network; see tls_port in config.toml.",
        "  Ctrl-C stops it.",
    ]
    return "\n".join(lines)
