"""What a board is called in the reader's language."""

from engine.store.shelf import Board
from screens.voice import Voice


def translated_title(voice: Voice, title: str) -> str:
    key = f"boards.{title}"
    return voice.say(key) if voice.words.has(key) else voice.charset.spell(title)


def board_title(voice: Voice, board: Board) -> str:
    return (
        translated_title(voice, board.title) if board.source == "ours" else voice.charset.spell(board.title)
    )
