"""The web page in a real browser. Starting one is dear, so each test is a whole visit."""

import asyncio

import pytest

from engine.fields import Field
from tests.support.browser import Visitor, open_chromium, require_chromium
from tests.support.caller import PASSWORD
from tests.support.world import account, eventually, finish, new_game, pour

THUMB = 40
SMALL_TARGETS = f"""() => [...document.querySelectorAll("button, input:not([type=checkbox]), .tick")]
    .filter((target) => target.id !== "to-plain" && target.checkVisibility())
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < {THUMB})
    .map((target) => target.outerHTML)"""
HAS_KEYBOARD = "() => document.activeElement instanceof HTMLInputElement"
TITLE_HAS = "text => document.title.includes(text)"
COLOURS_AT_THE_TOP = """() => {
    const canvas = document.querySelector("#page canvas");
    const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height / 5).data;
    return [...new Set(pixels)];
}"""


@pytest.fixture
async def arrive(world):
    """Gives visitors, and fails if a script of theirs has."""
    require_chromium()
    visitors = []
    async with open_chromium() as browser:

        async def arrive(device, **options):
            visitors.append(await Visitor.arrive(browser, world, device, **options))
            return visitors[-1]

        yield arrive
    assert [error for visitor in visitors for error in visitor.errors] == []


def moves(world, game):
    return [move.move for move in world.store.games.get(game.id).moves]


async def type_login(page, password):
    await page.keyboard.type("Drip")
    await page.keyboard.press("Tab")
    await page.keyboard.type(f"{password}\n")


async def pinch_open(page):
    screen = await page.context.new_cdp_session(page)
    for step, reach in (("touchStart", 20), ("touchMove", 30), ("touchMove", 40), ("touchMove", 60)):
        fingers = [{"x": 195 - reach, "y": 300}, {"x": 195 + reach, "y": 300}]
        await screen.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": fingers})
    await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def test_a_desktop_signs_up_and_finishes_a_game_with_a_telnet_caller(world, arrive):
    drip = await arrive("desktop")
    fetched = []
    drip.page.on("request", lambda request: fetched.append(request.url))
    await drip.open()
    await drip.sign_up("Żółw")
    assert all(url.startswith(drip.address) for url in fetched)

    drop = await world.call("Drop")
    game = new_game(world.store, "Żółw", "Drop")
    await drip.wait_until(TITLE_HAS, "Your turn")
    await drip.choose("Your turn against Drop", "Flut: game 1")
    await drop.press("f", "Your games")
    await drop.press("\r", "Flut: game 1")
    while not (game := world.store.games.get(game.id)).result:
        seat = world.store.schedule.awaited(game, world.now)[0]
        bucket = str(min(game.position.legal_pours(seat)))
        count = len(game.moves)
        if seat == 2:
            await drop.see("Your turn")
            await drip.wait_until("() => !document.title.includes('Your turn')")
            drop.type(f"{bucket}\r")
        else:
            await drip.see("Your turn. Type")
            await (drip.point_at(bucket, 3) if count % 4 else drip.page.keyboard.type(f"{bucket}\n"))
        await eventually(lambda game=game, count=count: len(moves(world, game)) > count)
    await asyncio.gather(drip.see("end of game 1"), drop.see("end of game 1"))


async def test_a_phone_signs_up_and_plays_both_games_by_thumb(world, arrive):
    drip = await arrive("phone")
    page = drip.page

    async def go(button, *texts):
        await drip.choose(button, *texts)
        assert await page.evaluate(SMALL_TARGETS) == []
        assert not await page.evaluate(HAS_KEYBOARD)

    await drip.open()
    await drip.see("Remember me")
    assert await page.evaluate(SMALL_TARGETS) == []
    await drip.sign_up("Drip")
    await go("S Samotnik", "Pawns: 32")
    assert (await drip.board_box())["height"] / 7 >= THUMB
    await drip.point_at("d2", 7)
    await drip.point_at("d4", 7)
    await drip.see("Pawns: 31")
    await go("Boards", "Samotnik: boards")
    await go("Q Back", "Pawns: 31")
    await go("Q Back", "Main menu")

    await go("F Flut", "Your games")
    await go("New game", "Width")
    await go("6", "<7")
    await page.get_by_role("button", name="<7").tap(position={"x": 20, "y": 20})
    await drip.see("<6")
    await go("Q Back", "Your games")

    game = new_game(world.store, "Drip", "Drop", size=16)
    pour(world.store, game, "b2", "p16", "b2", "p16")
    await go("Your turn", "Flut: game 1")
    await drip.point_at("b2", 16)
    await drip.see("Tap b2 again")
    await pinch_open(page)
    await drip.see("Zoom out")
    assert (await drip.board_box())["width"] / 16 >= THUMB
    await go("Zoom out", "Zoom in")
    await go("Zoom in", "Zoom out")
    box = await drip.board_box()
    assert min(box["width"], box["height"]) / 16 >= THUMB
    assert len(moves(world, game)) == 4
    await page.evaluate("document.getElementById('stage').scrollTo(9999, 9999)")
    await drip.point_at("o15", 16)
    await drip.see("Tap o15 again")
    await drip.point_at("o15", 16)
    await eventually(lambda: moves(world, game)[4:] == ["o15"])


