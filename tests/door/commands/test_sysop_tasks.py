"""The sysop's tasks at the command line, run in this process."""

import json
from datetime import timedelta

import pytest

from engine.errors import BadInput, Refused
from engine.service.deeds import Deeds
from engine.store import registry
from engine.time import system_clock
from tests.door.commands.in_process import output_of
from tests.support.link import caller_from
from tests.support.sysop import call_from, troll
from tests.support.world import account, problems


@pytest.fixture
def admin(store, tmp_path):
    account(store, "Drop")
    config = tmp_path / "config.toml"
    config.write_text('data = "data"\ntimezone = "UTC"')
    store.folder.disk.remove(registry.CLOCK.file())  # the command goes by the real clock

    def admin(*words):
        return output_of("admin", *words, "--yes", "--config", config)

    return admin


def test_a_plain_ban_says_what_it_leaves_and_a_purge_clears_that_away(store, admin):
    user = troll(store, now=system_clock())
    call_from(store, "Troll", "ssh", "203.0.113.66")
    said = admin("ban", "Troll")
    assert "2 unfinished games, 2 posts, 1 message, 1 board, 1 tournament title" in said
    assert "Game 2 (Troll@net, Drop@net) waits for them" in said and "admin purge Troll@net" in said
    assert store.games.get(2).running

    assert "ban-address 203.0.113.66" in admin("purge", "Troll")
    assert store.users.get(user.id).banned
    assert store.games.get(2).result.winners == (2,) and store.games.get(3).result.ending == "cancelled"
    assert store.games.get(1).result.counts and store.tournaments.summary(1).state == "cancelled"
    assert [post.text for post in store.walls.get("main").posts] == ["Good evening"]
    assert "message" not in [notice.kind for notice in store.inboxes.notices(account(store, "Drop").id)]
    files = [path for path in store.folder.root.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"Rude" in path.read_bytes()] == [
        f"{user.id}.json"
    ]  # their own copy
    assert problems(store) == []
    assert admin("ban", "Troll") == "Troll@net is banned.\n"
    log = (store.folder.root / "flutdoor.log").read_text()
    assert "sysop at the command line: purged Troll@net: games 2, posts 2, messages 1, boards 1" in log


def test_a_name_is_never_offered_for_a_shell_to_obey(store, admin):
    person = caller_from(store, "$(reboot)@north")
    store.walls.post("main", person.id, "Hello", system_clock())
    assert admin("ban", person.address).endswith(f"admin purge {person.id}\n")


def test_only_our_own_callers_can_be_marked(store, admin):
    admin("sysop", "Drop")
    assert admin("users").endswith("sysop\n")
    admin("sysop", "Drop", "--off")
    assert not account(store, "Drop").is_sysop()
    stranger = caller_from(store, "Dew@north")
    with pytest.raises(BadInput, match="cannot be a sysop"):
        admin("sysop", "Dew@north")
    assert not store.users.get(stranger.id).is_sysop(by_level=True)


def test_bans_and_switches_are_listed_and_lifted(store, admin):
    assert "192.0.2.0/24 is banned for good" in admin("ban-address", "192.0.2.77/24")
    assert "2001:db8::/64 is banned until" in admin("ban-address", "2001:DB8::5", "--for", "2d")
    assert "198.51.100.1 is banned" in admin("ban-address", "::ffff:198.51.100.1")
    admin("close", "walls")
    assert [line.split()[0] for line in admin("bans").splitlines()] == [
        *("192.0.2.0/24", "2001:db8::/64", "198.51.100.1", "The")
    ]
    with pytest.raises(Refused, match="walls_closed"):
        store.walls.post("7", account(store, "Drop").id, "Hello", system_clock())
    with pytest.raises(BadInput, match=r"part of 192\.0\.2\.0/24"):
        admin("unban-address", "192.0.2.9")
    for address in ("192.0.2.0/24", "2001:db8::9", "198.51.100.1"):
        admin("unban-address", address)
    admin("open", "walls")
    assert admin("bans") == "Nobody is banned, and nothing is closed.\n"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["ban-address", "example.org"], "not like 192.0.2.7"),
        (["ban-address", "0.0.0.0/0"], "too wide"),
        (["ban-address", "192.0.2.7", "--for", "soon"], "not like 30m"),
        (["unban-address", "192.0.2.7"], "not banned"),
        (["close", "doors"], "sign-ups"),
        (["announce", " \x1b "], "needs some text"),
        (["announce", "x" * 141], "140 characters"),
        (["announce"], "give either"),
        (["announce", "--withdraw"], "No announcement"),
        (["stats", "--days", "0"], "1 to 365"),
    ],
)
def test_bad_input_names_its_cause(store, admin, words, complaint):
    with pytest.raises(BadInput, match=complaint):
        admin(*words)
    assert Deeds(store).address_bans() == store.closed() == store.inboxes.broadcasts().standing == ()


def test_who_lists_each_call_with_its_way_and_address(store, admin):
    assert admin("who") == "Nobody is on.\n"
    call_from(store, "Drop", "ssh", "203.0.113.66")
    call_from(store, "Drop", "door", "")
    assert [line.split()[:3] for line in admin("who").splitlines()[1:]] == [
        ["Drop@net", "ssh", "203.0.113.66"],
        ["Drop@net", "door", "-"],
    ]


def test_stats_count_each_caller_once_in_each_period(store, admin):
    now = system_clock()
    troll(store, now=now)
    for ago, caller, way in ((40, 1, "ssh"), (3, 2, "door"), (0, 2, "door"), (0, 2, "web"), (0, 3, "door")):
        store.presence.count_call(f"{caller:016}", way, now.date() - timedelta(days=ago))
    stats = json.loads(admin("stats", "--json"))
    assert stats["today"] == {
        **{"calls": 3, "callers": 2, "new_accounts": 0, "games_started": 2, "games_finished": 1},
        "ways": {"door": 2, "web": 1},
    }
    assert stats["days"][-1] == {"date": str(now.date()), **stats["today"]} and len(stats["days"]) == 30
    periods = [(stats[name]["calls"], stats[name]["callers"]) for name in ("week", "month", "year")]
    assert periods == [(4, 2), (4, 2), (5, 3)]

    lines = admin("stats", "--days", "4").splitlines()
    assert ["By", "door", "2", "3", "3", "3"] in [line.split() for line in lines]
    bars = [line.partition("|")[2] for line in lines if "|" in line]
    assert bars == ["       #"] * 4 + [" #     #"] * 2
    assert max(map(len, admin("stats", "--days", "365").splitlines())) < 80
