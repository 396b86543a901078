"""The caller's own settings. A new one is a `FormRow` in `entries`, with its texts in the `form` table."""

from msgspec.structs import replace

from engine.names import TELNET_REALM
from screens.account.password import ask_new_password, prove_password
from screens.account.ssh_keys import SshKeyList
from screens.session.call import Call
from screens.session.question import ask_terminal
from screens.terminal.keys import ENTER
from screens.text.words import languages, wrapped
from screens.ui import palette
from screens.ui.art import art_that_fits, art_width
from screens.ui.form import Form, FormRow, stepped
from screens.ui.frame import Message
from screens.ui.page import Page

_FORM_WIDTH = 44
_WIDE_FORM_WIDTH = 29
_HINT_INDENT = _WIDE_FORM_WIDTH + 2
_TOP = 1
_ROWS_FOR_TEST_PICTURE = 5
_ROWS_FOR_DIRECT_CALLS = 3  # the note that tells a BBS's caller how


async def change_terminal(call: Call) -> None:
    call.use_terminal(await ask_terminal(call, call.display.kind))
    await call.remember_terminal()


class SettingsScreen(Form):
    name = "settings"
    _has_hints_beside = False  # its rows, as they were last drawn

    def entries(self) -> list[FormRow]:
        call = self.call
        entries = [
            FormRow("t", "terminal", call.display.kind.label, self._change_terminal),
            FormRow("l", "language", self.say("common.language"), self._step_language),
            FormRow("a", "animation", self._on_or_off(call.preferences.animation), self._switch_animation),
            FormRow("b", "bell", self._on_or_off(call.preferences.bell), self._switch_bell),
        ]
        if call.display.kind.has_colour:
            letters = self._on_or_off(call.preferences.seat_letters)
            entries.append(FormRow("s", "seat_letters", letters, self._switch_seat_letters))
        if call.display.kind.takes_escapes and not call.line.sends_lines:
            entries.append(FormRow("m", "mouse", self._on_or_off(call.mouse_wanted), self._switch_mouse))
        password = self.say("settings.set" if call.user.password else "settings.none")
        entries.append(FormRow("p", "password", password, self._change_password))
        if call.line.ssh_key or call.user.ssh_keys:
            keys = str(len(call.user.ssh_keys) or self.say("settings.none"))
            entries.append(FormRow("k", "ssh_keys", keys, self._open_ssh_keys))
        if call.display.kind.is_browser:  # which cannot be mistaken, and always has its mouse
            return [row for row in entries if row.name not in ("terminal", "mouse")]
        return entries

    def draw(self, page: Page) -> None:
        width = _WIDE_FORM_WIDTH if page.wide else min(page.span, _FORM_WIDTH)
        spacing = self._spacing(page)
        y = self.draw_entries(page, _TOP, width, spacing)
        self._has_hints_beside = page.wide and self._hints_fit(page, spacing)
        if self._has_hints_beside:
            self._draw_hints(page, spacing)
        if spacing == 1:
            y += 1
        user = self.call.user
        if user.realm != TELNET_REALM:
            how_to_call_directly = self.say("settings.direct", name=user.person.address)
            y = page.paragraph(page.left, y, how_to_call_directly, page.span, palette.LABEL) + 1
        if not page.scrolling and not page.kind.is_browser:
            self._draw_test_picture(page, y)

    def status(self) -> Message:
        if self._has_hints_beside:
            return Message(self.say("settings.how"))
        return super().status()

    async def press(self, key: str) -> None:
        if key != ENTER:
            await super().press(key)
        elif not self.call.display.scrolling:  # which shows no selection for Enter to change
            await super().press(" ")

    def _spacing(self, page: Page) -> int:
        """A blank row between the rows, if that leaves room for all that is below them."""
        rows_needed = _TOP + 2 * len(self.entries()) + _ROWS_FOR_TEST_PICTURE
        if self.call.user.realm != TELNET_REALM:
            rows_needed += _ROWS_FOR_DIRECT_CALLS
        return 2 if page.scrolling or rows_needed <= page.height else 1

    def _hints(self) -> list[str]:
        return [self.say(f"form.{row.name}_hint") for row in self.entries()]

    def _hints_fit(self, page: Page, spacing: int) -> bool:
        room = page.span - _HINT_INDENT
        return all(len(wrapped(page.spell(hint), room)) <= spacing for hint in self._hints())

    def _draw_hints(self, page: Page, spacing: int) -> None:
        for index, hint in enumerate(self._hints()):
            page.paragraph(
                page.left + _HINT_INDENT,
                _TOP + index * spacing,
                hint,
                page.span - _HINT_INDENT,
                palette.LABEL,
            )

    def _draw_test_picture(self, page: Page, top: int) -> None:
        """So that a caller can see whether they have chosen the right terminal."""
        logo = art_that_fits(page, "logo", page.width, page.height - top - 2)
        if logo:
            y = page.heading(page.left, top, self.say("settings.test_picture"), page.span)
            page.blit(page.centred(art_width(logo)), y + 1, logo)

    def _on_or_off(self, value: bool) -> str:
        return self.say("common.on" if value else "common.off")

    async def _change_terminal(self, _step: int) -> None:
        await change_terminal(self.call)

    async def _step_language(self, step: int) -> None:
        code = stepped(languages(), self.wording.words.code, step)
        await self.call.prefer(language=code)
        self.wording.use_language(code)

    async def _switch_animation(self, _step: int) -> None:
        await self.call.prefer(animation=not self.call.preferences.animation)

    async def _switch_bell(self, _step: int) -> None:
        await self.call.prefer(bell=not self.call.preferences.bell)

    async def _switch_seat_letters(self, _step: int) -> None:
        await self.call.prefer(seat_letters=not self.call.preferences.seat_letters)

    async def _switch_mouse(self, _step: int) -> None:
        await self.call.prefer(mouse=not self.call.mouse_wanted)
        self.call.display.set_mouse(self.call.mouse_wanted)

    async def _open_ssh_keys(self, _step: int) -> None:
        await self.open(SshKeyList(self.call))

    async def _change_password(self, _step: int) -> None:
        # A BBS has vouched for its own caller, who may well have forgotten the password.
        needs_proof = self.call.user.password and not self.call.vouched_for
        if needs_proof and not await prove_password(self, self.call.user, "old_password"):
            return
        password = await ask_new_password(self, self.say("settings.choose"))
        if not password:
            return
        hashed = await self.service.logins.hash(password, self.call.line.address, self.call.user.id)
        await self.call.update_user(lambda user: replace(user, password=hashed))
        self.call.password_at_login = hashed
        self.tell("settings.saved", palette.GOOD)
