"""Questions asked on a screen's message line, while the screen above them stays live."""

from screens.terminal.keys import BACKSPACE, CLEAR_LINE, ENTER, ESCAPE, INTERRUPT
from screens.ui import palette
from screens.ui.frame import Message, Prompt
from screens.ui.screen import BACK_KEYS, Question, Screen, hotkey


async def ask(screen: Screen, label: str, most: int, hint: str = "", secret: bool = False) -> str:
    """A line of text; empty if the caller backs out."""
    text, spell = "", screen.call.display.kind.charset.spell
    try:
        while True:
            prompt = Prompt(screen.say(f"prompt.{label}"), "*" * len(text) if secret else spell(text))
            screen.question = Question(screen.prompt_keys(), Message(hint) if hint else None, prompt)
            key = await screen.next_key()
            if not text and isinstance(key, str) and await screen.intercept(key):
                return ""
            if key in (ENTER, ESCAPE, INTERRUPT):
                return "" if key != ENTER else text if secret else text.strip()
            if key in (BACKSPACE, CLEAR_LINE):
                text = text[:-1] if key == BACKSPACE else ""
            elif isinstance(key, str) and len(key) == 1:
                if len(text) < most:
                    text += key
                else:
                    screen.tell("refused.too_long", palette.BAD, limit=most)
    finally:
        screen.question = None


async def choose(
    screen: Screen, question: str, *keys: tuple[str, str], default: str | None = None
) -> str | None:
    """One of a few keys, each given with its label; None if the caller backs out."""
    try:
        while True:
            screen.question = Question(keys, Message(question, palette.NOTICE))
            key = hotkey(await screen.next_key())
            if key == "?":
                await screen.show_help()
            elif key in BACK_KEYS or (key == ENTER and default):
                return default if key == ENTER else None
            elif key in dict(keys):
                return str(key)
    finally:
        screen.question = None


async def agree(screen: Screen, question: str) -> bool:
    """Yes or no, as part of a move. The answer may be typed ahead."""
    return await choose(screen, question, ("y", "yes"), ("n", "no")) == "y"


async def confirm(screen: Screen, question: str) -> bool:
    """Yes or no, before something that cannot be undone."""
    return await choose(screen, question, ("y", "yes"), ("n", "no")) == "y"
