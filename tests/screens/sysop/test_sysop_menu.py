import logging
from datetime import timedelta

import pytest

from engine.club.identity import HostIdentity
from engine.club.notices import BROADCASTS_KEPT, Notice
from engine.errors import Refused
from engine.names import Person
from engine.service.deeds import Deeds, Doer
from tests.support.link import League
from tests.support.processes import door32
from tests.support.sysop import make_sysop, troll
from tests.support.world import START, account, eventually, free_port


async def say_yes(caller, keys, question, *answer):
    await caller.press(keys, question, "Yes")
    await caller.press("y", *answer)


async def at_the_menu(world):
    make_sysop(world.store)
    sysop = await world.call("Drip")
    await sysop.press("!", "Sign-ups")
    return sysop


async def test_the_menu_comes_and_goes_with_the_mark(world):
    caller = await world.call("Drip")
    await caller.press("!w", "The wall")
    await caller.press("q", "Main menu")
    assert not caller.shows("Sysop")
    make_sysop(world.store)
    await caller.see("! Sysop")
    await caller.press("!w", "Close the walls?")
    Deeds(world.store).mark(account(world.store, "Drip").id, False)
    await caller.see("Main menu", "no longer a sysop")
    assert world.store.closed() == ()


def test_each_deed_looks_at_the_mark_again(store):
    rogue, victim = account(store, "Drip"), troll(store)
    board = store.boards.boards()[0][-1]
    deeds = Deeds(store, Doer(rogue.id))
    tries = {
        **{name: [victim.id] for name in ("ban", "unban", "purge")},
        **{name: [2] for name in ("end_game", "void_game", "reopen_game")},
        **{name: [1] for name in ("start_tournament", "cancel_tournament")},
        **{name: ["192.0.2.7"] for name in ("unban_address", "announce", "open_tournament", "note_look")},
        **{"who": [], "withdraw_announcement": [], "mark": [rogue.id, True], "remove_board": [board]},
        **{"ban_address": ["192.0.2.7", None], "set_switch": ["walls", False], "remove_post": ["main", 1]},
        **{"enter_in_tournament": [1, rogue.id], "check": []},
    }
    harmless = {"note", "address_bans", "network_to_ban", "has_own_address"}
    assert {name for name in vars(Deeds) if not name.startswith("_")} - harmless == tries.keys()
    for name, arguments in tries.items():
        with pytest.raises(Refused, match="not_sysop"):
            getattr(deeds, name)(*arguments)


def test_a_sysop_bans_neither_themselves_nor_another_sysop(store):
    make_sysop(store, "Drop")
    deeds = Deeds(store, Doer(account(store, "Drip").id, by_level=True, address="192.0.2.7"))
    for name in ("Drip", "Drop"):
        with pytest.raises(Refused, match="is_sysop"):
            deeds.purge(account(store, name).id)
    with pytest.raises(Refused, match="own_address"):
        deeds.ban_address("192.0.2.0/24", None)


async def test_a_troll_is_dealt_with_from_their_post(world, caplog):
    caplog.set_level(logging.INFO, "flutdoor")
    troll(world.store)
    rude, opponent = await world.call("Troll"), await world.call("Drop")
    await opponent.press("w", "tadpoles")
    sysop = await at_the_menu(world)
    await sysop.press("p\ra", "2 unfinished games", "telnet 127.0.0.1")
    await say_yes(sysop, "b", "Ban Troll", "2 games still wait")
    await rude.see("closed this account")
    await say_yes(sysop, "t", "resign their games", "all is cleared away", "no games or posts")
    await opponent.until(lambda: opponent.shows("Good evening") and not opponent.shows("tadpoles"))
    await opponent.see("You beat Troll")
    assert not sysop.shows("Ban their address")  # which is a gateway's
    with pytest.raises(Refused):  # as for a post that was on its way
        world.store.walls.post("main", account(world.store, "Troll").id, "One more", START)
    await sysop.press("qqn\r", "Lift the ban")
    await sysop.press("qqcTroll\ru", "The ban is lifted")
    for deed in ("looked at the posts", "banned Troll@net", "purged Troll@net", "unbanned Troll@net"):
        assert f"sysop Drip@net from 127.0.0.1: {deed}" in caplog.text


