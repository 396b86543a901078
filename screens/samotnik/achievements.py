"""What is known about a board, in words."""

from collections.abc import Mapping

from engine.club import solitaire
from engine.club.solitaire import Solve
from engine.samotnik.board import Board
from screens.session.call import Call

_NAME_WIDTH = 14


def achievements(call: Call, board: Board, records: Mapping[str, Solve]) -> list[str]:
    """Par, the caller's best, the record and the author, as far as the board has them."""
    wording = call.wording
    lines = []
    if board.entry:
        key = "samotnik.par_optimal" if board.entry.optimal else "samotnik.par"
        lines.append(wording.say(key, n=board.entry.par))
    own = solitaire.progress(call.user, board)
    if own.fewest_moves:
        lines.append(wording.say("samotnik.best_moves", n=own.fewest_moves))
    elif own.fewest_pawns:
        lines.append(wording.say("samotnik.best_pawns", n=own.fewest_pawns))
    record = records.get(board.puzzle.fingerprint())
    if record:
        holder = wording.name(record.person, _NAME_WIDTH)
        lines.append(wording.say("samotnik.record", n=record.moves, name=holder))
    if board.author:
        lines.append(wording.say("samotnik.by", name=wording.name(board.author, _NAME_WIDTH)))
    return lines
