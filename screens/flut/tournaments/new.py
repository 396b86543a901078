"""The form with which a caller opens a tournament."""

from engine.club.tournament_entry import ENTRY_DAYS, LONGEST_TITLE, USUAL_ENTRY_DAYS
from engine.text import printable
from screens.flut.drawing.tournaments import FORM_WIDTH, draw_below_form
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.text.words import shortened
from screens.ui.dialogs import ask_text
from screens.ui.form import Form, FormRow, stepped
from screens.ui.page import Page
from screens.ui.screen import Action


class NewTournament(Form):
    name = "new_tournament"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.created: int | None = None  # its id, once the caller has opened it
        self._title = self._usual_title()
        self._entry_days = USUAL_ENTRY_DAYS

    def entries(self) -> list[FormRow]:
        return [
            FormRow("t", "cup_title", self._title, lambda _step: self._type_title()),
            FormRow("d", "entry_days", self.say("common.days", n=self._entry_days), self._step_days),
        ]

    def actions(self) -> list[Action]:
        return [Action(ENTER, "open_it", self._open)]

    def draw(self, page: Page) -> None:
        bottom = self.draw_entries(page, 1, min(page.span, FORM_WIDTH))
        draw_below_form(page, self.wording, bottom + 1)

    def _usual_title(self) -> str:
        """Not spelled for this caller's terminal, since everyone will read it."""
        room = LONGEST_TITLE - len(self.wording.words("cup.own_title", name=""))
        return self.wording.words("cup.own_title", name=shortened(self.call.user.name, room))

    async def _type_title(self) -> None:
        title = await ask_text(self, "title", LONGEST_TITLE, self.say("cup.title_hint", limit=LONGEST_TITLE))
        self._title = printable(title) or self._title

    async def _step_days(self, step: int) -> None:
        self._entry_days = stepped(ENTRY_DAYS, self._entry_days, step)

    async def _open(self) -> None:
        facts = self._title, self.call.user.id, self._entry_days, self.service.now()
        tournament = await self.service.write(self.store.tournaments.open, *facts)
        self.created = tournament.id
        self.done = True
