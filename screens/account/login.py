"""The title screen, where a caller logs in or signs up."""

from engine.club.accounts import User
from engine.errors import Refused
from engine.names import MAX_HOST_NAME
from engine.store.errors import StoreError
from engine.text import printable
from screens.account.password import ask_new_password, prove_password
from screens.session.call import Call
from screens.session.detection import ask_terminal
from screens.session.events import CallEnded
from screens.terminal.keys import ENTER, INTERRUPT
from screens.text.words import languages, words_in
from screens.ui import palette
from screens.ui.art import draw_art
from screens.ui.dialogs import ask
from screens.ui.form import stepped
from screens.ui.page import Page
from screens.ui.screen import LabelledKeys, Screen

_TERMINAL_KEY, _LANGUAGE_KEY = "*", "#"
_LONGEST_ADDRESS = MAX_HOST_NAME + 10  # a name with its @tag


class Login(Screen):
    """With `trusted`, for the sysop's own terminal, no password is asked."""

    def __init__(self, call: Call, trusted: bool) -> None:
        super().__init__(call)
        self.chose_terminal = self.chose_language = False
        self._trusted = trusted
        self._at_name = True

    def title(self) -> str:
        return ""

    def draw(self, page: Page) -> None:
        own = self.call.options.art.get("title")
        if page.wide:
            draw_art(page, "title", page.height - 1, own)  # the line above the prompt is for its hint
        elif page.scrolling:
            draw_art(page, "title", page.height, own)
        else:
            below = draw_art(page, "title", page.height - 3, own)
            page.centre(below + 1, self.say("login.tagline"), palette.LABEL)

    def prompt_keys(self) -> LabelledKeys:
        if not self._at_name:
            return super().prompt_keys()
        return (ENTER, "log_in"), (_TERMINAL_KEY, "wrong_terminal"), (_LANGUAGE_KEY, "language")

    def key_label(self, label: str) -> str:
        """The language key is labelled with the next two languages, each in its own words."""
        if label != "language":
            return super().key_label(label)
        codes = languages()
        current = codes.index(self.wording.words.code)
        others = codes[current + 1 :] + codes[:current]
        names = [words_in(code)("common.language") for code in others[:2]]
        return self.wording.charset.spell(", ".join(names))

    async def intercept(self, key: str) -> bool:
        if not self._at_name:
            return False
        if key == INTERRUPT:
            raise CallEnded("bye")
        if key == _TERMINAL_KEY:
            self.call.use_terminal(await ask_terminal(self.call, self.call.display.kind))
            self.chose_terminal = True
            return True
        if key == _LANGUAGE_KEY:
            self.wording.use_language(stepped(languages(), self.wording.words.code, 1))
            self.chose_language = True
            return True
        return False

    async def user(self) -> User:
        """Asks until someone has logged in."""
        while True:
            name = await self._ask_name()
            try:
                user = await self._enter(name)
            except (Refused, StoreError) as error:
                self.complain(error)
                continue
            if user:
                return user

    async def _ask_name(self) -> str:
        self._at_name = True
        name = ""
        while not name:
            name = printable(await ask(self, "name", _LONGEST_ADDRESS, self.say("login.hint")))
        self._at_name = False
        return name

    async def _enter(self, name: str) -> User | None:
        """None if the caller backs out."""
        user = await self.service.read(self.store.users.find, name)
        if not user:
            return await self._sign_up(name)
        if self._trusted:
            return user
        if not user.password:
            raise Refused("no_password")
        hint = self.say("login.known", name=user.name)
        if await prove_password(self, user, "password", hint):
            return user
        return None

    async def _sign_up(self, name: str) -> User | None:
        await self.service.read(self.store.users.check_available, name)
        stored = None
        if not self._trusted:
            self.service.logins.check_sign_up(self.call.line.address)
            password = await ask_new_password(self, self.say("login.new", name=name))
            if not password:
                return None
            self.service.logins.count_sign_up(self.call.line.address)
            stored = await self.service.logins.hash(password, self.call.line.address)
        return await self.service.write(self.store.users.sign_up, name, stored, self.service.now())
