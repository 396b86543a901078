from datetime import timedelta

import pytest
from msgspec.structs import replace

from engine.club.badges import BADGES
from engine.flut.coach.course import lessons
from engine.store.folder import Folder
from screens.club.drawing.badges import TEXT_WIDTH
from screens.terminal.charsets import ASCII
from screens.terminal.kinds import KINDS
from screens.text.words import languages, words_in, wrapped
from screens.ui.pictures import picture
from tests.screens.test_slow_lines import OPENING, cost
from tests.support.climbing import beat
from tests.support.flut_puzzles import TODAY, solve_puzzle
from tests.support.processes import door32
from tests.support.profiles import GO, give_badges, long_career, win_a_tournament
from tests.support.world import START, account, deliver_events, new_game, pour, resigned, solve


def beats(store, winner, loser, **rules):
    resigned(store, new_game(store, winner, loser, **rules), loser)
    deliver_events(store)


def top_of_every_table(store, name):
    beats(store, name, "Drop")
    beat(store, name, 1)
    solve(store, account(store, name), store.boards.get("standard"))
    solve(store, account(store, name), store.boards.daily(TODAY))
    solve_puzzle(store, name)
    deliver_events(store)


TABLES = {
    "r": "Rating Won",
    "a": "In the lead",
    "rl": "Top rung",
    "rs": "Most stars",
    "ds": "Today's solvers",
    "ps": "Flut puzzle: solvers",
}


@pytest.mark.parametrize("kind", ["utf8", "plain"])
async def test_a_profile_opens_from_every_table(world, kind):
    top_of_every_table(world.store, "Monsoon")
    caller = await world.call("Drip", kind)
    for letter, (keys, heading) in enumerate(TABLES.items()):
        await caller.press(keys, heading, "Monsoon", "Profile")
        if kind == "utf8":
            x, y = next((line.index("Monsoon"), y) for y, line in _last_first(caller) if "Monsoon" in line)
            caller.click(x + letter, y)  # the same place again would make a double click
        else:
            caller.type("p1\r" if keys == "r" else "p")
        await caller.see("Profile: Monsoon")
        await caller.press("q", heading)
        await caller.press("q" * len(keys), "Main menu")


def _last_first(caller):
    """A podium or a summary may name a caller above the table."""
    return reversed(list(enumerate(caller.terminal.lines)))


async def test_arrows_choose_a_name_from_page_to_page(world):
    for number in range(6):
        beats(world.store, f"Winner{number}", f"Loser{number}")
    names = [rating.person.name for rating in world.store.indexes.standings().top["turns"]]
    caller = await world.call("Drip")
    await caller.press("r", "page 1 of 2")
    caller.arrows("up", *["down"] * 8)
    await caller.press("\r", f"Profile: {names[8]}")
    await caller.press("q", "page 2 of 2")
    caller.arrows("up", "up")
    await caller.press("\r", f"Profile: {names[6]}")
    await caller.press("q++", "page 1 of 2")


async def test_my_rank_marks_the_callers_own_name(world):
    beats(world.store, "Drop", "Drip")
    await (await world.call("Drip")).press("rm\r", "Profile: Drip")


@pytest.mark.parametrize(("kind", "keys"), [("ansi", "rc"), ("ansi", "r\rc"), ("plain", "rc1\r")])
async def test_one_key_challenges_from_the_rankings_and_from_a_profile(world, kind, keys):
    beats(world.store, "Monsoon", "Drop")
    caller = await world.call("Drip", kind)
    await caller.press(f"{keys}\r", "Monsoon", "Call off")
    assert world.store.games.get(2).seat_of(account(world.store, "Monsoon").id)


async def test_a_profile_tells_a_career_and_replays_its_games(world):
    store = world.store
    beats(store, "Drip", "Monsoon")
    top_of_every_table(store, "Monsoon")
    for _ in range(2):
        beats(store, "Monsoon", "Drip")
    caller = await world.call("Drip")
    await caller.press("r\r", "Profile: Monsoon", "Against you you trail 1:2", "Turns 1533, place 1 of 3")
    await caller.see("Games 5, won 4", "Win streak 3, best 3", "rung 1, place 1", "ladder 1, Samotnik 3")
    await caller.see("Flut 1, Samotnik 1", "1533│", "1484│", "Pip the Tadpole", "5 Lost - Drip -16")
    await caller.press("2", "review of game 4")
    await caller.press("q", "Profile: Monsoon")
    caller.click(*caller.find("Pip the Tadpole"))
    await caller.see("review of game 3")


async def test_the_graph_shows_either_pace_and_outlasts_its_season(world):
    beats(world.store, "Drip", "Drop")
    world.store.indexes.start_season(START + timedelta(hours=1))
    days = [START + timedelta(days=days) for days in (1, 2)]
    game = pour(
        world.store, new_game(world.store, "Drip", "Drop", pace="daily", now=days[0]), min, min, now=days[0]
    )
    resigned(world.store, game, "Drip", now=days[1])
    world.now = days[1]
    deliver_events(world.store)
    caller = await world.call("Drip")
    await caller.press("y", "Daily, season 2", "1484│", "Daily 1484, place 2 of 2")
    await caller.press("g", "Turns, season 1", "1516│")
    assert not caller.shows("Turns 1516")


