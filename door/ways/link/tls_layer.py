"""TLS as bytes in and bytes out, for both ends of a link. No input or output happens here.

A member needs that because two threads cannot share one of OpenSSL's own sockets. A hub uses it too, so
that its bounds on input also count the handshake.
"""

import ssl
from contextlib import suppress

_LONGEST_RECORD = 16_384


class TlsLayer:
    def __init__(self, context: ssl.SSLContext, server_side: bool) -> None:
        self.is_ready = False  # the handshake is over
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side)

    def certificate(self) -> bytes:
        """The other end's, which has proved that it holds the key."""
        return self._tls.getpeercert(binary_form=True) or b""

    def decrypt(self, received: bytes) -> bytes:
        """Raises `ssl.SSLError`. During the handshake, `encrypt` then has our answer."""
        self._incoming.write(received)
        plain = b""
        with suppress(ssl.SSLWantReadError):
            if not self.is_ready:
                self._tls.do_handshake()
                self.is_ready = True
            while self._incoming.pending and (record := self._tls.read(_LONGEST_RECORD)):
                plain += record
        return plain

    def encrypt(self, plain: bytes = b"") -> bytes:
        """All that is now to be sent."""
        if plain:
            self._tls.write(plain)
        return self._outgoing.read()
