"""Which ways in the server opens."""

from msgspec.structs import asdict

from door.config import Config
from door.ways.rlogin import RLoginWay
from door.ways.telnet import TelnetWay, TerminalPortWay
from door.ways.tls import TlsWay
from door.ways.way import Way
from engine.service.service import Service
from screens.terminal.kinds import KINDS


def configured_ways(config: Config, service: Service) -> list[Way]:
    """Telnet is always on, and its port 0 picks a free one. For the others 0 is off."""
    ways: list[Way] = [TelnetWay(config)]
    if config.telnet.tls_port:
        ways.append(TlsWay(config))
    for terminal, port in asdict(config.telnet.terminal_ports).items():
        if port:
            ways.append(TerminalPortWay(KINDS[terminal], port, config.limits))
    if config.ssh.port:
        from door.ways.ssh.way import SshWay  # its library is large and slow to load

        ways.append(SshWay(config, service))
    if config.rlogin.port:
        ways.append(RLoginWay(config, service.logins))
    if config.web.port:
        from door.ways.web.way import WebWay  # its library is loaded only if it is used

        ways.append(WebWay(config, service))
    return ways
