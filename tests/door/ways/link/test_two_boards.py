"""The whole of it as two sysops and their callers meet it, with nothing but real processes."""

import asyncio
import stat

from door.release import VERSION
from engine.store.system import read_clocks
from tests.support.processes import door32, exit_code, flutdoor, serving
from tests.support.systems import WINDOWS
from tests.support.world import eventually, open_store


async def test_callers_of_two_boards_play_each_other_while_the_hub_is_killed(league, tmp_path):
    hub, port = tmp_path / "hub", league.port
    north, south = league.board("north"), league.board("south")

    with serving(hub) as server:  # with no link port
        for board in (north, south):
            tag = board.folder.name
            invited = flutdoor("admin", "invite", tag, "--address", f"127.0.0.1:{port}", "--data", hub)
            assert f"listening for boards on port {port}; it needs no restart" in invited.stderr
            (line,) = invited.stdout.splitlines()
            joined = flutdoor("join", line, "--data", board.data)
            assert f"Linked to the hub at 127.0.0.1:{port}, as {tag}." in joined.stdout, joined.stderr
        drip = await north.call("Drip")
        drop = await south.call("Drop")
        await drip.press("o", "Drop@south")
        await drip.press("c", "Send the challenge")
        drip.type("\r")
        await drop.see("Drip@north invites you to play")
        await drop.press("\x07", "Drip@north challenges you!")
        await drop.press("\r", "Flut: game 1")
        await drop.press("/Good luck\r")
        await drip.see("Drop@south: Good luck")
        store = open_store(hub, read_clocks)
        await eventually(lambda: store.games.get(1).running)
        seats = {
            seat: drip if one.name == "Drip" else drop for seat, one in store.games.get(1).people.items()
        }

        async def pour(bucket):
            game = store.games.get(1)
            caller = seats[store.schedule.awaited(game, store.clock.now())[0]]
            await caller.see("Your turn")
            caller.type(f"{bucket}\r")
            await eventually(lambda: len(store.games.get(1).moves) > len(game.moves))
            return caller

        await pour("a1")
        await pour("c3")
        server.kill()
        for caller in (drip, drop):
            await caller.see("The link to the other BBSes has broken")

    with serving(hub):
        for caller in (drip, drop):
            await caller.see("Flut: game 1")
        await pour("a1")
        await pour("c3")
        await drop.press("r", "Y Yes")
        await drop.press("y", "Rematch")
        assert [move.move for move in store.games.get(1).moves if move.is_pour] == ["a1", "c3"] * 2
        await eventually(lambda: store.indexes.standings().league.table)
        assert [rating.tag for rating in store.indexes.standings().league.table] == ["north", "south"]

        listed = flutdoor("admin", "links", "--data", hub).stdout.splitlines()
        assert listed[1].split()[:2] + listed[1].split()[-3:] == ["north", "linked", "1", "1", VERSION]
        await drip.hang_up()
        assert await exit_code(drip.process) == 0
        await asyncio.to_thread(flutdoor, "status", door32(north.folder, "Drip"), "--data", north.data)
        assert "Drip@north" in (north.data / "bulletins/scores.txt").read_text()

    assert WINDOWS or stat.S_IMODE((north.data / "link/member.json").stat().st_mode) == 0o600
    secret = north.membership.secret.encode()
    files = [path for path in tmp_path.rglob("*") if path.is_file() and secret in path.read_bytes()]
    assert files == [north.data / "link/member.json"]
