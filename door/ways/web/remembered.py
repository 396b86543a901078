"""Tokens that stand for a login: an account's id and a secret.

The page keeps one in its own storage and sends it in its hello. A cookie would also go to every other port of
the same host, and along with requests that other sites cause.
"""

import re
import secrets
from contextlib import suppress
from functools import partial

from engine.club import devices
from engine.club.accounts import User
from engine.errors import Refused
from engine.service.service import Service
from engine.store.errors import StoreError

_TOKEN = re.compile(r"([0-9a-f]{16})\.([\w-]{43})", re.ASCII)
_SECRET_BYTES = 32


class RememberedLogins:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._users = service.store.users

    async def remember(self, user: User) -> str:
        """The new token; empty if it could not be stored."""
        secret = secrets.token_urlsafe(_SECRET_BYTES)
        add = partial(devices.with_device, digest=devices.digest_of(secret, user), now=self._service.now())
        try:
            await self._service.write(self._users.update, user.id, add)
        except StoreError as error:  # a full disk is no reason to turn a caller away
            self._service.report(error)
            return ""
        return f"{user.id}.{secret}"

    async def account_id(self, token: str) -> str | None:
        """None unless the token still stands for a login."""
        parts = _TOKEN.fullmatch(token)
        if not parts:
            return None
        id, secret = parts.groups()
        with suppress(Refused, StoreError):
            user = await self._service.read(self._users.get, id)
            if devices.knows(user, secret, self._service.now()):
                return user.id
        return None

    async def forget(self, token: str) -> None:
        """For a token that `account_id` has accepted."""
        id, _, secret = token.partition(".")
        try:
            await self._service.write(self._users.update, id, partial(devices.without_device, secret=secret))
        except (Refused, StoreError) as error:
            self._service.report(error)
