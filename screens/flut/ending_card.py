"""What the page at the end of a Flut game says, to one of its players or to a watcher."""

from collections.abc import Iterator, Sequence

from engine.club.careers import SHORTEST_CHAIN, Appearance, Highlight
from engine.club.ladder import RIVALS, rival_in
from engine.club.ratings import RatingChange
from engine.flut.game import Game, Result
from screens.flut.commentary import how_seat_left
from screens.flut.drawing.sprites import seat_style
from screens.flut.ladder_talk import talk_in
from screens.text import describe
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.ending import GOLD, SILVER, WATER, Bar, Card, Choice, Fact
from screens.ui.frame import Message

_MOST_REMARKS = 3
_NAME_WIDTH = 18
_SHOWN_TO_WATCHERS = ("upset", "streak_record", "chain_record", "lead_record")


class EndingCard:
    def __init__(
        self, wording: Wording, game: Game, own_seat: int | None, appearances: dict[int, Appearance]
    ) -> None:
        """`appearances` are by seat. There are none until the game has been counted."""
        assert game.result
        self._wording = wording
        self._say = wording.say
        self._game = game
        self._result: Result = game.result
        self._own_seat = own_seat
        self._appearances = appearances
        self._talk = talk_in(game)
        self._names = describe.names_at_table(wording, game.seats, _NAME_WIDTH)

    def with_choices(self, choices: Sequence[Choice]) -> Card:
        word, inks, picture = self._look()
        if self._talk:
            picture = f"rivals.rival_{self._talk.rival}"
        facts = [*self._ratings(), *self._longest_chain()]
        remarks = [*self._last_word(), *self._highlights()][:_MOST_REMARKS]
        notes = [*self._why_unrated(), *remarks, *self._who_left()]
        return Card(self._say(word), inks, picture, self._headline(), self._bars(), facts, notes, choices)

    def _headline(self) -> Message:
        if self._result.excluded == "void":
            return Message(self._say("flut.excluded_void"), palette.NOTICE)
        outcome = describe.outcome(self._wording, self._game.seats, self._result, self._own_seat)
        has_won = self._own_seat in self._result.winners
        return Message(outcome, palette.GOOD if has_won else palette.NOTICE)

    def _look(self) -> tuple[str, str, str]:
        winners = self._result.winners
        if self._result.excluded == "void":
            return "ending.void", SILVER, "endings.draw"
        if self._own_seat and self._own_seat not in winners:
            return "ending.defeat", WATER, "endings.loss"
        if len(winners) > 1:
            return "ending.draw", SILVER, "endings.draw"
        if self._own_seat:
            return "ending.victory", GOLD, "endings.win"
        return "ending.over", SILVER, "endings.win"

    def _bars(self) -> list[Bar]:
        bars = []
        for seat, score in describe.best_first(self._result).items():
            bars.append(Bar(self._name(seat), score, seat_style(seat)))
        return bars

    def _ratings(self) -> Iterator[Fact]:
        label = self._say("ending.rating")
        changes = {seat: one.rating for seat, one in self._appearances.items() if one.rating}
        if rival := rival_in(self._game):
            rung = self._say("ladder.rung", rung=rival, of=len(RIVALS))
            yield Fact(self._say("ladder.played_for"), rung, palette.TEXT)
        elif not self._game.rated:
            yield Fact(label, self._say("flut.unrated"), palette.TEXT)
        elif not changes:
            yield Fact(label, self._say("ending.counting"), palette.TEXT)
        elif self._own_seat in changes:
            yield _rating_fact(label, changes[self._own_seat])
            yield from self._rank(changes[self._own_seat])
        else:
            for seat, change in changes.items():
                yield _rating_fact(self._name(seat), change)

    def _rank(self, change: RatingChange) -> Iterator[Fact]:
        label = self._say("ending.rank")
        if change.rank_before in (None, change.rank_after):
            yield Fact(label, f"{change.rank_after}")
        else:
            yield Fact(label, f"{change.rank_before} > {change.rank_after}")

    def _longest_chain(self) -> Iterator[Fact]:
        """The game's, and the caller's own if that was shorter."""
        chains = self._result.chains
        longest = max(chains)
        own = chains[self._own_seat - 1] if self._own_seat else 0
        if longest < SHORTEST_CHAIN:
            return
        label = self._say("ending.chain")
        if own == longest:
            yield Fact(label, self._say("ending.buckets", n=own))
            return
        yield Fact(label, f"{longest} ({self._name(chains.index(longest) + 1)})")
        if own >= SHORTEST_CHAIN:
            yield Fact(self._say("ending.own_chain"), str(own))

    def _last_word(self) -> Iterator[Message]:
        if self._talk and self._talk.occasion:
            yield Message(f'"{self._talk.words(self._wording)}"', palette.STRONG)

    def _why_unrated(self) -> Iterator[Message]:
        if self._result.excluded in ("short", "practice"):
            yield Message(self._say(f"flut.excluded_{self._result.excluded}"))
        elif self._result.counts and not self._game.rated and not rival_in(self._game):
            yield Message(self._say("ending.needs_rival"))

    def _highlights(self) -> list[Message]:
        if not self._result.counts:  # the careers may not yet know that it was voided
            return []
        lines = []
        for seat, appearance in self._appearances.items():
            for highlight in appearance.highlights:
                words = self._in_words(highlight)
                if seat == self._own_seat:
                    lines.append(f"* {words}")
                elif not self._own_seat and highlight.kind in _SHOWN_TO_WATCHERS:
                    lines.append(f"* {self._name(seat)}: {words}")
        return [Message(line, palette.NOTICE) for line in lines]

    def _in_words(self, highlight: Highlight) -> str:
        if highlight.kind != "rung":
            return self._say(f"ending.{highlight.kind}", n=highlight.size)
        if highlight.size == RIVALS[-1]:
            return self._say("ladder.top")
        return self._say("ladder.opened", name=describe.rival_name(self._wording, highlight.size + 1))

    def _who_left(self) -> Iterator[Message]:
        for move in self._game.moves:
            if not move.is_pour:
                yield Message(f"{self._name(move.seat)}: {how_seat_left(self._wording, move)}")

    def _name(self, seat: int) -> str:
        level = self._game.seat(seat).computer
        if self._talk and isinstance(level, int):  # its portrait shows the species
            return describe.short_rival_name(self._wording, level)
        return self._names[seat - 1]


def _rating_fact(label: str, change: RatingChange) -> Fact:
    """The gain is that of the numbers shown, so that the sum is right."""
    before, after = round(change.before), round(change.after)
    return Fact(
        label, f"{before} > {after} ({after - before:+})", palette.BAD if after < before else palette.GOOD
    )
