"""`flutdoor replay`: the position that a Flut record leads to, or the computer's pour in it."""

import json
from argparse import Namespace
from random import Random

from engine.errors import BadInput
from engine.fields import Field, column_letter
from engine.flut import record
from engine.flut.opponent import choose_pour
from engine.flut.record_file import MAX_BYTES
from engine.flut.rules import Position, seat_letter
from engine.store.system import read_input


def run(arguments: Namespace) -> int:
    content = read_input(arguments.record, MAX_BYTES)
    position = record.replay(content, str(arguments.record))
    if arguments.suggest is not None:
        last_pour = record.last_pour(content, str(arguments.record))
        print(_suggestion(position, last_pour, arguments))
    elif arguments.json:
        print(json.dumps(record.summary(position)))
    else:
        print(_picture(position))
    return 0


def _suggestion(position: Position, last_pour: Field | None, arguments: Namespace) -> str:
    seat = arguments.suggest
    if seat not in position.settings.seats:
        raise BadInput(f"--suggest {seat}: this game has seats 1-{position.settings.players}")
    if position.winners():
        raise BadInput(f"--suggest {seat}: the game is over")
    if not position.can_pour(seat):
        raise BadInput(f"--suggest {seat}: that seat cannot pour")
    return str(choose_pour(position, seat, arguments.level, Random(arguments.seed), last_pour=last_pour))


def _picture(position: Position) -> str:
    settings = position.settings
    lines = ["   " + "".join(f"{column_letter(x):<4}" for x in range(settings.width))]
    for y in range(settings.height):
        buckets = (_bucket(seat, thirds) for seat, thirds in position.row(y))
        lines.append(f"{y + 1:>2} " + "".join(f"{bucket:<4}" for bucket in buckets))
    scores = ", ".join(f"{seat_letter(seat)} {position.score(seat)}" for seat in settings.seats)
    lines += ["", f"One letter is a third. Full buckets: {scores}."]
    winners = [seat_letter(seat) for seat in position.winners()]
    if winners:
        lines.append(f"The game is over, won by {' and '.join(winners)}.")
    else:
        lines.append("The game goes on.")
    return "\n".join(line.rstrip() for line in lines)


def _bucket(seat: int, thirds: int) -> str:
    return seat_letter(seat) * thirds if thirds else "."
