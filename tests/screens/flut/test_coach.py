import asyncio

import pytest
from msgspec.structs import replace

from engine.errors import Refused
from engine.flut.coach.course import lessons
from engine.flut.game import Origin
from engine.service.jobs import AnalysisJob
from screens.flut.drawing.scores import PANEL_WIDTH
from screens.terminal.charsets import ASCII
from screens.text.words import languages, words_in, wrapped
from tests.support.processes import door32
from tests.support.world import START, account, eventually, new_game, pour, proposal_for

[TEMPO] = [lesson for lesson in lessons() if lesson.name == "tempo"]
WINNING_POURS = ("b2 b2 c2", "a3", "d1 d1", "b4 b4", "d3 d3", "c2", "b3 a1", "a3 b2")

pytestmark = pytest.mark.usefixtures("straight_to_the_ending")


async def still_caller(world, kind="ansi", **fields):
    """With animation off."""
    user = account(world.store, "Drip")
    preferences = replace(user.preferences, animation=False)
    world.store.users.update(user.id, lambda user: replace(user, preferences=preferences, **fields))
    return await world.call("Drip", kind)


async def at_the_ending_of_a_lost_game(world, kind="ansi"):
    proposal = replace(proposal_for(world.store, "Drip", "Drop", size=4), start=TEMPO.rows)
    pour(world.store, world.store.seating.create(proposal, Origin("caller"), START), "c3", "d4")
    caller = await still_caller(world, kind)
    await caller.press("x", "Final board", "Review")
    return caller


# The course.


@pytest.mark.parametrize("kind", ["ansi", "petscii", "plain"])
async def test_one_key_leads_a_newcomer_through_the_course_to_the_first_rival(world, kind):
    caller = await still_caller(world, kind)
    caller.type("x")
    for number, (lesson, pours) in enumerate(zip(lessons(), WINNING_POURS, strict=True), 1):
        await caller.see(f"lesson {number} of 8", words_in("en")(f"course.{lesson.name}_title"))
        *first_pours, last_pour = pours.split()
        for bucket in first_pours:
            caller.type(f"{bucket}\r")
        await caller.press(f"{last_pour}\r", "You win")
        caller.type("\r")
    await caller.see("ladder", "Pip")
    assert len(account(world.store, "Drip").lessons) == len(lessons())


async def test_a_wrong_pour_is_played_out_explained_and_taken_back(world):
    caller = await still_caller(world, "petscii")
    await caller.press("x+++", "Tempo")
    await caller.press("d4\r", "d4 belongs to B")
    await caller.press("c3\r", "Your flood raised d2 and d3", "A:c3+2, B:d4+4", "B wins 9:5")
    await caller.press("\r", "Only one pour wins")
    await caller.press("a4\r", "a4 lets the win slip")
    await caller.press("b4\r", "Right! B answers c2")
    await caller.press("t", "Try b4")
    assert account(world.store, "Drip").lessons == ()
    await caller.press("\r", "You win 8:7", "Quiet pours are spare turns")
    assert account(world.store, "Drip").lessons == ("tempo",)


async def test_the_course_goes_on_where_it_was_left(world):
    caller = await still_caller(world, lessons=("pour",))
    await caller.see("Go on with lesson 2")
    await caller.press("f", "Press L")
    await caller.press("la3\r", "You win", "solved 2 of 8")
    await caller.press("q", "No games yet")
    assert not caller.shows("Press L")


async def test_who_took_the_old_lesson_starts_after_the_basics(world):
    caller = await still_caller(world, lesson_taken=True)
    await caller.press("fl", "lesson 3 of 8")


