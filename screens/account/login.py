"""The title screen, where a caller logs in or signs up."""

from engine import passwords
from engine.club.accounts import User
from engine.errors import Refused
from engine.store.errors import StoreError
from engine.text import printable
from screens.account.login_form import FilledForm, read_form
from screens.account.password import ask_new_password, prove_password, try_password
from screens.session.call import Call
from screens.session.events import CallEnded
from screens.session.noise import is_modem_talk, without_noise
from screens.session.question import ask_terminal
from screens.terminal.events import Key, Paste
from screens.terminal.keys import ENTER, INTERRUPT
from screens.text.words import languages, words_in
from screens.ui import palette
from screens.ui.art import draw_art, suits
from screens.ui.dialogs import ask
from screens.ui.form import stepped
from screens.ui.frame import page_height
from screens.ui.name_field import LONGEST_ADDRESS
from screens.ui.page import WIDE, Page
from screens.ui.screen import LabelledKeys, Question, Screen

_TERMINAL_KEY, _LANGUAGE_KEY = "*", "#"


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
        page.has_login_form = page.kind.is_browser
        if self.call.display.holds_picture:
            return
        name = self.call.options.board_name
        has_name = name and not (own and suits(own, page.kind, page.width))  # their own art says it
        top = page.centre(0, name, palette.NOTICE) if has_name else 0
        below = draw_art(page, "title", self._art_height() - top, own, top)
        if not page.wide and not page.scrolling:
            page.centre(below + 1, self.say("login.tagline"), palette.LABEL)

    def _art_height(self) -> int:
        display = self.call.display
        height = page_height(display.rows, display.width, False, self.key_rows())
        if display.width >= WIDE:
            return height - 1  # the line above the prompt is for its hint
        return height if display.scrolling else height - 3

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
        own = self.call.options.art.get("title")
        if own:
            from screens.ui.own_art import present  # most boards have none

            await present(self.call, own, self._art_height())
        try:
            return await self._ask_until_in()
        finally:
            if self.call.display.holds_picture:
                self.call.display.forget()

    async def _ask_until_in(self) -> User:
        while True:
            try:
                if self.call.display.kind.is_browser:
                    return await self._enter_by_form(await self._wait_for_form())
                user = await self._enter(await self._ask_name())
            except (Refused, StoreError) as error:
                self.complain(error)
                continue
            if user:
                return user

    async def _ask_name(self) -> str:
        self._at_name = True
        name = ""
        while not name:
            self.call.keyboard.without_noise = without_noise(self.call.line, self.call.display.kind)
            name = printable(await ask(self, "name", LONGEST_ADDRESS, self.say("login.hint")))
        self.call.keyboard.without_noise = None
        self._at_name = False
        return name

    async def _enter(self, name: str) -> User | None:
        """None if the caller backs out."""
        user = await self.service.read(self.store.users.find, name)
        if not user and is_modem_talk(name):
            return None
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
        await self._check_sign_up(name)
        if self._trusted:
            return await self.service.write(self.store.users.sign_up, name, None, self.service.now())
        password = await ask_new_password(self, self.say("login.new", name=name))
        if not password:
            return None
        return await self._make_account(name, password)

    async def _check_sign_up(self, name: str) -> None:
        await self.service.read(self.store.users.check_available, name)
        if not self._trusted:
            self.service.logins.check_sign_up(self.call.line.address)

    async def _make_account(self, name: str, password: str) -> User:
        self.service.logins.count_sign_up(self.call.line.address)
        stored = await self.service.logins.hash(password, self.call.line.address)
        return await self.service.write(self.store.users.sign_up, name, stored, self.service.now())

    # In a browser.

    async def _wait_for_form(self) -> FilledForm:
        self.question = Question(((_LANGUAGE_KEY, "language"),))
        while True:
            event = await self.next_input()
            if event == Key(_LANGUAGE_KEY):
                await self.intercept(_LANGUAGE_KEY)
            elif isinstance(event, Paste) and (form := read_form(event)):
                return form

    async def _enter_by_form(self, form: FilledForm) -> User:
        # Cut as a terminal's fields would cut them, so that the same password works every way.
        name = printable(form.name[:LONGEST_ADDRESS])
        password = form.password[: passwords.MAX_LENGTH]
        await self.paint()  # clears the last complaint, so that the same one again is news
        if form.is_sign_up:
            await self._check_sign_up(name)
            return await self._make_account(name, password)
        user = await self.service.read(self.store.users.find, name)
        if not user:
            raise Refused("name_is_new")
        if not user.password:
            raise Refused("no_password")
        if not await try_password(self, user, password):
            raise Refused("wrong_password")
        return user
