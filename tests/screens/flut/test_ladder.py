import random
from datetime import timedelta

import pytest
from msgspec.structs import replace

from engine.club.ladder import RIVALS
from engine.store.store import Store
from screens.terminal.kinds import KINDS
from screens.text.words import languages, words_in
from tests.screens.test_slow_lines import OPENING, cost
from tests.support.caller import PASSWORD
from tests.support.climbing import beat, ladder_game, one_pour_from_beating
from tests.support.inspector import Inspector
from tests.support.world import START, account, eventually, new_game, pour

pytestmark = pytest.mark.usefixtures("straight_to_the_ending")


async def test_a_newcomer_finds_the_first_rival_who_greets_and_answers(world):
    caller = await world.call("Drip")
    await caller.see("Next rival: Pip")
    await caller.press("f", "next is Pip")
    await caller.press("r", "Rung 1 of 10", "You pour first")
    await caller.press("\r", "Pip the Tadpole", "hatched on", "Your turn")
    await caller.press("a1\r", "poured", "Undo", "Your turn")
    await caller.press("q", "Pip is waiting")
    await caller.press("qq", "Your turn against Pip the Tadpole")


async def test_a_door_caller_plays_the_first_rival_and_undoes(doors):
    caller = await doors.over_socket("Drip")
    await caller.see("Main menu")
    await caller.press("fr\ra1\r", "Pip the Tadpole", "poured", "Undo", "Your turn")
    await caller.press("u", "Undo makes this game practice")
    await caller.press("y", "a1 is taken back", "game 1, practice")


async def test_the_ending_says_what_opened_and_one_key_leads_on(world):
    winning_pour = one_pour_from_beating(world.store, "Drip", 1)
    caller = await world.call("Drip")
    await caller.press("x", "Goal:")
    await caller.press(f"{winning_pour}\r", "Teach me when I have legs", "Quax the Duckling awaits")
    await caller.press("x", "Rung 2 of 10", "You: rung 1, 1/20 stars, place 1 of 1")
    await caller.press("t", "Drip stands highest")
    await caller.press("qx", "Quax the Duckling", "Your turn")
    await caller.press("qqn", "Rung 1 for Drip", "Pip the Tadpole")


async def test_a_win_counts_on_the_ladder_before_the_referee_has_got_to_it(world, monkeypatch):
    winning_pour = one_pour_from_beating(world.store, "Drip", 1)
    monkeypatch.setattr(Store, "has_events", lambda _: False)
    caller = await world.call("Drip")
    await caller.press(f"x{winning_pour}\r", "Next rival")
    await caller.press("xx", "Quax the Duckling", "Your turn")


async def test_after_the_lesson_the_menus_one_key_leads_to_the_first_rival(world):
    world.store.users.update(account(world.store, "Drip").id, lambda user: replace(user, lesson_taken=True))
    caller = await world.call("Drip")
    await caller.see("Challenge Pip the Tadpole")
    await caller.press("xx", "hatched on", "Your turn")


async def test_a_rematch_is_for_the_second_star_and_the_rival_pours_first(world):
    beat(world.store, "Drip", 1)
    caller = await world.call("Drip")
    await caller.press("fr1", "for the second star. Pip pours first")
    await caller.press("q1\r", "Rematch")
    await caller.press("z", "A Pip the Tadpole", "poured", "Your turn")


async def test_a_leap_is_asked_about_and_comes_once_a_day(world):
    caller = await world.call("Drip")
    await caller.press("fr8", "Opens when you beat Tortuga", "you may leap")
    await caller.press("\r", "Use today's leap on Mako?")
    await caller.press("y", "Mako the Shark", "Your turn")
    await caller.press("r", "Resign?")
    await caller.press("y", "Thanks for dinner")
    await caller.press("z", "You have used today's leap")
    world.now += timedelta(days=1)
    await caller.press("x", "you may leap")


