"""Some gateways and modems send back all that they are sent. This takes it out of the input again."""

_KEPT = 16_384
_MARK = b"[6n"


class EchoFilter:
    """Passes everything until our own cursor probe comes back, which no terminal would type."""

    def __init__(self) -> None:
        self.echoing = False
        self._sent = bytearray()
        self._recent = b""

    def sent(self, data: bytes) -> None:
        self._sent += data
        del self._sent[:-_KEPT]

    def typed(self, data: bytes) -> bytes:
        if not self.echoing:
            before, mark, after = (self._recent + data).partition(_MARK)
            if not mark:
                self._recent = before[-len(_MARK) :]
                return data
            self.echoing = True
            del self._sent[: self._sent.find(_MARK) + len(_MARK)]
            return data[: len(data) - len(after)] + self.typed(after)  # the decoder drops the probe whole
        return bytes(byte for byte in data if not self._is_echo(byte))

    def _is_echo(self, byte: int) -> bool:
        # A gateway may swallow or double control codes on the way, so those do not hold up the match.
        for index, expected in enumerate(self._sent):
            if expected == byte:
                del self._sent[: index + 1]
                return True
            if 0x20 <= expected < 0x7F:
                return byte in b"\r\n\0"
        return False
