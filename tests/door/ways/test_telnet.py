"""Telnet's commands and options, and clients that send whole lines."""

import asyncio

import pytest

from door.ways import line_mode
from door.ways.telnet_options import Options
from screens.terminal.kinds import KINDS
from screens.ui.view import View
from tests.support.caller import PASSWORD, PATIENCE, Caller
from tests.support.world import account, eventually, new_game

WILL, WONT, DO, DONT = (b"\xff%c" % verb for verb in range(251, 255))
BINARY, ECHO, SGA = b"\0", b"\1", b"\3"


class Telnet(Caller):
    """Keeps the commands that it hears, and gives `replies` to some."""

    def __init__(self, *arguments, replies=None, **options):
        self.commands, self.replies = [], replies or {}
        super().__init__(*arguments, **options)

    def _answer(self, command):
        self.commands.append(command[0])
        self._writer.write(self.replies.get(command[0], b""))
        return super()._answer(command)

    def line(self, text, end=b"\r\n"):
        """As a client that edits the line itself, and so shows it."""
        self.send(text.encode() + end)
        self.terminal.feed(text.encode() + b"\r\n")

    async def say(self, text, *seen):
        self.line(text)
        await self.see(*seen)


AGREEING = {
    WILL + ECHO: DO + ECHO,
    WILL + SGA: DO + SGA,
    WILL + BINARY: DO + BINARY,
    DO + BINARY: WILL + BINARY,
}
MUDLET = {WILL + ECHO: DO + ECHO, WONT + ECHO: DONT + ECHO, WILL + SGA: DONT + SGA}


async def telnet(world, kind="ansi", **options):
    await world.start()
    account(world.store, "Drip")
    caller = world.keep(await Telnet.connect(world.server.ports["telnet"], kind, **options))
    await caller.see("Name:")
    return caller


async def netcat(world, kind):
    """Logged in. It answers nothing, so it gets the question."""
    await world.start()
    new_game(world.store, "Drip", "Drop", size=4)
    reader, writer = await asyncio.open_connection("127.0.0.1", world.server.ports["telnet"])
    await reader.readuntil(b"PRESS 1-6: ")
    caller = world.keep(Telnet(reader, writer, kind, telnet=False, answers=False))
    await caller.say(str(list(KINDS).index(kind) + 1), "Name:")
    await caller.say("Drip", "Password:")
    if kind != "plain":
        await caller.until(lambda: caller.terminal.screen.cursor.attrs.fg == "black")
    await caller.say(PASSWORD, "Main menu")
    return caller


@pytest.mark.parametrize("kind", ["utf8", "ansi", "plain"])
async def test_a_client_that_sends_lines_can_play(world, monkeypatch, kind):
    monkeypatch.setattr(line_mode, "_SECONDS_IF_RECOGNISED", PATIENCE)  # a busy machine may stall for longer
    caller = await netcat(world, kind)
    await caller.say("r", "Rankings")
    await caller.say("q", "Main menu")
    await caller.say("h", "page 1 of")
    await caller.say("", "page 2 of")
    await caller.say("q", "Main menu")
    await caller.say("x", "Your turn")
    await caller.say("v", "Preview o")
    await caller.say("/", "Say:")
    caller.send(b"never mind\x1b\r\n")
    await caller.see("Resign")
    await caller.say("/", "Say:")
    await caller.say("well met", "Wall")
    await caller.say("w", "well met", "Drip")
    assert not caller.shows("never mind")
    await caller.say("q", "Your turn")
    assert not world.store.games.get(1).moves
    caller.send(b"c3")  # as PuTTY writes them
    await asyncio.sleep(0.03)
    caller.line("")
    await caller.see("Waiting for Drop")
    assert [str(move.move) for move in world.store.games.get(1).moves] == ["c3"]
    await caller.say("r", "Yes")
    await caller.say("y")
    await caller.until(lambda: world.store.games.get(1).result)
    for unwanted in (b"\x1b[6n", b"\x1b[?1000h", b"\x1b[?2004h", b"\xff"):
        assert unwanted not in caller.received


async def test_on_paper_each_line_stands_once_and_gets_a_new_prompt(world):
    caller = await netcat(world, "plain")
    await caller.say("s", "Jump:")
    await caller.say("d2d4", "Pawns: 31")
    await caller.say("q", "Main menu")
    await caller.say("=")
    await caller.until(lambda: caller.terminal.paper[-1] == "> ")
    paper = "\n".join(caller.terminal.paper)
    assert "Name: Drip\n" in paper and "Jump: d2d4\n" in paper and "> =\n" in paper
    assert (
        b"Name: D" not in caller.received
        and b"Jump: d" not in caller.received
        and b"*" * 3 not in caller.received
    )


