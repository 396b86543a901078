"""What each store format holds must open, whole, in every later version. Never edit a sample."""

import shutil
from datetime import date
from pathlib import Path

from engine import passwords
from engine.club import solitaire
from engine.club.identity import HostIdentity
from engine.samotnik.puzzle import chains
from tests.support.world import open_store, pour, problems


def test_format_1(tmp_path):
    store = open_store(
        shutil.copytree(Path(__file__).with_name("sample_stores") / "format-1", tmp_path / "data")
    )
    assert problems(store) == []

    user = store.users.find("trickle")
    assert passwords.matches("open sesame", user.password) and store.users.renamed().names == {
        user.id: "Trickle"
    }
    assert (user.preferences.language, user.preferences.animation, user.lesson_taken) == ("pl", False, True)
    assert user.preferences.terminals == {"telnet syncterm ansi": "amiga"}
    assert store.users.recognise(HostIdentity("bbs", "KÜBEL", "Test Caller", 7)).name == "Kübel"
    assert store.users.find("spill@north").password is None

    ended, running, waiting = store.games.of(user)[0]
    assert (ended.result.winners, ended.position.winners()) == ((1,), [1])
    assert waiting.seat(2).invited and waiting.open_seats() == [3]
    assert (running.pace, running.settings.direction, running.seat(3).computer) == ("daily", "x", "hard")
    assert [move.move for move in pour(store, running, "a1", now=running.last_event).moves] == ["c3", "a1"]

    standings = store.indexes.standings()
    assert (standings.season, standings.champions[0].rating.points) == (2, 1516)
    store.indexes.rebuild()
    assert store.indexes.standings() == standings
    assert [post.text for wall in ("main", "2") for post in store.walls.get(wall).posts] == [
        "Grüße",
        "Good luck",
    ]

    standard, day = store.boards.get("standard"), date(2026, 3, 23)
    assert chains(solitaire.attempt(user, standard)) == ["d2-d4", "f3-d3"]
    assert solitaire.progress(user, standard).fewest_moves == 18
    assert store.solitaire.records()[standard.puzzle.fingerprint()].moves == 18
    assert (solitaire.streak(user, day), len(store.solitaire.daily(day))) == (1, 1)
    assert [(board.title, board.author.name) for board in store.boards.boards()[0] if board.author] == [
        ("Tiny", "Kübel")
    ]
