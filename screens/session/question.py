"""The TERMINAL question, which is asked when nothing else has told us, and whenever the caller wants it.

Anything may be on the line at this point. So a digit answers only if it starts what the caller sends, and
noise does not follow it. After anything else the question comes again, once the line is quiet.
"""

from screens.session.bursts import BURST_GAP
from screens.session.call import Call
from screens.session.events import CallEnded, Signal
from screens.session.noise import ENTER_WITH_PARITY, NoiseFilter
from screens.terminal.decoder import Decoder
from screens.terminal.events import Key
from screens.terminal.keys import ENTER
from screens.terminal.kinds import KINDS, PLAIN, Kind, kind_named

_CHOICES = {str(number): kind for number, kind in enumerate(KINDS.values(), 1)}
_PARITY_BIT = 0x80
_CTRL_C, _ENTER_WITH_PARITY, _ATARI_ENTER = "\x03", chr(ENTER_WITH_PARITY), "\x9b"
_DIGITS_WITH_PARITY = {chr(ord(digit) | _PARITY_BIT) for digit in _CHOICES}
_EVERY_BYTE = {code: chr(code) for code in range(256) if code not in b"\x11\x13"}  # but flow control
_LOOKED_AHEAD = 256  # bytes


async def ask_terminal(call: Call, current: Kind | None = None) -> Kind:
    """Enter keeps `current`. Follow it with `Call.use_terminal`."""
    if current and current.is_browser:  # which cannot be mistaken
        return current
    if current:
        call.display.release()
    if call.notices:
        call.notices.redraw = None  # no screen is on show
    call.terminal.named_kind = None
    call.keyboard.use(Decoder(_EVERY_BYTE))
    call.keyboard.step = 1  # what follows the digit belongs to the new terminal
    try:
        kind = await _answer(call, current, patience=0)  # what has come already may be noise, too
        call.send(_question())
        while not kind:
            kind = await _answer(call, current, patience=None)
            if not kind:
                call.send(_question())
        return kind
    finally:
        call.keyboard.step = call.keyboard.USUAL_STEP


def _question() -> bytes:
    """Upper-case ASCII within 32 columns is what every one of them can show."""
    lines = ["", "", "TERMINAL"]
    lines += [f"{digit} {kind.label.upper()}" for digit, kind in _CHOICES.items()]
    lines.append(f"PRESS 1-{len(_CHOICES)}: ")
    return " \r\n".join(lines).encode()


async def _answer(call: Call, current: Kind | None, patience: float | None) -> Kind | None:
    """None when something else has come and then silence, or nothing within `patience` seconds."""
    at_line_start = True
    while True:
        call.keyboard.text_awaits_enter = True
        event = await call.next_event(patience, refreshing=False)
        if event is Signal.TIMEOUT:
            return None
        if call.alert:  # which cannot be shown here, but the question is a sign of life too
            call.alert = None
            patience = BURST_GAP
        if isinstance(event, Key):
            if at_line_start and (kind := _meaning(call, event.name, current)):
                return kind
            patience = BURST_GAP
            at_line_start = event.name in (ENTER, _ENTER_WITH_PARITY, _ATARI_ENTER)
        named_meanwhile = kind_named(call.line.terminal_name)
        if named_meanwhile and not current:
            return named_meanwhile


def _meaning(call: Call, key: str, current: Kind | None) -> Kind | None:
    following = bytes(call.line.inbox[:_LOOKED_AHEAD])
    if current and key in (ENTER, _ATARI_ENTER, "q", "Q"):
        return current
    if key == _CTRL_C and not following.strip():
        raise CallEnded(None)
    if key in _DIGITS_WITH_PARITY and _all_have_parity(following):
        call.line.has_parity = True
        return PLAIN  # the others need all eight bits
    kind = _CHOICES.get(key)
    if kind and NoiseFilter(kind).typed(following) == following:
        return PLAIN if call.line.has_parity else kind
    return None


def _all_have_parity(data: bytes) -> bool:
    """Even parity, or mark parity, which always sets the bit."""
    return all(byte.bit_count() % 2 == 0 for byte in data) or all(byte & _PARITY_BIT for byte in data)