async def test_a_profile_below_the_top_reads_no_ledger_and_lists_no_folder_that_grows(world, monkeypatch):
    monkeypatch.setattr("engine.club.tally.TOP_KEPT", 1)
    beats(world.store, "Drop", "Drip")
    caller = await world.call("Drip")
    await caller.quiet()
    touched, read, keys = set(), Folder.read_bytes, Folder.keys
    monkeypatch.setattr(Folder, "read_bytes", lambda *call: touched.add(call[1].path) or read(*call))
    monkeypatch.setattr(Folder, "keys", lambda *call: touched.add(f"all {call[1].path}") or keys(*call))
    await caller.press("y", "1484, below place")
    assert "index/careers-{}.json" in touched
    assert not touched & {"index/ratings.json", "all users/{}.json", "all games/{}.json"}


async def test_a_profile_leads_to_a_message_and_to_ignoring(world):
    beats(world.store, "Monsoon", "Drop")
    caller = await world.call("Drip")
    await caller.press("r\ri", "Unignore")
    assert len(account(world.store, "Drip").ignored) == 1
    await caller.press("i", "I Ignore")
    assert not account(world.store, "Drip").ignored
    await caller.press("m", "No messages with Monsoon")


async def test_trophies_lead_to_their_tournament(world):
    win_a_tournament(world.store, "Drip")
    caller = await world.call("Drip")
    await caller.press("y", "Trophies Gold 1")
    await caller.press("t", "Trophies: Drip", "Gold Spring Cup")
    await caller.press("\r", "Spring Cup", "Bea")


async def test_a_deleted_caller_has_no_profile_to_open(world):
    beats(world.store, "Monsoon", "Drop")
    solve(world.store, account(world.store, "Spill"), world.store.boards.daily(TODAY))
    world.store.delete_account(account(world.store, "Spill").id, START)
    caller = await world.call("Drip")
    await caller.press("ds", "(deleted)", "Enter Close")
    await caller.press("qqr\r", "Profile: Monsoon")
    world.store.delete_account(account(world.store, "Monsoon").id, START)
    await caller.see("no longer exists")
    await caller.press("qq", "Main menu")


async def test_the_last_lesson_brings_a_notice_that_presents_its_badge(world, badge_notices):
    _, *all_but_the_first = [lesson.name for lesson in lessons()]
    drip = account(world.store, "Drip")
    world.store.users.update(drip.id, lambda user: replace(user, lessons=tuple(all_but_the_first)))
    caller = await world.call("Drip")
    await caller.press("yb", "Graduate 7/8", "0 of 28 badges")
    await caller.press("qqflb2\rb2\rc2\r", "New badge: Graduate")
    await caller.press(GO, "Well earned", "Solve every lesson", "Next badge: Finish a game of Flut.")
    await caller.press("b", "1 of 28 badges")


async def test_a_notice_of_badges_that_were_voided_leads_to_the_case(world, badge_notices):
    caller = await world.call("Drip")
    solve(world.store, account(world.store, "Drip"), world.store.boards.get("standard"))
    await caller.see("3 new badges")
    give_badges(world.store, "Drip")
    await caller.press(GO, "0 of 28 badges")


async def test_a_badge_does_not_hide_that_it_is_the_callers_turn(world, badge_notices):
    caller = await world.call("Drip")
    await caller.press("c", "Animation")
    game = new_game(world.store, "Drip", "Drop")
    await caller.see("Your turn")
    world.store.walls.post("main", game.origin.host, "Hello", START)
    await caller.see("Your turn", "+1")


async def test_a_door_caller_has_a_profile_too(doors):
    caller = await doors.over_pipes(door32(doors.folder, "Drip"))
    await caller.see("Main menu")
    await caller.press("y", "Profile: Drip", "Next badge")
    await caller.press("b", "Wet Feet")


@pytest.mark.parametrize("kind", ["ansi", "utf8", "amiga", "petscii"])
async def test_a_full_profile_and_every_shelf_open_within_ten_seconds_at_2400_baud(world, kind):
    long_career(world.store, "Monsoon")
    give_badges(world.store, "Monsoon", *BADGES)
    caller = await world.call("Drip", kind)
    await caller.press("r", "Monsoon")
    costs = [await cost(caller, key) for key in "\rb   "]
    assert max(costs) <= OPENING, costs


@pytest.mark.parametrize("code", languages())
def test_each_badge_has_words_that_fit(code):
    words = words_in(code)
    for name in BADGES:
        how = words(f"badges.{name}_how")
        assert len(ASCII.spell(words(f"badges.{name}"))) <= 18, name
        assert len(wrapped(ASCII.spell(how), TEXT_WIDTH)) <= 3, name
        assert len(wrapped(ASCII.spell(words("profile.try", how=how)), 37)) <= 2, name


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_each_badge_has_a_shape_of_its_own(kind):
    shapes = {tuple(text for text, _ in picture(kind, f"badges.{name}", 8, 4)) for name in BADGES}
    assert len(shapes - {()}) == len(BADGES)
