"""What a board is called in the reader's language."""

from engine.samotnik.board import Board
from screens.text.wording import Wording


def translated_title(wording: Wording, title: str) -> str:
    key = f"boards.{title}"
    if wording.words.has(key):
        return wording.say(key)
    return wording.charset.spell(title)


def board_title(wording: Wording, board: Board) -> str:
    if board.source == "ours":
        return translated_title(wording, board.title)
    if board.source == "random":
        return f"{wording.say(f'samotnik.grade_{board.grade}')} {board.title}"
    return wording.charset.spell(board.title)
