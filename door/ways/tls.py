"""Telnet over TLS."""

import asyncio
import os
import ssl
from contextlib import suppress

from door.config import Telnet
from door.ways.telnet import TelnetLine
from engine.errors import BadInput
from engine.service.log import log

_HANDSHAKE_SECONDS = 10.0


class Certificate:
    """Read again when its files change, so that a renewal needs no restart."""

    def __init__(self, telnet: Telnet) -> None:
        self._files = telnet.tls_certificate, telnet.tls_key
        self._changed = self._change_times()
        self._context = self._load()

    def context(self) -> ssl.SSLContext:
        if (changed := self._change_times()) != self._changed:
            self._changed = changed
            try:
                self._context = self._load()
                log.info("took up the renewed certificate %s", self._files[0])
            except BadInput as fault:
                log.error("%s; the old one stays in use", fault)
        return self._context

    def _change_times(self) -> list[int]:
        """Unlike the time of writing, these also move when a file's rights are put right."""
        with suppress(OSError):
            return [os.stat(file).st_ctime_ns for file in self._files]
        return []

    def _load(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.options |= ssl.OP_NO_RENEGOTIATION  # a costly handshake that no limit of ours would count
        try:
            context.load_cert_chain(*self._files, password=lambda: b"")
        except OSError as error:
            cause = "not a matching pair" if isinstance(error, ssl.SSLError) else error.strerror
            fix = "give a PEM certificate and its unencrypted key that this account may read"
            raise BadInput(f"{' and '.join(self._files)}: {cause}; {fix}") from None
        return context


class TlsLine(TelnetLine):
    # What comes with the handshake's last packet must wait: an answer now would go out unencrypted.
    _early: bytes | None = b""

    async def secure(self, context: ssl.SSLContext) -> bool:
        """False if the caller does not speak TLS."""
        try:
            transport = await asyncio.get_running_loop().start_tls(
                self.transport, self, context, server_side=True, ssl_handshake_timeout=_HANDSHAKE_SECONDS
            )
        except OSError:
            transport = None
        if not transport:
            self.connection_lost(None)
            return False
        self.transport, early, self._early = transport, self._early or b"", None
        self.inbox += self.unwrap(early)
        return True

    def unwrap(self, data: bytes) -> bytes:
        if self._early is None:
            return super().unwrap(data)
        self._early += data
        return b""
