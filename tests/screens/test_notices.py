"""The test's own store stands for another process: the server learns of its changes only from the disk."""

from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import product
from typing import get_args

import pytest

from engine.club.identity import HostIdentity
from engine.club.ignoring import with_ignored
from engine.club.notices import Notice, NoticeKind
from engine.flut.game import Seat
from screens.samotnik import play
from screens.session import notices
from screens.terminal.kinds import KINDS
from screens.text.notices import notice_text
from screens.text.wording import Wording
from screens.text.words import languages
from screens.ui import detour
from tests.screens.ui.test_screen_errors import calls
from tests.support.caller import PASSWORD
from tests.support.processes import door32, flutdoor
from tests.support.tournaments import opened
from tests.support.world import (
    START,
    account,
    count_results,
    deliver_events,
    eventually,
    new_game,
    pour,
    resigned,
)

GO = "\x07"


def write(store, sender, recipient, text="Hello"):
    store.messages.send(account(store, sender).id, account(store, recipient).id, text, START)


def invite(store, host, guest):
    return new_game(store, host, Seat(account(store, guest).person, invited=True))


def want_game(store, name):
    notice = Notice("wants_game", sender=account(store, name).person)
    store.inboxes.broadcast(notice, START + timedelta(minutes=5))


def ignore(store, name, other):
    store.users.update(account(store, name).id, partial(with_ignored, other=account(store, other).person))


def inbox_of(store, name):
    return store.inboxes.notices(account(store, name).id)


async def idle_in_settings(world, name="Drip", **options):
    caller = await world.call(name, **options)
    await caller.press("c", "Animation")
    return caller


@pytest.mark.parametrize("kind", KINDS)
async def test_a_notice_reaches_a_text_field_and_back_returns_to_the_half_typed_text(world, kind):
    game = new_game(world.store, "Drop", "Drip")
    caller = await world.call("Drip", kind)
    await caller.press("wpHalf a", "Half a")
    pour(world.store, game, "a1")
    await caller.see("Your turn against Drop", "Ctrl-G", "Half a")
    await caller.press(f" thou{GO}", "Flut: game 1")
    await caller.press("q", "Half a thou")
    caller.type("ght\r")
    await eventually(lambda: world.store.walls.get("main").posts)
    assert world.store.walls.get("main").posts[0].text == "Half a thought"
    assert caller.terminal.rings == 1


async def test_on_paper_a_notice_is_a_line_of_its_own_and_is_printed_once(world):
    caller = await world.call("Drip", "plain")
    await caller.press("wpHalf", "Half")
    write(world.store, "Drop", "Drip")
    await caller.until(lambda: caller.terminal.paper[-2:-1] == ["*[Ctrl-G] Message from Drop"])
    await caller.press(" done", "Half done")
    assert "\n".join(caller.terminal.paper).count("Message from Drop") == 1


async def test_a_click_on_the_notice_goes_there_and_a_question_waits(world):
    new_game(world.store, "Drip", "Drop")
    caller = await world.call("Drip", "utf8")
    await caller.press("xr", "Y Yes")
    write(world.store, "Spill", "Drip", "Do not give up")
    await caller.see("Message from Spill", "Y Yes")
    caller.click(*caller.find("Message from Spill"))
    await caller.see("Do not give up")
    await caller.press("q", "Flut: game 1", "Y Yes")


async def test_each_thing_that_a_game_can_tell_is_told(world):
    store = world.store
    caller = await idle_in_settings(world)
    game = invite(store, "Drop", "Drip")
    await caller.see("Drop invites you to play")
    game = store.seating.join(game.id, account(store, "Drip").id, START)
    await caller.see("Drip")
    store.walls.post(str(game.id), account(store, "Drop").id, "Good luck", START)
    await caller.see("Drop wrote in game 1")
    resigned(store, game, "Drop")
    await caller.see("You beat Drop")
    store.rematch(game.id, account(store, "Drop").id, START)
    await caller.see("Drop wants a rematch")
    await caller.press(GO, "game 2")


async def test_a_daily_turn_is_told_when_the_day_begins(world):
    pour(world.store, new_game(world.store, "Drip", "Drop", pace="daily"), "a1")
    caller = await idle_in_settings(world)
    world.now += timedelta(days=1)
    await caller.see("Your turn against Drop")


async def test_a_notice_shows_during_an_animation(world, monkeypatch):
    monkeypatch.setattr(play, "_WATCHED_JUMP_SECONDS", 600)
    caller = await world.call("Drip")
    await caller.press("s", "Pawns: 32")
    await caller.press("w", "Watching; any key stops")
    write(world.store, "Drop", "Drip", "Watching?")
    await caller.see("Message from Drop", "Pawns: 32")
    await caller.press(GO, "Watching?")


async def test_there_is_no_notice_of_the_game_on_screen_nor_of_the_computer(world):
    game = new_game(world.store, "Drop", "Drip")
    caller = await world.call("Drip")
    await caller.press("f1\r", "Flut: game 1")
    pour(world.store, game, "a1")
    await caller.see("Your turn")
    new_game(world.store, "Drip", "easy")
    await caller.press("qqc", "Animation")
    await caller.quiet(0.4)
    assert not caller.shows("Ctrl-G") and caller.terminal.rings == 0


