"""What is known about a board, in words."""

from collections.abc import Mapping

from engine.club import journey, solitaire
from engine.club.solitaire import Solve
from engine.club.stars import AT_PAR, NEAR_PAR, near_par
from engine.samotnik.board import Board
from engine.samotnik.puzzle import Puzzle
from screens.samotnik.drawing.stars import star_marks
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message

_NAME_WIDTH = 14
_MOST_FIELDS_NAMED = 3  # of a target, where the marks on the board can be seen


def goal_in_words(call: Call, puzzle: Puzzle) -> str:
    say, target = call.wording.say, puzzle.target
    if not target:
        return say("samotnik.anywhere")
    if len(target) > _MOST_FIELDS_NAMED and not call.display.scrolling:
        return say("samotnik.goal_marked", n=len(target))
    return say("samotnik.goal_on", n=len(target), fields=" ".join(str(field) for field in sorted(target)))


def star_terms(call: Call, board: Board) -> list[Message]:
    """What the second and third star ask for, while the caller lacks them."""
    if not board.entry:
        return []
    most_moves = {NEAR_PAR: near_par(board.entry.par), AT_PAR: board.entry.par}
    terms = []
    for stars, moves in most_moves.items():
        if stars > journey.stars_on(call.user, board):
            text = call.wording.say("common.moves", n=moves)
            terms.append(Message(f"{star_marks(stars)} {text}", palette.LABEL))
    return terms


def achievements(call: Call, board: Board, records: Mapping[str, Solve]) -> list[Message]:
    """Par, the caller's best, the record, stars and the author, as far as the board has them."""
    say = call.wording.say
    notes = []
    if board.par:
        key = "samotnik.par_optimal" if board.par_is_optimal else "samotnik.par"
        notes.append(Message(say(key, n=board.par)))
    own = solitaire.progress(call.user, board)
    if own.fewest_moves:
        notes.append(Message(say("samotnik.best_moves", n=own.fewest_moves)))
    elif own.fewest_pawns:
        notes.append(Message(say("samotnik.best_pawns", n=own.fewest_pawns)))
    record = records.get(board.puzzle.fingerprint())
    if record and solitaire.has_record(board):
        holder = call.wording.name(record.person, _NAME_WIDTH)
        notes.append(Message(say("samotnik.record", n=record.moves, name=holder)))
    stars = journey.stars_on(call.user, board)
    if stars:
        marks = star_marks(stars)
        notes.append(Message(f"{say('solved.stars')} {marks}", palette.NOTICE))
    if board.author:
        notes.append(Message(say("samotnik.by", name=call.wording.name(board.author, _NAME_WIDTH))))
    return notes
