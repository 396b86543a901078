"""A list of games, with a glance at the chosen one beside it."""

from engine.flut.game import Game
from screens.flut.drawing.glance import draw_glance, list_width
from screens.flut.opening import open_game
from screens.ui.listing import ListScreen
from screens.ui.page import Page


class GameList(ListScreen[Game]):
    empty_text = ""  # its key in the language files

    def draw(self, page: Page) -> None:
        if self.items:
            self.draw_list(page, page.left, 1, list_width(page), page.height - 1)
            letters = self.call.preferences.seat_letters
            draw_glance(page, self.wording, 1, self.items[self.selected], letters)
        else:
            page.paragraph(page.left, 1, self.say(self.empty_text), page.span)

    async def pick(self, item: Game) -> None:
        await open_game(self, item.id)
