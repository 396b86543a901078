import tomllib
from string import ascii_uppercase

import pytest

from screens.terminal.kinds import KINDS
from screens.text.words import DATA
from screens.ui.ending import GOLD, Bar, Card, Choice, Fact, draw_card
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.pictures import lettering, picture

CARD = Card(
    "Victory",
    GOLD,
    "endings.win",
    Message("You win, 20:16!"),
    bars=[Bar("Drip", 20, 7), Bar("Drop", 16, 7)],
    facts=[Fact("Rating", "1500 > 1516 (+16)")],
    notes=[Message("A record!")],
    choices=[Choice("z", "Z", "Rematch"), Choice("s", "S", "Review")],
)


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
@pytest.mark.parametrize(("width", "height"), [(80, 21), (39, 18), (40, 9)])
def test_a_card_keeps_its_words_however_small_the_page(kind, width, height):
    page = Page(kind, width, height)
    draw_card(page, CARD)
    text = "\n".join(text for text, _ in page.rows)
    assert all(words in text for words in ("You win, 20:16!", "Drop 16", "1500 > 1516 (+16)", "A record!"))
    assert all(kind.charset.has(character) for character in text.replace("\n", ""))
    assert not page.clipped
    assert page.scrolling or len(page.rows) <= height
    for zone in page.zones:
        assert page.rows[zone.y][0][zone.x :].startswith(f" {zone.target.upper()} ")


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_picture_has_a_small_form_for_every_terminal(kind):
    for name in tomllib.loads((DATA / "art/endings.toml").read_text("utf-8")):
        assert picture(kind, f"endings.{name}", 11, 5)


@pytest.mark.parametrize("height", [4, 3])
def test_both_fonts_have_the_alphabet_and_no_two_letters_alike(height):
    drawn = {tuple(lettering(KINDS["ansi"], letter, GOLD, 80, height)) for letter in ascii_uppercase}
    assert {len(rows) for rows in drawn} == {height}
    assert len(drawn) == 26
    assert lettering(KINDS["ansi"], "1%", GOLD, 80, height) == []
