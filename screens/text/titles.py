"""What a board is called in the reader's language."""

from engine.store.boards import Board
from screens.text.wording import Wording


def translated_title(wording: Wording, title: str) -> str:
    key = f"boards.{title}"
    return wording.say(key) if wording.words.has(key) else wording.charset.spell(title)


def board_title(wording: Wording, board: Board) -> str:
    return (
        translated_title(wording, board.title)
        if board.source == "ours"
        else wording.charset.spell(board.title)
    )
