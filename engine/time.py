"""Moments in time. Rules never read a clock: the time is passed in to them."""

from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta

Moment = Annotated[datetime, Meta(tz=True)]


def system_clock() -> datetime:
    return datetime.now(UTC)
