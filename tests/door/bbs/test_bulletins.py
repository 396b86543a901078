from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from door.arguments import parse_arguments
from door.bbs.bulletins import draw_bulletins
from door.commands import status
from engine.club.identity import HostIdentity
from engine.flut.game import Seat
from engine.samotnik.samfile import parse_sam
from screens.terminal.ansifile import parse_art
from screens.text.wording import Wording
from tests.support.host_parsers import codes_in
from tests.support.processes import door32, flutdoor
from tests.support.world import START, account, deliver_events, eventually, finish, new_game, solve


def bulletins_after_a_game(store, *names, realm="bbs"):
    users = [store.users.admit(HostIdentity(realm, name), START) for name in names]
    finish(store, new_game(store, *(Seat(user.person) for user in users)))
    return draw_bulletins(store, "en")


def lines_of(content):
    return [text.rstrip() for text, _ in parse_art(content)]


@pytest.mark.parametrize(
    ("alias", "shown"),
    [
        ("@HANGUP@", "&HANGUP&@bbs"),
        ("@EXEC:sh", "&EXEC:sh@bbs"),  # our own tag would close it
        ("@IFSEC=SYSOP x", "&IFSEC=SYSOP x@bbs"),
        ("|CL", "!CL"),
        ("|{pause}", "!{pause}"),
        ("%UN", "%un"),
        ("＠ＨＡＮＧＵＰ＠", "&HANGUP&"),
        ("｜ＣＬ ％ＵＮ", "!CL %un"),
        ("│CL", "CL"),  # a bar in ASCII only
        ("%ÄX %ĄX", "%ax"),
    ],
)
def test_an_alias_is_shown_but_never_obeyed(store, alias, shown):
    bulletins = bulletins_after_a_game(store, alias, "Drop")
    assert len(bulletins) == 6
    for content in bulletins.values():
        assert codes_in(content) == []
        assert shown in "\n".join(lines_of(content))


async def test_a_record_on_a_board_titled_with_codes_is_news_that_no_host_obeys(world):
    author = account(world.store, "Drop").person
    puzzle = parse_sam(b"##.\n" + b"\n" * 6 + b"..#\n", "two pawns").puzzle
    board = world.store.boards.publish(author, "@HANGUP@ |CL %UN", puzzle)
    player = account(world.store, "Drip")
    world.store.users.update(player.id, lambda user: replace(user, last_board=board.key))
    caller = await world.call("Drip")
    await caller.press("s", "@HANGUP@ |CL %UN")
    await caller.press("a1c1\r", "Solved")
    for suffix in ("ans", "txt", "asc"):
        news = world.data / f"bulletins/news.{suffix}"
        await eventually(lambda news=news: news.exists() and b"HANGUP" in news.read_bytes())
        assert codes_in(news.read_bytes()) == []
        assert b"&HANGUP& !CL %un" in news.read_bytes()


@pytest.mark.parametrize("command", ["door", "status"])
@pytest.mark.parametrize("flags", [[], ["--size", "@HANGUP@"]])
def test_a_failure_that_a_host_may_show_holds_no_code(tmp_path, command, flags):
    result = flutdoor(command, tmp_path / "@HANGUP@ |CL %UN" / "DOOR.SYS", "--data", tmp_path, *flags)
    shown = result.stdout + result.stderr
    assert result.returncode == 2
    assert "&HANGUP&" in shown
    assert codes_in(shown.encode()) == []


def test_the_status_line_holds_no_code(store, tmp_path, monkeypatch, capfdbinary):
    user = store.users.admit(HostIdentity("bbs", "Drip"), START)
    new_game(store, Seat(user.person), "Drop", now=datetime.now(UTC))
    monkeypatch.setattr(Wording, "say", lambda *_, **__: "@HANGUP@ |CL")  # as if the line named a rival
    status.run(parse_arguments(["status", str(door32(tmp_path, "Drip")), "--data", str(store.folder.root)]))
    assert capfdbinary.readouterr().out == b"Flut: &HANGUP& !CL (#1)\n"


def test_tags_stay_and_columns_line_up(store):
    bulletins = bulletins_after_a_game(store, "Drip", "|CL%UN@X0F@", "x" * 15 + "@EOF@", realm="north")
    for name in ("scores.ans", "scores.txt"):
        ranks = [line for line in lines_of(bulletins[name]) if "/1" in line]
        assert len(ranks) == 3
        assert all("@north " in line for line in ranks)
        assert len({line.index("/1") for line in ranks}) == 1
        assert codes_in(bulletins[name]) == []


def test_the_scores_have_the_boards_name_and_samotniks_tables(store):
    drip = account(store, "Drip")
    solve(store, drip, store.boards.get("standard"))
    solve(store, drip, store.boards.daily(START.date()))
    deliver_events(store)
    bulletins = draw_bulletins(store, "en", "Kübel |CL BBS")
    assert lines_of(bulletins["news.txt"])[0] == "  Kuebel !CL BBS: News"
    shown = " ".join(" ".join(lines_of(bulletins["scores.txt"])).replace("-", " ").split())
    assert "Samotnik: Most stars: 1 Drip@net 3 *" in shown
    assert "Samotnik: Puzzle of 2026 03 23: 1 Drip@net 5 moves" in shown
    assert "Samotnik: Record holders: 1 Drip@net 1 board" in shown