async def test_a_narrow_board_has_the_rivals_word_on_a_big_flood_beside_your_turn(world):
    game = ladder_game(world.store, "Drip", 1)
    pours = ["a1", "b1", "a1", "b1", "f6", "c1", "f5", "c1", "a1", "f1"]
    world.store.games.note_seen(game.people[1].id, pour(world.store, game, *pours))
    caller = await world.call("Drip", "petscii")
    await caller.press("x", "Your turn. Pip: Hey, that was my puddle!")


async def test_a_game_that_keeps_a_caller_waiting_comes_before_the_rivals(world):
    ladder_game(world.store, "Drip", 1)
    new_game(world.store, "Drip", "Drop")
    await (await world.call("Drip")).see("Your turn against Drop")


async def test_the_strongest_rival_draws_its_first_pour(world, monkeypatch):
    monkeypatch.setattr(random, "choice", lambda lot: lot[-1])
    ladder_game(world.store, "Drip", RIVALS[-1])
    await (await world.call("Drip")).press("xc3\r", "poured f6")


async def test_the_rankings_and_the_bulletin_have_the_ladders_table(world):
    beat(world.store, "Drop", 3)
    caller = await world.call("Drip")
    await caller.press("rl", "Drop stands highest", "1 Drop 3 Snips 1", "Win to get a ladder rank")
    scores = world.data / "bulletins/scores.txt"
    await eventually(lambda: scores.exists() and "3 Snips" in scores.read_text())


async def test_a_ladder_game_opens_within_ten_seconds_with_its_rivals_face(world):
    game = pour(world.store, ladder_game(world.store, "Drip", 3), *[random.Random(2).choice] * 36)
    caller = await world.call("Drip")
    assert game.running and await cost(caller, "x") <= OPENING


async def test_each_rival_opens_within_ten_seconds_at_2400_baud(world):
    beat(world.store, "Drip", RIVALS[-1])
    caller = await world.call("Drip")
    await caller.press("fr", "Rung 1 of 10")
    costs = []
    for _ in RIVALS:
        costs.append(await cost(caller, "\x0c"))
        await cost(caller, "up")
    assert max(costs) <= OPENING, costs


SETUPS = [(kind, language, None) for kind, language in zip(KINDS, languages() * 2, strict=True)]
NARROWEST = [
    ("atascii", "de", None),
    ("petscii", "pl", None),
    ("utf8", "de", (40, 24)),
    ("plain", "pl", (40, 24)),
]


@pytest.mark.parametrize(("kind", "language", "size"), SETUPS + NARROWEST)
async def test_every_rival_the_table_and_an_ending_fit(world, monkeypatch, kind, language, size):
    beat(world.store, "Żółta Powódź Łódzka", RIVALS[-1], START - timedelta(days=1))
    winning_pour = one_pour_from_beating(world.store, "Drip", 9)
    inspector = Inspector(monkeypatch)
    await world.start(language=language)
    caller = await world.connect(kind, size=size)

    def say(key):
        return KINDS[kind].charset.spell(words_in(language)(key).partition("{")[0])

    await caller.see(say("prompt.name"))
    await caller.press(f"Drip\r{PASSWORD}\rx{winning_pour}\r", say("keys.next_rival"))
    await caller.press("x", say("keys.ladder_table"))
    for rival in RIVALS:
        keys = f"{rival} " if kind == "plain" else f"{rival}"
        await caller.press(keys, say(f"rivals.full_{rival}"))
    await caller.press("t", say("ladder.beaten"))
    assert inspector.faults == set()


@pytest.mark.parametrize("language", languages())
def test_a_rivals_names_and_talk_fit_their_places(language):
    words = words_in(language)
    spell = KINDS["petscii"].charset.spell
    for rival in RIVALS:
        name = words(f"rivals.name_{rival}")
        assert len(name) <= 9 and len(spell(words(f"rivals.full_{rival}"))) <= 20
        for occasion in ("greeting", "own_flood", "callers_flood", "won", "lost"):
            assert len(spell(words(f"rival_{rival}.{occasion}"))) <= 40
