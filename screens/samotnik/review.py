"""Going through a solve again, a move at a time. Nothing is stored."""

from collections.abc import Sequence

from engine.fields import Field
from engine.samotnik.board import Board
from engine.samotnik.puzzle import Jump, chains, parse_jumps
from screens.samotnik.position import PositionScreen
from screens.session.call import Call
from screens.terminal.keys import BACKSPACE, DOWN, ENTER, LEFT, RIGHT, UP
from screens.text.titles import board_title
from screens.ui import palette
from screens.ui.frame import Message, Prompt
from screens.ui.screen import Action


class SolveReview(PositionScreen):
    name = "solve_review"

    def __init__(self, call: Call, board: Board, jumps: Sequence[Jump]) -> None:
        super().__init__(call)
        self.board = board
        self._moves = chains(jumps)
        self._go_to(0)

    def title(self) -> str:
        return self.say("title.solve_review", board=board_title(self.wording, self.board))

    def shows_cursor(self) -> bool:
        return False

    def prompt(self) -> Prompt | None:
        return None

    def status(self) -> Message:
        if self._is_at_end():
            return Message(self.say("solved.headline", n=len(self._moves)), palette.GOOD)
        move = self._moves[self._played]
        return Message(self.say("solved.coming", n=self._played + 1, of=len(self._moves), move=move))

    def actions(self) -> list[Action]:
        return [
            Action(ENTER, "close" if self._is_at_end() else "forward", self._forward),
            Action("u", "backward", self._backward),
        ]

    async def press(self, key: str) -> None:
        if key in (" ", "+", RIGHT, DOWN) and not self._is_at_end():
            await self._forward()
        elif key in ("-", LEFT, UP, BACKSPACE):
            await self._backward()

    def paste(self, text: str) -> None:
        self.tell("warning.paste_ignored")

    async def click(self, field: Field) -> None:
        await self.press(" ")

    def _is_at_end(self) -> bool:
        return self._played == len(self._moves)

    def _go_to(self, played: int) -> None:
        self._played = played
        self.show_position(parse_jumps(" ".join(self._moves[:played])))
        if not self._is_at_end():
            self.show_coming_jump(parse_jumps(self._moves[played])[0])

    async def _forward(self) -> None:
        if self._is_at_end():
            self.done = True
            return
        before, move = self.pawns, parse_jumps(self._moves[self._played])
        self._go_to(self._played + 1)
        await self.move_pawns(before, move)

    async def _backward(self) -> None:
        self._go_to(max(0, self._played - 1))
