"""Every screen, terminal and language. The emulators refuse any byte that their terminal lacks."""

import pytest

from engine.club.accounts import SshKey
from screens.terminal.kinds import KINDS
from screens.text import words
from tests.gallery.stage import LONG_NAME, give_drip_games
from tests.support.caller import PASSWORD
from tests.support.flut_puzzles import TODAY, winning_keys, wrong_pour
from tests.support.inspector import Inspector, screen_names
from tests.support.live_games import LIVE_WALK, TALK_WALK
from tests.support.meeting import come_on
from tests.support.profiles import AUTHORS_WALK, BADGE_WALK, PROFILE_WALK
from tests.support.tournaments import TOURNAMENT_WALK, finished
from tests.support.world import START, account, solve

GUEST_SCREENS = {"guest_game", "guest_puzzle"}  # only a link leads there; `guest/` walks them
HUB_SCREENS = {"league"}  # `club/test_league.py` walks it
SYSOP_SCREENS = {"sysop", "announcement"}  # `sysop/test_screens_fit.py` walks them
# The keys to press, and words that must then be on the screen.
WALK = [
    ("", "menu.next"), ("?", None), ("q", "keys.daily"),
    ("c", "form.animation"), ("?", None), ("qp", "prompt.old_password"), ("\r", "keys.back"),
    ("k", "ssh.yours"), ("?", None), ("q1\r", "keys.yes"), ("nq", "form.animation"),
    ("q", "keys.daily"),
    ("m", "inbox.waiting"), ("?", None), ("qwDrop\r", "messages.write"), ("?", None),
    ("q\r", "prompt.message"), *BADGE_WALK, ("q", "inbox.conversations"),
    ("q", "keys.daily"),
    ("n", "title.news"), ("?", None), ("qq", "keys.daily"),
    ("r", "club.rating"), ("m", None), ("?", None),
    *PROFILE_WALK, ("q", "keys.daily"),
    ("a", "club.chains"), ("?", None), ("qq", "keys.daily"),
    ("w", "club.new"), ("p", "prompt.post"), ("Hello\r", "keys.close"), *AUTHORS_WALK, ("?", None),
    ("qq", "keys.daily"),
    ("o", "keys.challenge_caller"), ("?", None), ("qq", "keys.daily"),
    ("f", "lobby.turn"), ("?", None), ("qc", "flut.which_level"), ("q", None), ("n", "form.direction"),
    ("?", None), ("qg", "new.fast"), ("gggg", "new.crowd"), ("t", None), ("2", None),
    ("x", "prompt.number"), ("\r", "keys.invite"), ("q", "lobby.turn"),
    ("l", None), ("?", None), ("qb2\r", None), ("b2\r", None), ("c2\r", "lesson.solved"),
    ("q", "lobby.turn"), ("r", "keys.ladder_table"), ("?", None), ("qt", "ladder.empty"), ("?", None),
    ("qq7\r", "keys.yes"), ("n", None), ("q", "lobby.turn"),
    *TOURNAMENT_WALK,
    ("v", "lobby.live"), ("?", None), ("qq", "lobby.turn"), ("1\r", None),
    ("?", None), ("qp17\r", None), ("r", "flut.confirm_resign"), ("n", "keys.next_game"),
    ("s", "keys.forward"), ("\r?", None),
    ("qqw", "club.empty_wall"), *TALK_WALK, ("x", None), ("v", None), ("c3\r", "keys.yes"), ("y", None),
    ("x", "keys.rematch"), ("?", None), ("q", "keys.final_board"), ("s", "review.deciding"), ("?", None),
    ("q\r", "keys.forward"), ("q", "review.deciding"),
    ("qx", "waiting.join"), ("?", None),
    ("qqq", "keys.daily"),
    *LIVE_WALK,
    ("s", "keys.undo"), ("?", None), ("qd2\r", None), ("d4\r", None), ("a1a3\r", None),
    ("x", None), ("c3c5e5\rf5d5\r", "keys.review_solve"), ("?", None), ("qv", "keys.forward"), ("\r?", None),
    ("qq", "keys.review_solve"),
    ("ns", "journey.collectors"), ("?", None), ("qqp", "list.page"), ("?", None),
    ("qqr", "journey.which_grade"), ("q?", None), ("q+", None), ("+", None), ("e", "keys.edit_target"),
    ("?", None), ("qs", "keys.edit_start"), ("qqq", "keys.daily"),
    ("d", "keys.solvers"), ("?", None), ("qs", "samotnik.no_solvers"), ("?", None),
    ("qqq", "keys.daily"),
    ("p", "puzzle.defence"), ("?", None), ("qs", "samotnik.no_solvers"), ("?", None),
    (f"qq{wrong_pour(TODAY)}\r", "keys.try_once_more"), (f"u{winning_keys(TODAY)}", "puzzle.won"),
    ("?", "common.keys"), ("q", "puzzle.winning_pour"), ("s", "keys.profile"), ("qq", "keys.daily"),
    ("oc", "keys.play_slowly"), ("?", None), ("qt", "keys.play_live"), ("t\r", "duel.you_will_be_told"),
    ("?", None), ("qqqfg", "duel.looking"), ("?", None), ("qqnik", None), ("\t\r", "keys.invite"),
    ("qq", "keys.daily"),
    ("h", "keys.next_page"), *[(" ", None)] * 24, ("q", "keys.daily"),
    ("q", "goodbye.bye"),
]  # fmt: skip


async def log_in_and_walk(caller, kind, language, steps):
    """The last step must end the call."""

    def say(key):
        return KINDS[kind].charset.spell(words.words_in(language)(key).partition("{")[0])

    await caller.see(say("prompt.name"))
    caller.type(f"Drip\r{PASSWORD}\r")
    for keys, expected in steps:
        caller.type(keys)
        if expected:
            await caller.see(say(expected))
    await caller.hung_up_on()


def furnish(store):
    give_drip_games(store)
    store.walls.post("main", account(store, LONG_NAME).id, 'Zażółć "gęślą" jaźń ~{ok}~ ' * 4, START)
    come_on(store, LONG_NAME)
    store.ssh_keys.remember(account(store, "Drip").id, SshKey("ED25519", "SHA256:" + "k" * 43), START)
    board = store.boards.get("standard")
    solve(store, account(store, LONG_NAME), board)
    finished(store, LONG_NAME, "Kübel", "Drop", "Spill")


# These have the room and the letters of ANSI in that language, and their own shapes are walked in Polish.
AS_ON_ANSI = {(kind, language) for kind in ("utf8", "amiga") for language in ("en", "de")}
TERMINALS = [
    (kind, language, None)
    for kind in KINDS
    for language in words.languages()
    if (kind, language) not in AS_ON_ANSI
]
OTHER_SIZES = [
    ("utf8", "de", (40, 24)),
    ("utf8", "pl", (60, 30)),
    ("utf8", "en", (132, 43)),
    ("plain", "de", (40, 24)),
]


@pytest.mark.parametrize(("kind", "language", "size"), TERMINALS + OTHER_SIZES)
async def test_every_screen_fits(world, monkeypatch, badge_notices, kind, language, size):
    furnish(world.store)
    inspector = Inspector(monkeypatch)
    await world.start(language=language)
    caller = await world.connect(kind, size=size)
    await log_in_and_walk(caller, kind, language, WALK)
    assert inspector.faults == set()
    assert inspector.names - {""} == screen_names() - GUEST_SCREENS - HUB_SCREENS - SYSOP_SCREENS