@pytest.mark.parametrize("code", languages())
def test_each_lesson_has_texts_that_fit_below_a_narrow_board_and_beside_a_wide_one(code):
    def lines(text):
        return len(wrapped(ASCII.spell(text), 38))

    longest_line = "(A:c3+2, B:d4+4, A:c3+2, B:d4+4, A:c3+2, B:d4+4, ...)"
    for lesson in lessons():
        parts = ("title", "idea", "trap", "moral")
        title, idea, trap, moral = (words_in(code)(f"course.{lesson.name}_{part}") for part in parts)
        assert max(lines(title) + lines(idea), lines(f"{trap} {longest_line}"), lines(moral)) <= 6, (
            lesson.name
        )
        assert len(wrapped(ASCII.spell(title), PANEL_WIDTH) + wrapped(ASCII.spell(idea), PANEL_WIDTH)) <= 10


# The review.


@pytest.mark.parametrize("kind", ["ansi", "atascii", "plain"])
async def test_from_the_ending_to_the_slip_and_on_to_a_second_try(world, kind):
    caller = await at_the_ending_of_a_lost_game(world, kind)
    await caller.press("s", "Your chance to win", "You poured c3. Better: b4.", "A sure win became a loss")
    await caller.press("\r", "You poured c3 (?). Better: b4 (!).", "Try here")
    await caller.press("v", "After b4, B's best flood fills 2, not 4. Press Z")
    await caller.press("z", "game 2", "Your turn")
    caller.type("b4\r")
    await eventually(lambda: len(world.store.games.get(2).moves) == 2)
    assert world.store.games.get(2).practice


async def test_the_real_pour_follows_the_better_one_from_the_real_board(world):
    caller = await at_the_ending_of_a_lost_game(world)
    await caller.press("s", "Better: b4")
    await caller.press("1v", "After b4")
    await caller.press("\r", "Move 1 of 2: A c3+2")
    await caller.press("t", "You poured c3")
    await caller.press("qv", "Chances of B Drop")


async def test_a_running_game_is_replayed_without_any_search(world, monkeypatch):
    pour(world.store, new_game(world.store, "Drip", "Drop"), "a1", "c3")
    caller = await still_caller(world)
    jobs = []
    monkeypatch.setattr(world.service.workers, "run", lambda job, *_: jobs.append(job))
    await caller.press("xs", "Move 1 of 2")
    await caller.press("tzv\r", "Move 2 of 2")
    assert not jobs and not caller.shows("%") and world.store.indexes.games().last == 1


async def test_the_graph_and_the_moves_come_before_the_verdict_and_leaving_stops_the_search(
    world, monkeypatch
):
    caller = await at_the_ending_of_a_lost_game(world)
    run = world.service.workers.run
    stopped = asyncio.Event()

    async def endless_analysis(job, *rest):
        if not isinstance(job, AnalysisJob):
            return await run(job, *rest)
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    monkeypatch.setattr(world.service.workers, "run", endless_analysis)
    await caller.press("s", "The coach is going through", "∙ ∙ ∙")
    await caller.press("s\r", "Move 1 of 2", "% to win")
    await caller.press("qq", "Rematch")
    assert stopped.is_set()


async def test_the_moves_can_be_seen_when_no_worker_answers(world, monkeypatch):
    caller = await at_the_ending_of_a_lost_game(world)

    async def fail(*_):
        raise Refused("search_failed")

    monkeypatch.setattr(world.service.workers, "run", fail)
    await caller.press("s", words_in("en")("refused.search_failed"))
    await caller.press("s\r", "Move 1 of 2")


async def test_a_second_try_has_no_missed_moves_and_leads_back_to_the_review(world):
    await at_the_ending_of_a_lost_game(world)
    rival = await world.call("Drop")
    await rival.press("x", "Final board")
    await rival.press("s", "A poured c3")
    await rival.press("\rz", "game 2", "Your turn")
    assert not rival.shows("Since")
    await rival.press("q", "replay of game 1")


async def test_a_hint_after_a_wrong_pour_takes_it_back(world):
    caller = await still_caller(world)
    await caller.press("xc3\r", "B wins")
    await caller.press("t", "Try b2")
    await caller.press("\r", "Right!")


async def test_a_door_caller_solves_a_lesson(doors):
    caller = await doors.over_pipes(door32(doors.folder, "Drip"))
    await caller.see("Main menu")
    await caller.press("x+a3\r", "You win 12:4")
