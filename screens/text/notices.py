"""A notice in words."""

from engine.club.notices import Notice
from screens.text.wording import Wording
from screens.text.words import shortened, shortened_by_words

_SHORTEST_NAME, _LONGEST_NAME = 6, 24


def notice_text(wording: Wording, notice: Notice, width: int) -> str:
    """A long name gives way first. A text has a `_short` form where its whole would not fit 40 columns."""
    if notice.kind == "announcement":
        return shortened_by_words(wording.say("notices.announcement", text=notice.text), width)
    key = _key_of(wording, notice)
    is_too_long = len(_said(wording, key, notice, _SHORTEST_NAME)) > width
    if is_too_long and wording.words.has(f"{key}_short"):
        key += "_short"
    spare = width - len(_said(wording, key, notice, name_width=None))
    name_width = max(_SHORTEST_NAME, min(spare, _LONGEST_NAME))
    return shortened(_said(wording, key, notice, name_width), width)


def _key_of(wording: Wording, notice: Notice) -> str:
    if notice.kind == "turn" and notice.sender:
        return "notices.turn_against"
    if notice.kind == "result" and notice.text:
        return f"notices.{notice.text}_against" if notice.sender else f"notices.{notice.text}"
    if notice.kind == "badge" and not wording.words.has(f"badges.{notice.text}"):  # it names several
        return "notices.badges"
    return f"notices.{notice.kind}"


def _said(wording: Wording, key: str, notice: Notice, name_width: int | None) -> str:
    name = wording.name(notice.sender, name_width) if notice.sender and name_width else ""
    badge = wording.say(f"badges.{notice.text}") if key == "notices.badge" else ""
    return wording.say(key, name=name, badge=badge, game=notice.subject, figure=notice.figure)
