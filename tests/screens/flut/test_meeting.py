"""Two callers find each other. Each key that they press is one that their screen has just named."""

from tests.support.processes import door32

CTRL_G = "\x07"


async def by_seat(*callers):
    """The one who pours first, and the other."""
    turns = [await caller.see_one_of("Your turn", "to pour.") for caller in callers]
    return callers if turns[0] == "Your turn" else callers[::-1]


async def test_a_telnet_caller_and_a_door_caller_meet_talk_play_on_the_clock_and_rematch(world, doors):
    await world.start(real_time=True)
    drip = await world.call("Drip")
    drop = await doors.over_pipes(door32(world.folder, "Drop"))
    await drop.see("Main menu")
    await drop.press("s", "Pawns: 32")

    await drip.see("G Live game", "Who is on Drop@bbs")
    await drip.press("g", "Looking for a rival")
    await drop.see("Drip@net wants a game Press Ctrl-G")
    await drop.press(CTRL_G, "Flut: game 1", "Drip@net (here)", "5:00", "Press / and say hello")
    await drop.press("/Good luck\r")
    await drip.see("Drop@bbs: Good luck")

    first, second = await by_seat(drip, drop)
    for mover, waiter, bucket in [(first, second, "a1"), (second, first, "f6")] * 2:
        await mover.see("Your turn")
        await mover.press(f"{bucket}\r", "to pour.")
        await waiter.see("Your turn")
    await first.see("R Resign")
    await first.press("r", "Y Yes")
    await first.press("y", "end of game 1", "Z Rematch")

    await first.press("z", "to answer")
    await second.see("Z accepts")
    await second.press("z", "Flut: game 2", "Your turn", "5:00")
    await first.see("Flut: game 2", "to pour.")
    assert world.store.indexes.ledger().ratings["turns"].keys() == {
        person.id for person in world.store.games.get(2).people.values()
    }


async def test_a_challenge_from_who_is_on_is_declined_and_then_accepted(world):
    drip, drop = await world.call("Drip"), await world.call("Drop")
    await drip.press("o", "Drop", "C challenges")
    for answer, outcome in (("n", "Drop has declined"), ("\r", "Flut: game 2")):
        await drip.press("c", "Drop is on just now")
        await drip.press("\r", "Waiting for Drop to answer")
        await drop.see("Press Ctrl-G")
        await drop.press(CTRL_G, "Drip challenges you!", "Press Enter to play, or N to decline")
        drop.type(answer)
        await drip.see(outcome)
        await drip.press("q", "C challenges")
    assert world.store.games.get(2).clock
