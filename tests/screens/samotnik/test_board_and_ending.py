import pytest
from msgspec.structs import replace

from engine.club.accounts import Preferences
from engine.fields import Field
from engine.samotnik.puzzle import SIDE
from screens.samotnik import jumping
from screens.samotnik.drawing.shapes import Piece, sizes
from screens.terminal.kinds import KINDS
from screens.text.words import languages, words_in
from screens.ui.screen import Screen
from tests.screens.samotnik.test_samotnik import on_board, sysop_board
from tests.support.caller import PASSWORD
from tests.support.world import account, eventually, solve

FIRST_STEPS = "c3c5e5\rf5d5\r"


@pytest.fixture
def flights(monkeypatch):
    """Each pawn that was painted in the air."""
    seen, paint = [], Screen.paint

    async def noted_paint(screen):
        if screen.name == "samotnik" and screen.view().flight:
            seen.append(str(screen.view().flight.jump))
        return await paint(screen)

    monkeypatch.setattr(Screen, "paint", noted_paint)
    return seen


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_piece_fills_its_field_and_differs_from_the_others(kind):
    for shapes in sizes(kind.shapes, playable=True) + sizes(kind.shapes, playable=False):
        for row in range(SIDE):
            sprites = [tuple(shapes.sprite(piece, row)) for piece in shapes.pieces]
            assert len(set(sprites)) == len(sprites)
            for sprite in sprites:
                assert len(sprite) == shapes.row_tops[row + 1] - shapes.row_tops[row]
                assert all(
                    len(text) == shapes.pitch and all(map(kind.charset.has, text)) for text, _ in sprite
                )
            assert shapes.field_at(*shapes.corner_of(Field(row, row))) == Field(row, row)
        assert {Piece.PAWN, Piece.HOLE, Piece.GOAL, Piece.HOME} <= shapes.pieces.keys()


async def test_the_target_and_the_landings_are_marked_on_the_board(world):
    sysop_board(world, "Standard.sam", "##.#.", "...##")
    caller = await on_board(world, kind="plain", text="O O . (O)(.)")
    await caller.see("Target: 2 pawns, on d1 e1")
    await caller.press("a1\r", "@ O * (O)(.)")


async def test_escape_drops_the_pawn_before_it_leaves(world):
    caller = await on_board(world)
    await caller.press("d2\r", "d2 can land")
    await caller.press("\x1b", "Type a jump")
    await caller.press("d4\r", "no pawn")
    await caller.press("\x1b", "Main menu")


async def test_a_jump_moves_and_the_key_that_skips_it_still_counts(world, flights, monkeypatch):
    monkeypatch.setattr(jumping, "_JUMP_SECONDS", 3600)
    caller = await on_board(world)
    await caller.press("d2d4\r", "Pawns: 31")
    assert flights == ["d2-d4"]
    await caller.press("\r", "d4 cannot jump")


async def test_typing_ahead_and_the_setting_leave_the_motion_out(world, flights):
    caller = await on_board(world)
    await caller.press("d2d4\rf3d3\rq", "Main menu")
    still = Preferences(animation=False)
    world.store.users.update(account(world.store, "Drop").id, lambda user: replace(user, preferences=still))
    caller = await on_board(world, "Drop")
    await caller.press("d2d4\r", "Pawns: 31")
    assert flights == []


@pytest.mark.parametrize("kind", ["ansi", "plain", "atascii"])
async def test_a_newcomer_goes_from_standard_to_the_first_board_and_on(world, kind):
    caller = await on_board(world, kind=kind)
    await caller.see("New here?")
    await caller.press("x", "First Steps")
    await caller.press(FIRST_STEPS, "Solved in 2 moves", "Pawns: 1", "*** (3 of 147", "Right on par")
    await caller.press("v", "Move 1 of 2: c3-c5-e5")
    await caller.press("\r", "Move 2 of 2: f5-d5", "Pawns: 2")
    await caller.press("\r\r", "Up next:")
    await caller.press("\r", f"Samotnik: {world.store.boards.collection()[1].title}", "Moves: 0")
    await caller.press("n", "1 of 49 boards", "First Steps ***")


async def test_an_ending_that_the_line_lost_comes_up_once_on_returning(world):
    solve(world.store, account(world.store, "Drip"), world.store.boards.get("first steps"))
    caller = await world.call("Drip")
    await caller.see("See the board that you solved")
    await caller.press("x", "Solved in 2 moves", "That is the record")
    await eventually(lambda: not world.store.users.find("Drip").unseen_finish)
    await caller.hang_up()
    await on_board(world, text="Moves: 0")


async def test_hanging_up_with_the_last_jump_keeps_the_ending(world):
    caller = await on_board(world)
    await caller.press("xc3c5e5\r", "Pawns: 2")
    caller.type("f5d5\r")
    await caller.hang_up()
    await eventually(lambda: world.store.solitaire.records())
    await world.stop()
    await on_board(world, text="Solved in 2 moves")


async def test_the_editor_takes_back_a_wipe_and_a_fill(world):
    caller = await on_board(world)
    await caller.press("neu", "no change to take back", "Start: 32")
    await caller.press("w", "Start: 0", "U takes it back")
    await caller.press("l", "Start: 33")
    await caller.press("uu", "Start: 32")
    await caller.press("q", "Samotnik: boards")


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("key", ["s", "d"], ids=["a board", "the daily board"])
async def test_a_narrow_key_bar_has_room_for_the_hint_and_undo(world, key, language):
    words = words_in(language)
    speaking = Preferences(language=language)
    world.store.users.update(
        account(world.store, "Drip").id, lambda user: replace(user, preferences=speaking)
    )
    caller = await world.connect("petscii")
    await caller.see("Name:")
    await caller.press(f"Drip\r{PASSWORD}\r", KINDS["petscii"].charset.spell(words("title.menu")))
    await caller.press(key, f"H {words('keys.hint')}", f"U {words('keys.undo')}")
