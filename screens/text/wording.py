"""Puts things into words for one reader: their language, their terminal's letters, their realm."""

from collections.abc import Callable
from datetime import datetime

from engine.club.accounts import Renamed
from engine.flut.pace import Schedule
from engine.names import Person
from screens.terminal.charsets import Charset
from screens.text.words import languages, shortened, words_in

_NEAR_DAYS = {-1: "common.yesterday", 0: "common.today", 1: "common.tomorrow"}


class Wording:
    def __init__(
        self, language: str, charset: Charset, schedule: Schedule, clock: Callable[[], datetime]
    ) -> None:
        self.words = words_in(language)
        self.charset = charset
        self.typing_only = False  # no cursor is shown, so a text's `_typed` form is used where it has one
        self.by_touch = False  # so a text in the `tapped` table stands in for the one that it is named after
        self.realm = ""
        self.renamed = Renamed()
        self._schedule = schedule
        self._clock = clock

    def use_language(self, code: str | None) -> None:
        if code in languages():
            self.words = words_in(code)

    def say(self, key: str, /, **facts: object) -> str:
        if self.typing_only and self.words.has_typed_form(key):
            key += "_typed"
        elif self.by_touch and key in self.words.table("tapped"):
            key = f"tapped.{key}"
        return self.charset.spell(self.words(key, **facts))

    def name(self, person: Person, width: int = 20) -> str:
        """Someone from another realm carries its tag, which is never the part that is cut."""
        name = self.renamed.names.get(person.id, person.name) or self.words("common.deleted")
        tag = ""
        if person.realm != self.realm or "@" in name:  # an @ of its own could pass for a tag
            tag = self.charset.spell(f"@{person.realm}")[: width - 3]
        spelled = self.charset.spell(name) or "-"
        return shortened(spelled, width - len(tag)) + tag

    def date(self, moment: datetime) -> str:
        return str(self._schedule.day(moment))

    def weekday(self, moment: datetime) -> str:
        return self.say("common.weekdays").split()[self._schedule.day(moment).weekday()]

    def when(self, moment: datetime) -> str:
        """A near moment by its weekday, a far one by its date, in the sysop's time zone."""
        days = (self._schedule.day(moment) - self._schedule.day(self._clock())).days
        if abs(days) > 6:
            return self.date(moment)
        local = moment.astimezone(self._schedule.zone)
        day = self.say(_NEAR_DAYS[days]) if days in _NEAR_DAYS else self.weekday(moment)
        return f"{day} {local:%H:%M}"
