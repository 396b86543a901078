"""The caller's inbox as one call sees it. A notice is shown on any screen, until the next key."""

from engine.club.notices import Notice
from engine.service.service import Service


class Notices:
    def __init__(self, service: Service, user_id: str) -> None:
        self.on_show: Notice | None = None
        self._service = service
        self._user_id = user_id
        self._in_inbox: tuple[Notice, ...] = ()
        self._last_dismissed = 0  # the inbox may not say so yet, or ever on a full disk

    def read(self) -> None:
        """Waits for the disk."""
        self._in_inbox = self._service.store.inboxes.notices(self._user_id)

    def next(self) -> Notice | None:
        for notice in self._in_inbox:
            if notice.number > self._last_dismissed:
                return notice
        return None

    def dismiss(self) -> None:
        """Only now does the notice leave the inbox, so one that met a dropped line is shown again."""
        if self.on_show:
            self._last_dismissed = self.on_show.number
            self._service.write_later(self._service.store.inboxes.dismiss, self._user_id, self.on_show)
            self.on_show = None
