"""Some gateways and modems send back all that they are sent. This takes it out of the input again."""

_KEPT = 16_384  # bytes of our output whose echo may still come
_MARK = b"[6n"  # from our cursor probe


class EchoFilter:
    """Passes everything until our own cursor probe comes back, which no terminal would type."""

    def __init__(self) -> None:
        self.echoing = False
        self._sent = bytearray()
        self._recent = b""  # the end of the last input, in case the mark comes in two parts

    def sent(self, data: bytes) -> None:
        self._sent += data
        del self._sent[:-_KEPT]

    def typed(self, data: bytes) -> bytes:
        """What is left of `data` when the echo is taken out."""
        if self.echoing:
            return bytes(byte for byte in data if not self._is_echo(byte))
        before, mark, after = (self._recent + data).partition(_MARK)
        if not mark:
            self._recent = before[-len(_MARK) :]
            return data
        self.echoing = True
        del self._sent[: self._sent.find(_MARK) + len(_MARK)]
        up_to_mark = data.removesuffix(after)  # the decoder drops the probe whole
        return up_to_mark + self.typed(after)

    def _is_echo(self, byte: int) -> bool:
        # A gateway may swallow or double control codes on the way, so those do not hold up the match.
        for index, expected in enumerate(self._sent):
            if expected == byte:
                del self._sent[: index + 1]
                return True
            if 0x20 <= expected < 0x7F:
                return byte in b"\r\n\0"
        return False
