"""The SSH keys that log a caller in: the key of this call can be added, and any can be removed."""

from engine.club.accounts import RememberedKey, SshKey
from screens.account.password import prove_password
from screens.ui import palette
from screens.ui.dialogs import confirm
from screens.ui.frame import Message
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.pictures import picture
from screens.ui.screen import Action

_ADD_KEY = "a"
_LARGE_PICTURE, _SMALL_PICTURE = (22, 5), (11, 3)  # columns, rows
_SHORTEST_WITH_INTRODUCTION = 16
_KIND_WIDTH, _DATE_WIDTH = 7, 10
_SHORT_FINGERPRINT = 12  # characters; enough to tell a caller's own keys apart


class SshKeyList(ListScreen[RememberedKey]):
    name = "ssh_keys"

    def read(self) -> None:
        self.items = self.call.user.ssh_keys

    def actions(self) -> list[Action]:
        actions = super().actions()
        if self.call.has_new_ssh_key:
            actions.insert(0, Action(_ADD_KEY, "add_key", self._add))
        return actions

    def status(self) -> Message:
        if self.call.has_new_ssh_key:
            return Message(self.say("ssh.press_to_add"), palette.NOTICE)
        return Message(self.say("ssh.pick" if self.items else "ssh.how_to_add"))

    def draw(self, page: Page) -> None:
        y = 1
        if page.height >= _SHORTEST_WITH_INTRODUCTION:
            y = self._draw_introduction(page, y) + 1
        key = self.call.line.ssh_key
        if key and self.call.has_new_ssh_key:
            y = self._draw_new_key(page, y, key) + 1
        if self.items:
            self.draw_list(page, page.left, y, page.span, page.height - y)
        else:
            y = page.heading(page.left, y, self.say("ssh.yours"), page.span)
            page.put(page.left, y, self.say("ssh.none"), palette.LABEL)

    def section(self, item: RememberedKey) -> str:
        return self.say("ssh.yours")

    def columns(self, item: RememberedKey, width: int) -> list[Column]:
        if item.key == self.call.line.ssh_key:
            note = Column(self.say("ssh.in_use"), _DATE_WIDTH, palette.GOOD)
        else:
            note = Column(self.wording.date(item.since), _DATE_WIDTH, palette.LABEL)
        room = width - _KIND_WIDTH - _DATE_WIDTH - 5
        return [
            Column(item.key.kind, _KIND_WIDTH, palette.NOTICE),
            Column(_fingerprint(item.key, room), style=palette.STRONG),
            note,
        ]

    async def pick(self, item: RememberedKey) -> None:
        if await confirm(self, self.say("ssh.confirm_remove", key=_fingerprint(item.key, 0))):
            await self.service.write(self.store.ssh_keys.forget, self.call.user.id, item.key)
            await self.reload()
            self.tell("ssh.removed", palette.GOOD)

    async def _add(self) -> None:
        """After a password reset, whoever is still on the line must not be able to leave a key behind."""
        call, key = self.call, self.call.line.ssh_key
        assert key, "only then is the action offered"
        await self.reload()
        if call.user.password != call.password_at_login:
            if not await prove_password(self, call.user, "password", self.say("ssh.password_first")):
                return
            call.password_at_login = call.user.password
        await self.service.write(self.store.ssh_keys.remember, call.user.id, key, self.service.now())
        await self.reload()
        self.tell("ssh.added", palette.GOOD)

    def _draw_introduction(self, page: Page, top: int) -> int:
        """Returns the row after it."""
        if page.scrolling:
            return page.paragraph(page.left, top, self.say("ssh.introduction"), page.span)
        width, height = _LARGE_PICTURE if page.wide else _SMALL_PICTURE
        page.blit(page.left, top, picture(page.kind, "account.key", width, height))
        indent = width + (4 if page.wide else 2)
        text_top = top + 1 if page.wide else top
        below = page.paragraph(page.left + indent, text_top, self.say("ssh.introduction"), page.span - indent)
        return max(below, top + height)

    def _draw_new_key(self, page: Page, top: int, key: SshKey) -> int:
        y = page.heading(page.left, top, self.say("ssh.this_call"), page.span)
        x = page.put(page.left, y, f"{key.kind} ", palette.NOTICE)
        page.put(x, y, _fingerprint(key, page.left + page.span - x), palette.STRONG)
        page.hotkey(page.left, y + 1, _ADD_KEY, self.say("ssh.add"))
        return y + 2


def _fingerprint(key: SshKey, room: int) -> str:
    """Whole if it fits, or else the start of what follows `SHA256:`."""
    if len(key.fingerprint) <= room:
        return key.fingerprint
    return key.fingerprint.partition(":")[2][:_SHORT_FINGERPRINT]
