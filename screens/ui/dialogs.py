"""Questions asked on a screen's message line, while the screen above them stays live.

| Dialog     | Asks for                           | Keys that were typed ahead        |
|------------|------------------------------------|-----------------------------------|
| `ask`      | a name, a number or a password     | count, and so do those after it   |
| `ask_text` | free text, which callers paste     | count; those after it are dropped |
| `choose`   | one of a few keys                  | count                             |
| `agree`    | yes or no, where both are harmless | count                             |
| `confirm`  | yes or no, before a loss           | never say yes                     |
"""

from screens.session.bursts import ALREADY_ON_ITS_WAY, came_before_report, drop_burst, input_within
from screens.terminal.events import Click, Input, Key
from screens.terminal.keys import ENTER, GO
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.screen import BACK_KEYS, HELP_KEY, Question, Screen
from screens.ui.text_field import TextField

_YES, _NO = "y", "n"
_YES_OR_NO = (_YES, "yes"), (_NO, "no")


async def ask(screen: Screen, label: str, most: int, hint: str = "", secret: bool = False) -> str:
    """A short answer of at most `most` characters; empty if the caller backs out."""
    field = TextField(screen, label, most, hint, secret=secret)
    screen.call.line.hide_typing(secret)
    try:
        while field.is_open:
            screen.question = field.question()
            await field.take(await screen.next_input())
    finally:
        screen.call.line.hide_typing(False)
        screen.question = None
    screen.field_was_filled = True
    return field.answer()


async def ask_text(screen: Screen, label: str, most: int, hint: str = "") -> str:
    """A line of free text; empty if the caller backs out. No further line of a paste runs as keys."""
    call = screen.call
    field = TextField(screen, label, most, hint, joins_lines=True)
    try:
        waiting = None
        while field.is_open:
            screen.question = field.question()
            waiting = await input_within(call, 0)  # a burst is echoed once, when it is over
            if waiting == Key(GO) and not call.keyboard.has_more():  # or else it is part of a paste
                call.keyboard.put_back(Key(GO))
                waiting = None
            await field.take(waiting or await screen.next_input())
        if await drop_burst(call):
            call.warn("warning.rest_dropped")
        if waiting and call.display.scrolling:
            await _echo_on_paper(screen)
    finally:
        screen.question = None
    return field.answer()


async def _echo_on_paper(screen: Screen) -> None:
    alert, screen.call.alert = screen.call.alert, None  # it belongs below the line
    await screen.paint()
    screen.call.display.end_typed_line()
    screen.call.alert = alert


async def choose(
    screen: Screen, question: str, *keys: tuple[str, str], default: str | None = None
) -> str | None:
    """One of a few keys, each given with its label; None if the caller backs out."""
    try:
        while True:
            screen.question = Question(keys, Message(question, palette.NOTICE))
            key = _key_of(screen, await screen.next_input())
            if key in BACK_KEYS:
                return None
            if key == ENTER and default:
                return default
            if key in dict(keys):
                return key
            if key == HELP_KEY:
                await screen.show_help()
    finally:
        screen.question = None


async def agree(screen: Screen, question: str) -> bool:
    """Yes or no, as part of a move. The answer may be typed ahead."""
    return await choose(screen, question, *_YES_OR_NO) == _YES


async def confirm(screen: Screen, question: str) -> bool:
    """Yes or no, before something that cannot be undone. Only a Y that was sent after it appeared is yes."""
    call = screen.call
    while early := await input_within(call, ALREADY_ON_ITS_WAY):
        if isinstance(early, Click):  # on the screen as it was before the question
            continue
        if _key_of(screen, early) != _YES:
            await _cancel(screen, early)
            return False
    if call.display.kind.takes_escapes:
        call.ask_cursor()  # its answer marks the moment at which the question reaches the caller
    screen.question = Question(_YES_OR_NO, Message(question, palette.NOTICE))
    try:
        while True:
            event = await screen.next_input()
            if _key_of(screen, event) != _YES:
                await _cancel(screen, event)
                return False
            if not await came_before_report(call):
                return True
    finally:
        screen.question = None


async def _cancel(screen: Screen, event: Input) -> None:
    """A character that is no answer shows that the caller is typing or pasting something else."""
    if isinstance(event, Click) or _key_of(screen, event) in (_NO, *BACK_KEYS):
        return
    await drop_burst(screen.call)
    screen.tell("warning.stray_keys")


def _key_of(screen: Screen, event: Input) -> str | None:
    """The key that was pressed, or clicked in the key bar. A paste is no key."""
    if isinstance(event, Key):
        return event.name.lower()
    if isinstance(event, Click):
        return screen.clicked_key(event)
    return None
