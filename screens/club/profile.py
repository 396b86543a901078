"""One caller's profile."""

from screens.session.call import Call
from screens.ui import palette
from screens.ui.page import Page
from screens.ui.screen import Screen


class Profile(Screen):
    name = "profile"

    def __init__(self, call: Call, user_id: str) -> None:
        super().__init__(call)
        self._user_id = user_id

    def read(self) -> None:
        self._user = self.store.users.get(self._user_id)
        self._places = self.store.indexes.places(self._user_id, below_the_top=False)

    def title(self) -> str:
        return self.say("title.profile", name=self.wording.name(self._user.person))

    def draw(self, page: Page) -> None:
        page.put(page.left, 1, self.say("profile.since", date=self.wording.date(self._user.created)))
        for y, place in enumerate(self._places, 3):
            pace = self.say(f"flut.{place.pace}")
            points = round(place.rating.points)
            text = self.say("club.place", pace=pace, rank=place.rank, of=place.of, points=points)
            page.put(page.left, y, text, palette.STRONG)
