"""Games, seats and results in words."""

from collections.abc import Iterable, Sequence

from engine.flut.game import Game, Result, Seat
from engine.flut.rules import Settings
from screens.text.wording import Wording
from screens.text.words import shortened


def seat_name(wording: Wording, seat: Seat, width: int = 20) -> str:
    if seat.person:
        return wording.name(seat.person, width)
    if not seat.computer:
        return shortened(wording.say("flut.open_seat"), width)
    in_full = wording.say("flut.computer_at", level=wording.say(f"flut.{seat.computer}"))
    return in_full if len(in_full) <= width else shortened(wording.say("flut.computer"), width)


def seat_names(wording: Wording, seats: Iterable[Seat], width: int = 20) -> str:
    return ", ".join(seat_name(wording, seat, width) for seat in seats)


def size(settings: Settings) -> str:
    return f"{settings.width}x{settings.height}"


def rules(wording: Wording, game: Game) -> str:
    settings = game.settings
    facts = [
        f"flut.{game.pace}",
        f"flut.direction_{settings.direction}",
        f"flut.{'borders' if settings.borders else 'wrap'}",
    ]
    return ", ".join([size(settings), *map(wording.say, facts)])


def outcome(wording: Wording, seats: Sequence[Seat], result: Result, own_seat: int | None = None) -> str:
    if result.ending != "played":
        return wording.say(f"flut.{result.ending}")
    order = sorted(
        range(len(seats)), key=lambda index: (index + 1 not in result.winners, -result.scores[index])
    )
    best, next_best = (result.scores[index] for index in order[:2])
    score, winners = f"{best}:{next_best}", [seats[seat - 1] for seat in result.winners]
    if len(winners) > 1:
        key = "flut.share_win"
    elif result.winners == (own_seat,):
        key = "flut.you_win" if best > next_best else "flut.you_win_by_forfeit"
    else:
        key = "flut.wins" if best > next_best else "flut.wins_by_forfeit"
    return wording.say(key, name=seat_names(wording, winners, 20 if len(winners) < 3 else 8), score=score)
