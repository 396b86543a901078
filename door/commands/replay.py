"""`flutdoor replay`."""

import json
from argparse import Namespace

from engine.errors import BadInput
from engine.fields import column_letter
from engine.flut import record
from engine.flut.rules import Position, seat_letter
from engine.store.system import read_input


def run(arguments: Namespace) -> int:
    position = record.replay(read_input(arguments.record, record.MAX_BYTES), str(arguments.record))
    if arguments.suggest is not None:
        print(_suggestion(position, arguments))
    else:
        print(json.dumps(record.summary(position)) if arguments.json else _picture(position))
    return 0


def _suggestion(position: Position, arguments: Namespace) -> str:
    from random import Random

    from engine.flut.opponent import choose_pour

    seat = arguments.suggest
    if seat not in position.settings.seats:
        raise BadInput(f"--suggest {seat}: this game has seats 1-{position.settings.players}")
    if position.winners() or not position.can_pour(seat):
        raise BadInput(
            f"--suggest {seat}: {'the game is over' if position.winners() else 'that seat cannot pour'}"
        )
    return str(choose_pour(position, seat, arguments.level, Random(arguments.seed)))


def _picture(position: Position) -> str:
    settings = position.settings
    lines = ["   " + "".join(f"{column_letter(x):<4}" for x in range(settings.width))]
    for y in range(settings.height):
        buckets = (seat_letter(seat) * thirds or "." for seat, thirds in position.row(y))
        lines.append(f"{y + 1:>2} " + "".join(f"{bucket:<4}" for bucket in buckets))
    scores = ", ".join(f"{seat_letter(seat)} {position.score(seat)}" for seat in settings.seats)
    winners = " and ".join(map(seat_letter, position.winners()))
    lines += ["", f"One letter is a third. Full buckets: {scores}."]
    lines.append(f"The game is over, won by {winners}." if winners else "The game goes on.")
    return "\n".join(line.rstrip() for line in lines)
