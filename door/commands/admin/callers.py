"""The admin tasks on those who are on: seeing them, and telling them something."""

from datetime import timedelta

from door.commands.admin.console import Console
from engine.errors import BadInput
from engine.service.deeds import ANNOUNCEMENT_STANDS


def who(console: Console) -> None:
    """List who is on, by which way in and from where."""
    calls = console.deeds.who()
    if not calls:
        console.say("Nobody is on.")
        return
    row = "{:<25} {:<9} {:<16} {:<16} {}".format
    console.say(row("Caller", "Way in", "From", "Since", "At"))
    for call in calls:
        game = f"game {call.game}" if call.game else ""
        line = row(call.person.address, call.way, call.address or "-", console.moment(call.since), game)
        console.say(line.rstrip())


def announce(console: Console, text: str | None, length: timedelta | None, withdraw: bool) -> None:
    """Tell everyone who is on, or calls within a day."""
    if withdraw == (text is not None):
        raise BadInput("give either the text, in quotes, or --withdraw")
    if text is None:
        console.deeds.withdraw_announcement()
        console.done("The announcement is withdrawn.")
        return
    length = length or ANNOUNCEMENT_STANDS
    console.deeds.announce(text, length)
    on_now = len(console.store.presence.visits())
    until = console.moment(console.now() + length)
    console.done(f"Announced to the {on_now} on now, and to all who call until {until}.")