async def test_a_notice_that_the_caller_plays_past_shrinks_to_a_count(world, monkeypatch):
    caller = await world.call("Drip")
    await caller.press("s", "Pawns: 32")
    write(world.store, "Drop", "Drip", "Still there")
    await caller.see("Message from Drop")
    await caller.press("d2d4\r", "Pawns: 31", "Message from Drop")
    monkeypatch.setattr(notices, "SECONDS_IN_FULL", 0)
    caller.arrows("up")
    await caller.see("1 new Ctrl-G")
    await caller.press(GO, "Still there")


async def test_a_notice_goes_when_it_is_no_longer_true(world):
    caller = await idle_in_settings(world)
    game = invite(world.store, "Drop", "Drip")
    await caller.see("invites you")
    world.store.seating.withdraw(game.id, account(world.store, "Drop").id, START)
    await caller.until(lambda: not caller.shows("Ctrl-G"))
    want_game(world.store, "Spill")
    await caller.see("Spill wants a game")
    world.now += timedelta(minutes=6)
    await caller.until(lambda: not caller.shows("Ctrl-G"))


async def test_a_broadcast_passes_over_its_sender_and_those_who_ignore_them(world):
    ignore(world.store, "Spill", "Drop")
    drip, drop, spill = [await idle_in_settings(world, name) for name in ("Drip", "Drop", "Spill")]
    want_game(world.store, "Drop")
    await drip.see("Drop wants a game")
    await spill.quiet()
    assert not drop.shows("wants a game") and not spill.shows("wants a game")


async def test_one_key_takes_up_another_callers_wish_for_a_game(world):
    drip, idler = await idle_in_settings(world), await world.call("Spill")
    drop = await world.call("Drop")
    drop.type("g")
    await drip.see("Drop wants a game")
    await idler.see("Live game Drop wants a game")
    await drip.press(GO, "Flut: game 1")
    await drop.see("Flut: game 1")
    await idler.until(lambda: not idler.shows("wants a game"))


async def test_the_menu_tells_of_an_open_tournament_and_its_round_rings_once(world):
    tournament = opened(world.store, "Drip", "Drop", "Spill", "Splash")
    await (await world.call("Puddle")).see("A tournament is open")
    caller = await idle_in_settings(world)
    world.store.director.start_now(tournament.id, None, START)
    await caller.see("round 1 is on Press")
    await caller.press(GO, tournament.title)
    assert caller.terminal.rings == 1


async def test_settings_silence_the_bell(world):
    caller = await idle_in_settings(world)
    caller.type("b")
    await eventually(lambda: not account(world.store, "Drip").preferences.bell)
    write(world.store, "Drop", "Drip")
    await caller.see("Message from Drop")
    assert caller.terminal.rings == 0


async def test_one_caller_can_neither_ring_on_nor_cover_the_notices_of_others(world):
    caller = await idle_in_settings(world)
    for count in range(1, notices.ANNOUNCED_FOR_ONE_SENDER + 1):
        write(world.store, "Pest", "Drip")
        await caller.until(lambda count=count: caller.terminal.rings == count)
    write(world.store, "Drop", "Drip")
    await caller.see("Message from Drop +1")
    rings = caller.terminal.rings
    write(world.store, "Pest", "Drip")
    invite(world.store, "Pest", "Drip")
    await caller.see("Message from Drop +2")
    assert caller.terminal.rings == rings


async def test_what_a_caller_has_read_as_it_came_does_not_count_against_its_sender(world):
    write(world.store, "Drop", "Drip", "Line 0")
    caller = await world.call("Drip")
    await caller.press("x", "Line 0")
    for number in range(1, notices.ANNOUNCED_FOR_ONE_SENDER + 1):
        write(world.store, "Drop", "Drip", f"Line {number}")
        await caller.see(f"Line {number}")
    invite(world.store, "Drop", "Drip")
    await caller.see("Drop invites you")
    assert caller.terminal.rings == 1


async def test_ignoring_a_caller_stops_their_messages_and_the_notice_of_their_posts(world):
    game = new_game(world.store, "Pest", "Drip")
    write(world.store, "Pest", "Drip", "Boo")
    caller = await world.call("Drip")
    await caller.press("x", "Boo")
    await caller.press("i", "no more from Pest")
    await caller.press("qm", "You ignore", "1 Pest")
    write(world.store, "Pest", "Drip", "Boo again")
    world.store.walls.post(str(game.id), account(world.store, "Pest").id, "Boo", START)
    pour(world.store, game, "a1")
    await caller.see("Your turn against Pest")
    assert not caller.shows("wrote") and not caller.shows("Message from")
    await caller.press("2\ri", "Pest can reach you again")
    assert not caller.shows("Boo again")