async def test_posts_boards_games_addresses_and_tournaments(world):
    store = world.store
    troll(store)
    sysop = await at_the_menu(world)
    await say_yes(sysop, "p2\rr", 'Remove "Rude talk"', "Removed.")
    await say_yes(sysop, "qb\rr", 'Remove "Rude title"', "No caller has published")
    assert store.walls.get("2").posts == () and len(store.walls.get("main").posts) == 2

    await say_yes(sysop, "qgn2\re", "End game 2", "Game 2 has ended")
    await say_yes(sysop, "n1\rx", "out of the ratings", "Game 1 is void")
    await sysop.press("n99\r", "no such game")
    assert (store.games.get(1).result.excluded, store.games.get(2).result.ending) == ("void", "cancelled")

    await sysop.press("qna192.0.2.0/24\r2", "192.0.2.0/24 is banned", "tomorrow 12:00")
    await say_yes(sysop, "\r", "Lift the ban", "Nobody is banned")

    await sysop.press("qtnBig Cup\r", "enter for a week")
    await sysop.press("\reDrop\r", "Drop is entered")
    await say_yes(sysop, "\rs", "start it now", "first round is on")
    await say_yes(sysop, "\rc", "Call it off", "is cancelled")
    assert [summary.state for summary in store.tournaments.index().summaries] == ["open", "cancelled"]


async def test_switches_work_at_once_and_spare_our_own_bbs(world):
    secret = "the north secret"
    await world.start(rlogin={"port": free_port(), "hosts": [{"tag": "north", "secret": secret}]})
    sysop = await at_the_menu(world)
    await say_yes(sysop, "s", "Close sign-ups?", "Sign-ups are closed")
    await say_yes(sysop, "w", "Close the walls?", "walls are closed")
    newcomer, sent = await world.connect(), await world.connect(way="rlogin", telnet=False)
    await newcomer.see("Name:")
    await newcomer.press("Dew\r", "closed sign-ups")
    sent.terminal.strict = False  # the answer to a greeting is a NUL
    sent.send(f"\0{secret}\0Dew\0ansi-bbs/38400\0".encode())
    await sent.see("no new callers")
    assert world.store.users.admit(HostIdentity("bbs", "Dew"), START)

    await sysop.press("s", "Sign-ups are open")
    await newcomer.sign_up("Dew")
    await newcomer.press("wp", "closed the walls")
    await sysop.press("w", "walls are open")
    await newcomer.press("pHello\r", "Hello", "Dew")


async def test_an_announcement_reaches_those_on_and_later_callers_until_they_have_read_it(world):
    text = "The board closes at ten for an hour, to get a new disk."
    drop, on_paper = await world.call("Drop"), await world.call("Dew", "plain", size=(40, 24))
    await drop.press("s", "Pawns:")
    sysop = await at_the_menu(world)
    await sysop.press(f"a{text}\r", "It stands for a day")
    await drop.see(f"Sysop: {text}")
    await on_paper.see(f"Sysop: {text}")
    await drop.press("\x07", "From the sysop", "to get a new")
    await eventually(lambda: account(world.store, "Drop").announcement_read)
    await (await world.call("Drop")).press("m", "Nothing waits")
    await (await world.call("Spill")).see(text)

    Deeds(world.store).announce("Done.")
    await drop.see("Sysop: Done.")
    await sysop.press("x", "is withdrawn")
    await (await world.call("Spill")).press("m", "Nothing waits")


def test_callers_cannot_push_an_announcement_out(store):
    Deeds(store).announce("Hello")
    for number in range(BROADCASTS_KEPT + 1):
        sender = Person(f"{number:016}", "Drop", "net")
        store.inboxes.broadcast(Notice("wants_game", sender=sender), START + timedelta(minutes=1))
    assert store.inboxes.broadcasts().announcement_at(START)
    assert not store.inboxes.broadcasts().announcement_at(START + timedelta(days=1))


async def test_a_drop_files_level_holds_for_its_own_call(doors):
    config = doors.folder / "config.toml"
    config.write_text("sysop_level = 50")
    caller = await doors.over_pipes(door32(doors.folder, "Drip"), "--config", config)
    await caller.see("! Sysop")
    await caller.press("!", "Today: 1 call, 1 caller")
    await say_yes(caller, "w", "Close the walls?", "walls are closed")
    await eventually(lambda: "sysop Drip@bbs: closed the walls" in (doors.data / "flutdoor.log").read_text())
    unconfigured = await doors.over_pipes(door32(doors.folder, "Drip"))
    await unconfigured.see("Main menu", "Quit")
    assert not unconfigured.shows("Sysop")


async def test_a_linked_boards_sysop_is_one_only_at_home(world):
    league = League(world)
    try:
        await league.start(sysop_level=1)
        north = await league.member("north")
        config = north.folder / "config.toml"
        config.write_text("sysop_level = 50")
        caller = await north.call("Drip", "--config", config)
        await caller.press("!w", "The wall")
        await caller.press("qb", "Main menu", "! Sysop")

        Deeds(world.store).set_switch("sign-ups", is_open=False)
        await (await north.call("Dew", number=8, real_name="New Caller")).see("no new callers")
    finally:
        await league.close()