async def test_a_thumb_follows_a_notice_and_reaches_keys_that_the_bar_leaves_out(world, arrive):
    drip = await arrive("phone")
    await drip.open()
    await drip.log_in(world.store, "Drip")
    await drip.choose("News", "All quiet")
    new_game(world.store, "Drip", "Drop")
    await drip.see("Open")
    await drip.wait_until(TITLE_HAS, "Your turn")
    await drip.page.locator("#head").tap()
    await drip.see("Flut: game 1")
    await drip.choose("More")
    await drip.choose("W Wall", "Nothing here yet")


async def test_a_composing_keyboard_types_a_post_that_stays_text(world, arrive):
    drip = await arrive("phone")
    await drip.open()
    await drip.log_in(world.store, "Drip")
    await drip.choose("Wall", "The wall")
    await drip.choose("Post", "Post:")
    await drip.wait_until(HAS_KEYBOARD)
    keyboard = await drip.page.context.new_cdp_session(drip.page)
    for word in ("h", "hw", "hwl", "hel"):  # as Android does it: no keys, and the whole word each time
        await keyboard.send("Input.imeSetComposition", {"text": word, "selectionStart": 9, "selectionEnd": 9})
    await keyboard.send("Input.insertText", {"text": "Héllo "})
    await drip.page.keyboard.type("<img src=x>!")
    await drip.page.keyboard.press("Backspace")
    await drip.choose("Enter")
    await drip.wait_until(f"() => !({HAS_KEYBOARD})()")
    await drip.see("Héllo <img src=x>")
    assert not await drip.shows("x>!")
    assert await drip.page.locator("img").count() == 0


async def test_a_login_is_remembered_survives_a_dropped_line_and_is_signed_out(world, arrive):
    drip = await arrive("desktop")
    page = drip.page
    await page.add_init_script(Visitor.KEEP_SOCKET)
    account(world.store, "Drip")
    await drip.open()
    await drip.wait_until(HAS_KEYBOARD)
    await type_login(page, "not this")
    await drip.see("Wrong password")
    await drip.log_in(world.store, "Drip", remember=True)
    await drip.choose("F Flut", "Your games")
    await drip.choose("New game", "Width")
    await drip.choose("Direction", "< x")

    await page.context.set_offline(True)
    await page.evaluate("socket.close(4000)")
    await drip.see("Calling again")
    await page.context.set_offline(False)
    await drip.wait_until("() => document.body.dataset.line === 'open'")
    await drip.choose("Borders", "x: diagonal", "< n")

    await page.go_back()
    await drip.see("Your games")
    await page.go_back()
    await drip.see("Main menu")

    await drip.choose("Quit", "Call again")
    await page.reload()
    await drip.see("Main menu")
    await drip.choose("Sign out", "Remember me")
    await page.reload()
    await drip.see("Remember me")


async def test_a_guest_follows_a_link_in_their_language_and_copies_it(world, arrive):
    finish(world.store, new_game(world.store, "Drip", "Drop"))
    guest = await arrive("desktop", locale="de-AT", permissions=["clipboard-read", "clipboard-write"])
    await guest.open("game/1")
    await guest.see("Drip", "Drop")
    await guest.choose("Link kopieren", "Der Link ist kopiert")
    assert await guest.page.evaluate("navigator.clipboard.readText()") == f"{guest.address}#game/1"
    assert await guest.page.evaluate("document.documentElement.lang") == "de"


async def test_art_is_crisp_the_window_is_filled_and_text_can_be_selected(world, arrive):
    drip = await arrive("desktop", device_scale_factor=1.375, viewport={"width": 1003, "height": 701})
    page = drip.page
    await drip.open()
    await drip.see("Remember me")
    assert set(await page.evaluate(COLOURS_AT_THE_TOP)) == {0x00, 0x55, 0xAA, 0xFF}  # no blend between two

    await drip.log_in(world.store, "Drip")
    await page.set_viewport_size({"width": 500, "height": 500})
    await drip.wait_until("() => /Main menu {47}Drip/.test(document.body.innerText)")  # 62 columns
    assert (await page.locator("#page canvas").bounding_box())["width"] == pytest.approx(500, abs=1)
    await page.mouse.move(8, 8)
    await page.mouse.down()
    await page.mouse.move(81, 8)
    await page.mouse.up()
    assert await page.evaluate("getSelection().toString()") == "Main menu"


async def test_a_screen_reader_gets_the_plain_layout(world, arrive):
    game = new_game(world.store, "Drip", "Kübel")
    drip = await arrive("desktop")
    page = drip.page
    await drip.open()
    await drip.see("Remember me")
    tree = await page.locator("body").aria_snapshot()
    assert tree.startswith('- button "Plain layout for screen readers"') and "█" not in tree
    await page.locator("#to-plain").press("Enter")
    await drip.see("Layout with pictures")
    await drip.wait_until(HAS_KEYBOARD)
    await type_login(page, PASSWORD)
    await drip.see("[F] Flut")
    await page.keyboard.type("x")
    await drip.see("Your turn")
    tree = await page.locator("body").aria_snapshot()
    for part in (
        'heading "Flut: game 1"',
        "Kübel",
        "status: Your turn",
        'textbox "Pour:"',
        'button "Q Back"',
    ):
        assert part in tree
    await page.keyboard.type("b2\n")
    await eventually(lambda: world.store.games.get(game.id).position[Field.parse("b2")].thirds == 1)