async def test_to_and_fro_between_notices_piles_up_only_so_many_screens(world, monkeypatch):
    monkeypatch.setattr(detour, "MOST_DETOURS", 2)
    caller = await idle_in_settings(world)
    for name in ("Ann", "Ben", "Cal", "Dee"):
        write(world.store, name, "Drip")
        await caller.see(f"Message from {name}")
        await caller.press(GO, f"You and {name}")
    await caller.press("q", "You and Ann")
    await caller.press("q", "Animation")


async def test_a_place_that_is_gone_costs_no_half_typed_text(world):
    caller = await world.call("Drip")
    await caller.press("wpHalf", "Half")
    world.store.inboxes.send(account(world.store, "Drip").id, Notice("game_begun", 99))
    await caller.see("Game 99 has begun")
    await caller.press(GO, "no such game", "Half")
    await eventually(lambda: not inbox_of(world.store, "Drip"))


async def test_the_digest_tells_what_happened_and_news_is_told_in_one_call_only(world):
    store = world.store
    resigned(store, new_game(store, "Drip", "Drop"), "Drop")
    count_results(store)
    store.inboxes.send(account(store, "Drip").id, Notice("lead_lost", sender=account(store, "Spill").person))
    write(store, "Drop", "Drip")
    caller = await world.call("Drip")
    await caller.see(
        "While you were away", "You beat Drop 1516 (+16)", "Spill took your lead", "Message from"
    )
    assert caller.terminal.rings == 0
    await caller.hang_up()
    await eventually(lambda: [notice.kind for notice in inbox_of(store, "Drip")] == ["message"])
    caller = await world.call("Drip")
    await caller.press("x", "end of game 1")
    await caller.press("q", "Read the message from Drop")
    await caller.press("x", "Hello")
    await caller.press("q", "Main menu")
    assert not caller.shows("While you were away")


async def test_the_sysops_word_reaches_an_idle_caller(world):
    game = resigned(world.store, new_game(world.store, "Drip", "Drop"), "Drop")
    caller = await idle_in_settings(world)
    world.store.games.void(game.id)
    deliver_events(world.store)
    await caller.see("voided the result of game 1")


async def test_an_idle_menu_follows_who_is_on(world):
    drip = await world.call("Drip")
    await drip.see("Only you just now")
    drop = await world.call("Drop")
    await drip.see("Who is on Drop")
    await drop.hang_up()
    await drip.see("Only you just now")


async def test_a_door_caller_and_a_telnet_caller_write_to_each_other(doors, world):
    await world.start(real_time=True)
    drop = await idle_in_settings(world, "Drop")
    drip = await doors.over_pipes(door32(world.folder, "Drip"))
    await drip.see("Main menu")
    await drip.press("mwDrop@net\r\rAre you there?\r", "Are you there?", "to write a message")
    await drip.press("qqs", "Pawns: 32")
    await drop.see("Message from Drip@bbs")
    await drop.press(f"{GO}\rI am\r", "Are you there?", "I am")
    await drip.see("Message from Drop@net", "Pawns: 32")
    await drip.press(GO, "I am")


async def test_the_call_knows_whether_a_turn_waits_even_in_the_game_on_screen(world):
    game = new_game(world.store, "Drop", "Drip")
    caller = await world.call("Drip")
    await caller.press("f1\r", "Flut: game 1")
    [call] = calls(world)
    assert not call.turn_waits
    pour(world.store, game, "a1")
    await eventually(lambda: call.turn_waits)
    caller.type("c3\r")
    await eventually(lambda: not call.turn_waits)


@pytest.mark.parametrize("language", languages())
def test_every_notice_fits_the_title_bar_of_a_commodore(store, language):
    wording = Wording(language, KINDS["petscii"].charset, store.schedule, lambda: START)
    wording.realm = "net"
    sender = account(store, "Splash").person
    for kind, text, who in product(get_args(NoticeKind), ("", "won", "lost"), (sender, None)):
        shown = notice_text(wording, Notice(kind, 123, who, text, figure=12), width=30)
        assert not shown.endswith("."), "it is cut"


@pytest.mark.parametrize("language", languages())
async def test_a_narrow_main_menu_shows_all_of_its_keys(world, language):
    account(world.store, "Drip")
    await world.start(language=language)
    caller = await world.connect("petscii")
    await caller.until(lambda: caller.shows(":"))
    await caller.press(f"Drip\r{PASSWORD}\r", " M ", " Q ", "* ", "Profil")


def test_status_tells_the_digest_in_its_one_line(store, tmp_path):
    now = datetime.now(UTC)
    drip = store.users.admit(HostIdentity("bbs", "Drip", "Test Caller", 7), now)
    game = pour(store, new_game(store, Seat(drip.person), "Drop", now=now), *[min] * 4, now=now)
    store.games.resign(game.id, account(store, "Drop").id, now)
    count_results(store)
    store.messages.send(account(store, "Drop").id, drip.id, "Well played", now)
    store.inboxes.send(drip.id, Notice("record_lost"))
    line = flutdoor("status", door32(tmp_path, "Drip"), "--data", store.folder.root).stdout
    assert line == "Flut: 1 game has ended (#1); rating +16; 1 record lost; messages from 1 caller\n"