async def test_on_a_screen_the_echo_of_a_line_leaves_nothing_behind(world):
    caller = await netcat(world, "utf8")
    await caller.say("x", "Type a bucket", "Q Back")
    await caller.quiet(0.05)
    clean = caller.text
    caller.terminal.strict = False
    caller.line("1" * 200)  # long enough to scroll
    await caller.see("Flut")
    await caller.say("?", "Help: Flut")
    await caller.say("q", "Your turn")
    await caller.until(lambda: caller.text == clean)


async def test_a_script_that_also_sends_single_keys_keeps_every_enter(world):
    caller = await netcat(world, "utf8")
    await caller.press("h", "page 1 of")
    caller.send(b"qh\r\n")
    await caller.see("page 2 of")


async def test_a_client_that_has_agreed_to_single_keys_keeps_every_enter(world):
    caller = await telnet(world, replies=AGREEING)
    for line, seen in (("Drip", "Password:"), (PASSWORD, "Main menu"), ("h", "page 2 of")):
        caller.send(line.encode() + b"\r\n")
        await caller.see(seen)


@pytest.mark.parametrize(
    ("reports", "replies"), [("Mudlet 4.18", MUDLET), ("dumb", MUDLET), ("TINTIN++", MUDLET | AGREEING)]
)
async def test_a_mud_client_is_asked_to_hide_only_passwords(world, reports, replies):
    def is_masked():
        return [command for command in caller.commands if command[2:] == ECHO][-1] == WILL + ECHO

    caller = await telnet(world, "plain", reports=reports, replies=replies)
    await caller.until(lambda: not is_masked())
    await caller.say("Drip", "Password:")
    await caller.until(is_masked)
    caller.send(PASSWORD.encode() + b"\r\n")
    await caller.see("Main menu")
    await caller.say("h", "page 1 of")
    assert not is_masked()


async def test_erasing_and_the_keypad(world):
    caller = await telnet(world)
    caller.send(b"junk\xff\xf8Bobx\xff\xf7\x1bOq\r")
    await caller.see("Bob1 is new")


async def test_are_you_there_gets_an_answer_and_keeps_what_was_typed(world):
    caller = await telnet(world)
    await caller.press("Dr", "Name: Dr")
    caller.send(b"\xff\xf6")
    await caller.see("Yes, the line is open.", "Name: Dr")


@pytest.mark.parametrize("kind", ["plain", "ansi"])
async def test_echo_can_be_switched_off_and_on_in_mid_call(world, monkeypatch, kind):
    prompts, show = [], View.show

    def noted_show(view):
        prompts.append(str(view._surround.prompt))
        return show(view)

    monkeypatch.setattr(View, "show", noted_show)
    caller = await telnet(world, kind, replies=AGREEING)
    caller.send(DONT + ECHO + DONT + ECHO)
    await caller.until(lambda: WONT + ECHO in caller.commands)
    before = len(caller.received)
    caller.send(b"Zz")
    caller.terminal.feed(b"Zz")
    await eventually(lambda: "Zz" in prompts[-1])  # nothing on the line shows that the server has taken them
    await caller.quiet(0.05)
    assert caller.received[before:] == b""
    caller.replies = {}
    caller.send(DO + ECHO + b"Y")
    await caller.until(lambda: "Name: ZzY" in "".join(getattr(caller.terminal, "paper", [caller.text])))
    assert [command for command in caller.commands if command[2:] == ECHO][1:] == [WONT + ECHO, WILL + ECHO]


async def test_binary_can_be_switched_off_in_mid_call(world):
    caller = await telnet(world, "petscii", replies=AGREEING)
    caller.terminal.strict = False
    caller.send(WONT + BINARY + DONT + BINARY)
    await caller.until(lambda: {DONT + BINARY, WONT + BINARY} <= set(caller.commands))
    before = len(caller.received)
    await caller.press("*", "terminal")
    await caller.press("5", "Name:")
    since = caller.received[before:]
    assert since.count(b"\r") == since.count(b"\r\0") + since.count(b"\r\n") and b"\r\0" in since


def test_an_option_is_never_acknowledged_twice_and_a_change_of_mind_waits():
    said = bytearray()
    ours = Options([1], WILL[1], WONT[1], said)
    ours.ask(1, True)
    ours.ask(1, False)
    assert said == WILL + ECHO
    ours.heard_yes(1)
    ours.heard_no(1)
    ours.heard_no(1)
    ours.heard_yes(3)
    assert said == WILL + ECHO + WONT + ECHO + WONT + SGA and not ours.refused


async def test_news_leaves_a_half_typed_line_where_it_is(world):
    caller = await netcat(world, "utf8")
    await caller.say("x", "Your turn")
    other = await world.call("Drop")
    await caller.quiet(0.05)
    caller.terminal.feed(b"c")  # typed, and not sent yet
    await other.press("f1\r", "Waiting for Drip")
    await caller.see("Drop (here)")
    await caller.quiet(0.05)
    caller.terminal.feed(b"3")
    assert caller.shows("Enter. c3")
