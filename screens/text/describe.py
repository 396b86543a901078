"""Games, seats and results in words."""

from collections.abc import Iterable, Sequence

from engine.flut.game import Game, Result, Seat
from engine.flut.rules import Settings
from screens.text.wording import Wording
from screens.text.words import shortened

_NUMERALS = ("I", "II", "III", "IV", "V", "VI")


def seat_name(wording: Wording, seat: Seat, width: int = 20) -> str:
    if seat.person:
        return wording.name(seat.person, width)
    if not seat.computer:
        return shortened(wording.say("flut.open_seat"), width)
    if isinstance(seat.computer, int):
        return rival_name(wording, seat.computer, width)
    in_full = wording.say("flut.computer_at", level=wording.say(f"flut.{seat.computer}"))
    for name in (in_full, wording.say("flut.computer")):
        if len(name) <= width:
            return name
    return wording.say("flut.computer_short")[:width]


def rival_name(wording: Wording, rival: int, width: int = 20) -> str:
    """A rival of the ladder, with its species, where there is room."""
    in_full = wording.say(f"rivals.full_{rival}")
    if len(in_full) <= width:
        return in_full
    return short_rival_name(wording, rival)[:width]


def short_rival_name(wording: Wording, rival: int) -> str:
    return wording.say(f"rivals.name_{rival}")


def names_at_table(wording: Wording, seats: Sequence[Seat], width: int = 20) -> list[str]:
    """A name for each seat of one game. If there are several computers, they are numbered."""
    computers = [index for index, seat in enumerate(seats) if _lacks_a_name_of_its_own(seat, seats)]
    names = [seat_name(wording, seat, width) for seat in seats]
    if len(computers) > 1:
        for index, numeral in zip(computers, _NUMERALS, strict=False):
            name = seat_name(wording, seats[index], max(1, width - len(numeral) - 1))
            names[index] = f"{name} {numeral}"
    return names


def _lacks_a_name_of_its_own(seat: Seat, seats: Sequence[Seat]) -> bool:
    if isinstance(seat.computer, int):
        return seats.count(seat) > 1
    return seat.computer is not None


def seat_names(wording: Wording, seats: Iterable[Seat], width: int = 20) -> str:
    return ", ".join(names_at_table(wording, list(seats), width))


def size(settings: Settings) -> str:
    return f"{settings.width}x{settings.height}"


def pace(wording: Wording, game: Game) -> str:
    if game.clock:
        return wording.say("live.pace_with_clock", clock=game.clock)
    return wording.say(f"flut.{game.pace}")


def rules(wording: Wording, game: Game) -> str:
    settings = game.settings
    direction = wording.say(f"flut.direction_{settings.direction}")
    edges = wording.say("flut.borders" if settings.borders else "flut.wrap")
    return ", ".join([size(settings), pace(wording, game), direction, edges])


def outcome(wording: Wording, seats: Sequence[Seat], result: Result, own_seat: int | None = None) -> str:
    if result.ending != "played":
        return wording.say(f"flut.{result.ending}")
    best, next_best, *_ = best_first(result).values()
    if len(result.winners) > 1:
        key = "flut.share_win"
    elif result.winners == (own_seat,):
        key = "flut.you_win" if best > next_best else "flut.you_win_by_forfeit"
    else:
        key = "flut.wins" if best > next_best else "flut.wins_by_forfeit"
    name_width = 20 if len(result.winners) < 3 else 8
    names = names_at_table(wording, seats, name_width)
    winners = ", ".join(names[seat - 1] for seat in result.winners)
    return wording.say(key, name=winners, score=f"{best}:{next_best}")


def best_first(result: Result) -> dict[int, int]:
    """Each seat's score. A winner comes first even with less, as after a forfeit."""
    scores = dict(enumerate(result.scores, 1))
    seats = sorted(scores, key=lambda seat: (seat not in result.winners, -scores[seat]))
    return {seat: scores[seat] for seat in seats}
