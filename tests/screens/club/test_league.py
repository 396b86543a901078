"""The boards' league: how it is counted, and that its pages fit."""

from datetime import timedelta

import pytest

from door.bbs.bulletins import draw_bulletins
from screens import link_break
from screens.terminal.kinds import KINDS
from screens.text import words
from screens.visit import _run_menu
from tests.support.caller import PASSWORD
from tests.support.emulators import EMULATORS
from tests.support.host_parsers import codes_in
from tests.support.inspector import Inspector
from tests.support.link import beat, busy_league, link_boards
from tests.support.world import START, deliver_events


def table_of(store):
    return [(one.tag, round(one.points), one.won, one.lost) for one in store.indexes.standings().league.table]


def test_only_games_between_boards_count_and_each_pair_is_a_match(store):
    beat(store, "Drip@north", "Drop@north")
    beat(store, "Dew", "Mist@bbs", now=START + timedelta(minutes=1))
    assert table_of(store) == [] and "league.txt" not in draw_bulletins(store, "en")
    beat(store, "Drip@north", "Dew", now=START + timedelta(minutes=2))
    assert table_of(store) == [("north", 1512, 1, 0), ("hub", 1488, 0, 1)]
    crowd = beat(store, "Fog@south", "Drip@north", "Drop@north", now=START + timedelta(minutes=3))
    league = store.indexes.standings().league
    assert {one.tag: (one.won, one.lost) for one in league.table} == {
        "south": (2, 0),
        "north": (1, 2),
        "hub": (0, 1),
    }
    assert [match.takes_the_lead for match in league.matches] == [False, True, True]
    store.rebuild()
    assert store.indexes.standings().league == league

    store.games.void(crowd.id)
    deliver_events(store)
    assert table_of(store) == [("north", 1512, 1, 0), ("hub", 1488, 0, 1)]
    store.indexes.start_season(START + timedelta(days=1))
    assert table_of(store) == []


def test_the_league_has_a_bulletin_and_makes_the_paper(store):
    link_boards(store, "north", "quiet")
    beat(store, "|CL@north", "Drip@bbs", now=START + timedelta(minutes=1))
    bulletins = draw_bulletins(store, "en", for_members=True)
    league, news = (" ".join(bulletins[f"{name}.txt"].decode().split()) for name in ("league", "news"))
    assert "1 north 1512 1 0 0 2 hub 1488 0 0 1 quiet -" in league
    assert "!CL@north beats Drip@bbs. north takes the lead!" in league
    assert "north takes the lead!" in news and "Welcome, quiet!" in news
    assert not any(map(codes_in, bulletins.values()))


@pytest.mark.parametrize("language", words.languages())
async def test_a_hubs_pages_fit_every_terminal(world, monkeypatch, language):
    async def menu_of_a_linked_call(call, _):
        await _run_menu(call, "hub")

    busy_league(world.store)
    monkeypatch.setattr("screens.visit._run_menu", menu_of_a_linked_call)
    inspector = Inspector(monkeypatch)
    await world.start(language=language)
    walk = [
        (f"Drip\r{PASSWORD}\r", "keys.all_boards"),
        ("o", "keys.challenge_caller"),
        ("qr", "keys.league"),
        ("b", "linked.rating"),
        (" ", "linked.news"),
        ("?qqqn", "title.news"),
    ]
    for kind, size in [*((kind, None) for kind in KINDS), ("utf8", (40, 24))]:

        def say(key, kind=kind):
            return KINDS[kind].charset.spell(words.words_in(language)(key))

        caller = await world.connect(kind, size=size)
        await caller.see(say("prompt.name"))
        for keys, expected in walk:
            await caller.press(keys, say(expected))
        await caller.hang_up()

        terminal = EMULATORS[kind](*([size] if size else []))
        terminal.feed(link_break.notice(kind, size, language))
        shown = " ".join(terminal.text.split())
        assert say("linked.nothing_lost") in shown and say("keys.quit") in shown
    assert inspector.faults == set()
