"""What a line says before its caller does: the noise of a handshake, and a modem's own words."""

import codecs
import re
from collections.abc import Callable

from screens.session.line import Line
from screens.terminal.kinds import Kind

_MODEM_WORDS = re.compile(
    r"RING|NO CARRIER|(CONNECT|CARRIER)( \d.*)?|(PROTOCOL|COMPRESSION): ?[A-Z].*|PROXY (TCP[46]|UNKNOWN).*"
)
_NEVER_NOISE = b"\0\r\n\x1b\x11\x13"  # line ends, the start of a sequence, and flow control
ENTER_WITH_PARITY = 0x8D
CLEAR_LINE_BYTE = b"\x15"
_CSI = 0x9B
_FRAME_PIECES = range(0x2500, 0x25A1)
_LEAST_JUNK = 2  # one odd byte may be a slip of the finger
_UP_TO_LINE_END = re.compile(rb"[^\r\n]*[\r\n]*")


def is_modem_talk(text: str) -> bool:
    """A result code, or the header of a load balancer that is not among the sysop's `proxies`."""
    return _MODEM_WORDS.fullmatch(text) is not None


def without_noise(line: Line, kind: Kind) -> Callable[[bytes, bool], bytes]:
    """For the keyboard, while a name is awaited. On paper, what seems noise may be text with parity."""
    noise = NoiseFilter(kind)

    def typed(data: bytes, after_pause: bool) -> bytes:
        data = noise.typed(data, after_pause)
        if noise.has_seen_parity and kind.scrolling and not line.has_parity:
            line.has_parity = True
            return CLEAR_LINE_BYTE  # half of the name's letters are lost, so it must be typed again
        return data

    return typed


class NoiseFilter:
    """Noise gives itself away by a burst with bytes that no key of the terminal sends."""

    def __init__(self, kind: Kind) -> None:
        self.has_seen_parity = False  # by Enter as it looks with an even parity bit
        self._kind = kind
        self._junk_in_burst = 0
        self._unfinished = b""  # what may be the start of a UTF-8 character

    def typed(self, data: bytes, after_pause: bool = False) -> bytes:
        """Noise goes, up to the end of its line. A key takes its place that clears what it has typed."""
        if after_pause:
            self._junk_in_burst = 0
        junk = self._places_of_junk(data)
        self._junk_in_burst += len(junk)
        if not junk or self._junk_in_burst < _LEAST_JUNK:
            return data
        rest = data[max(0, junk[-1]) :]
        return CLEAR_LINE_BYTE + _UP_TO_LINE_END.sub(b"", rest, count=1)

    def _places_of_junk(self, data: bytes) -> list[int]:
        place = -len(self._unfinished)
        data = self._unfinished + data
        text, length = codecs.utf_8_decode(data, "surrogateescape", False)
        self._unfinished = data[length:]
        places = []
        for character in text:
            encoded = character.encode(errors="surrogateescape")
            if len(encoded) == 1 and not self._is_typable(encoded[0]):  # any longer one is good UTF-8
                places.append(place)
                self.has_seen_parity |= encoded[0] == ENTER_WITH_PARITY
            place += len(encoded)
        return places

    def _is_typable(self, byte: int) -> bool:
        if byte in _NEVER_NOISE or (byte == _CSI and self._kind.sends_eight_bit_csi):
            return True
        key = self._kind.key_table.get(byte)
        return key is not None and ord(key[0]) not in _FRAME_PIECES
