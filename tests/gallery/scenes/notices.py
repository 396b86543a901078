"""Notices on any screen, the digest, the inbox and messages."""

from engine.club.notices import Notice
from engine.flut.game import Seat
from screens.session import notices as session_notices
from tests.gallery.stage import LONG_NAME
from tests.support.world import START, account, count_results, new_game, pour, resigned

GO = "\x07"


def write(store, sender, recipient, text):
    store.messages.send(account(store, sender).id, account(store, recipient).id, text, START)


async def notice(stage):
    store = stage.store
    game = new_game(store, "Kübel", "Drip", size=5)
    await stage.log_in()
    await stage.press("s", "keys.undo")
    pour(store, game, "c3")
    await stage.shot("your turn", text_key="key_names.go")
    await stage.press(GO, "keys.resign")
    await stage.press("qqwp")
    await stage.press("Half a thou")
    new_game(store, LONG_NAME, Seat(account(store, "Drip").person, invited=True))
    write(store, LONG_NAME, "Drip", "Care for a game?")
    await stage.caller.quiet(0.6)
    await stage.shot("in a text field")
    usual, session_notices.SECONDS_IN_FULL = session_notices.SECONDS_IN_FULL, 0
    try:
        await stage.shot("typed on", "ght")
    finally:
        session_notices.SECONDS_IN_FULL = usual


async def digest(stage):
    store = stage.store
    drip = account(store, "Drip")
    resigned(store, new_game(store, "Drip", LONG_NAME, size=4), LONG_NAME)
    count_results(store)
    resigned(store, new_game(store, "Drip", "Drop", size=4), "Drip")
    count_results(store)
    new_game(store, "Drip", "Kübel")
    store.inboxes.send(drip.id, Notice("record_lost", sender=account(store, "Drop").person, text="standard"))
    write(store, "Drop", "Drip", "Good game! That last flood came out of nowhere, I did not see it either.")
    write(store, "Drip", "Drop", "I should have seen it.")
    write(store, "Drop", "Drip", "Again tonight?")
    write(store, LONG_NAME, "Drip", "Next time I win.")
    write(store, "Drip", "Kübel", "Your turn, or was it mine?")
    await stage.log_in()
    await stage.shot("while you were away")
    await stage.shot("inbox", "m", "inbox.waiting")
    await stage.shot("conversation", "5\r", "messages.answer")


async def empty_inbox(stage):
    account(stage.store, "Drop")
    await stage.log_in()
    await stage.shot("empty inbox", "m", "inbox.empty")
    await stage.shot("no messages yet", "wDrop\r", "messages.write")
    await stage.shot("writing", "\rHello there")
