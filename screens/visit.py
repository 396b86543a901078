"""A call from first byte to last: terminal, login, main menu, goodbye."""

import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from engine.club.accounts import User
from engine.club.identity import HostIdentity
from engine.errors import Refused
from engine.service.log import log
from engine.store.errors import StoreError
from screens.goodbye import present_goodbye_art, say_goodbye
from screens.menu import CROSSING, MainMenu, OtherGame
from screens.session.call import Call
from screens.session.events import BackToMenu, CallEnded
from screens.session.notices import Notices
from screens.terminal.kinds import Kind, kind_named
from screens.ui.places import Place, link_to, place_of
from screens.ui.screen import Screen

if TYPE_CHECKING:
    from screens.guest.base import GuestScreen


async def _open_and_note(parent: Screen, place: Place) -> None:
    from screens.routes import open_place  # a door starts without it

    with parent.call.line.visiting(link_to(place)):
        await open_place(parent, place)


Screen.open_place = _open_and_note


class Follower(Protocol):
    """A way in that tells its far end how the call goes."""

    def call_began(self, call: Call) -> None: ...

    def wants_goodbye(self, reason: str) -> bool:
        """False if the caller goes on elsewhere."""

    def call_ended(self, reason: str | None) -> None: ...


class Arrival(NamedTuple):
    """What the way in already knows."""

    way: str
    terminal: Kind | None = None  # None: find out
    terminal_is_fixed: bool = False  # by the sysop, so it outranks what the caller once chose
    identity: HostIdentity | None = None  # None: ask
    trusted: bool = False
    language: str | None = None
    account_id: str | None = None  # already proved, as by a key
    seconds_left: float | None = None  # of the time that a BBS allows
    other_game: OtherGame | None = None  # to which a caller on a linked board can cross
    warning: str | None = None  # a text for the main menu, by its key
    follower: Follower | None = None
    has_sysop_level: bool = False  # only our own door says so, never a way in over the network


async def visit(call: Call, arrival: Arrival) -> str | None:
    """Never raises: whatever ends the call is told to the caller, logged and returned."""
    started = time.monotonic()
    reason = None  # names the parting words; None if the caller has hung up
    call.line.on_reconnect = partial(_show_anew, call)
    try:
        if arrival.follower:
            arrival.follower.call_began(call)
        await _come_in(call, arrival)
        await _stay(call, arrival)
        await present_goodbye_art(call)
        reason = "bye"
    except CallEnded as ended:
        reason = ended.reason
    except (Refused, StoreError) as error:
        call.service.report(error)
        reason = error.reason if isinstance(error, StoreError) else "error"
    except Exception:
        log.exception("error in a call")
        reason = "error"
    finally:
        call.line.on_reconnect = None
        call.service.changes.watch(call.mark_stale, frozenset())
        try:
            if reason and _wants_goodbye(arrival, reason):
                say_goodbye(call, reason)
        finally:
            call.display.release()
            if arrival.follower:
                arrival.follower.call_ended(reason)
        if reason:
            call.line.note_ending(reason)
        _log_call(call, arrival, time.monotonic() - started, reason)
    return reason


def _wants_goodbye(arrival: Arrival, reason: str) -> bool:
    if arrival.follower:
        return arrival.follower.wants_goodbye(reason)
    return reason != CROSSING


def _show_anew(call: Call) -> None:
    call.time_limits.touch()
    call.display.forget()
    call.mark_stale()


async def _come_in(call: Call, arrival: Arrival) -> None:
    call.time_limits.allow_login(call.service.limits.login_seconds)
    call.wording.use_language(arrival.language)
    chose_terminal = await _set_terminal(call, arrival)
    chose_language = False
    guest_screen = None
    user = await _known_account(call, arrival)
    if not user:
        from screens.account.login import Login  # a door starts without it

        login = Login(call, arrival.trusted)
        guest_screen = await _look_around(call, login)
        user = await login.user()
        chose_terminal = chose_terminal or login.chose_terminal
        chose_language = login.chose_language
    call.account = user
    call.password_at_login = user.password
    call.wording.realm = user.realm
    call.vouched_for = arrival.trusted or arrival.identity is not None
    call.has_sysop_level = arrival.has_sysop_level
    call.time_limits.allow_login(None)
    if user.banned:
        raise CallEnded("banned")
    await _settle_preferences(call, arrival, chose_terminal, chose_language)
    await call.line.note_login(user)
    if arrival.identity and not call.line.link:  # they have seen no title, unless they are back after a break
        await _present_title_art(call)
    if guest_screen:
        with suppress(Refused, StoreError):  # what the account has of its own outranks it
            await guest_screen.keep_progress()


async def _look_around(call: Call, login: Screen) -> "GuestScreen | None":
    """Shows a guest what their link leads to. Returns that screen, if they want to go on from there."""
    place = place_of(call.line.link)
    if not place:
        return None
    from screens.guest.opening import look_around  # a door starts without it

    call.time_limits.allow_login(None)
    call.display.set_mouse(call.mouse_wanted)
    try:
        screen = await look_around(call, place)
    except (Refused, StoreError) as error:
        login.complain(error)
        call.line.note_place("")
        return None
    finally:
        call.time_limits.allow_login(call.service.limits.login_seconds)
        call.service.changes.watch(call.mark_stale, frozenset())
    if screen and not screen.wants_login:
        call.line.note_place("")
        return None
    return screen


async def _settle_preferences(
    call: Call, arrival: Arrival, chose_terminal: bool, chose_language: bool
) -> None:
    """What the caller has just chosen is stored. For the rest, what was stored is used."""
    with suppress(StoreError):  # a full disk is no reason to turn a caller away
        if chose_language:
            await call.prefer(language=call.wording.words.code)
        if chose_terminal:
            await call.remember_terminal()
    if not chose_language:
        call.wording.use_language(call.preferences.language)
    if not chose_terminal and not arrival.terminal_is_fixed:
        call.use_remembered_terminal()
    call.display.set_mouse(call.mouse_wanted)


async def _known_account(call: Call, arrival: Arrival) -> User | None:
    """None if the caller has to log in."""
    if arrival.identity:
        try:
            return await call.service.write(call.store.users.admit, arrival.identity, call.service.now())
        except Refused as refusal:
            if refusal.reason == "sign_ups_closed":
                raise CallEnded("sign_ups_closed") from None
            raise
    if arrival.account_id:
        with suppress(Refused):  # it has been deleted, so the caller logs in like anyone
            return await call.service.read(call.store.users.get, arrival.account_id)
    return None


async def _set_terminal(call: Call, arrival: Arrival) -> bool:
    """True if the caller had to be asked."""
    if arrival.terminal:
        await call.line.negotiate()
        _use_terminal(call, arrival, arrival.terminal, detected=arrival.terminal)
        return False
    from screens.session.detection import identify  # a door starts without these
    from screens.session.question import ask_terminal

    detected = await identify(call)
    kind = detected or await ask_terminal(call)
    if not detected:  # on a slow line, its name may have come while we asked
        detected = kind_named(call.line.terminal_name)
    _use_terminal(call, arrival, kind, detected)
    return detected is None


def _use_terminal(call: Call, arrival: Arrival, kind: Kind, detected: Kind | None) -> None:
    detected_name = detected.name if detected else "unknown"
    call.reported_as = f"{arrival.way} {call.line.terminal_name.lower()} {detected_name}"
    call.use_terminal(kind)


async def _stay(call: Call, arrival: Arrival) -> None:
    presence = call.store.presence
    listing = call.listing = presence.new_listing(call.user.id)
    now = call.service.now()
    call.background_write = call.service.write_later(
        presence.arrive, listing, call.user.person, now, arrival.way, call.line.address
    )
    call.service.write_later(presence.count_call, call.user.id, arrival.way, call.store.schedule.day(now))
    call.service.referee.catch_up()
    call.notices = notices = Notices(call.service, call.user.id, call.line)
    on_restore = partial(call.return_to_menu, "warning.restored")
    call.service.on_restore.add(on_restore)
    if arrival.warning:
        call.warn(arrival.warning)
    try:
        await _run_menu(call, arrival.other_game)
    finally:
        notices.close()
        call.service.on_restore.remove(on_restore)
        call.service.write_later(presence.leave, listing)


async def _run_menu(call: Call, other_game: OtherGame | None) -> None:
    while True:
        menu = MainMenu(call, other_game)
        if call.has_new_ssh_key:
            menu.tell("ssh.offer")
        try:
            await _follow_link(menu)
            return await menu.run()
        except BackToMenu as back:
            call.line.note_place("")
            call.keyboard.discard()  # it was meant for a screen that is gone
            call.use_terminal(call.display.kind)  # the TERMINAL question may have been open
            call.warn(back.message_key)


async def _follow_link(menu: Screen) -> None:
    """To the place that the caller has come for, from which they go back to the menu."""
    place = place_of(menu.call.line.link)
    menu.call.line.note_place("")
    if place:
        try:
            await menu.go(place)
        except (Refused, StoreError) as error:
            menu.complain(error)


async def _present_title_art(call: Call) -> None:
    own_art = call.options.art.get("title")
    if own_art:
        from screens.ui.own_art import greet  # most boards have none

        await greet(call, own_art)


def _log_call(call: Call, arrival: Arrival, seconds: float, reason: str | None) -> None:
    who = call.account.person.address if call.account else "nobody"
    origin = f" from {call.line.address}" if call.line.address else ""
    terminal = call.display.kind.name
    log.info("%s by %s%s on %s, %.0f s, %s", who, arrival.way, origin, terminal, seconds, reason or "hung up")
