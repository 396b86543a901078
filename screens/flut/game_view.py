"""What a game's board shows, and how it follows the game. `play.py` adds what the keys do."""

from collections.abc import Sequence
from datetime import datetime

from engine.club.attention import has_seen_end, moves_seen
from engine.fields import Field
from engine.flut.game import Game, Move
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.board import BoardScreen, first_aim
from screens.flut.clocks import Clocks
from screens.flut.commentary import Commentary, moves_since
from screens.flut.drawing.board import BoardLayout, Forecast
from screens.flut.drawing.scores import Sitter
from screens.flut.drawing.talk import draw_talk
from screens.flut.ladder_talk import Talk
from screens.flut.marks import marks_on_arrival, recent_pours
from screens.flut.seen import note_seen
from screens.flut.table_talk import SECONDS_TO_READ, TableTalk
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import WIDE, Page
from screens.ui.places import GamePlace, Place, WallPlace

_MOST_MOVES_ANIMATED = 6  # more that arrive together are shown at once
_MISSED_MOVES_WIDTH = 40
_ROWS_FOR_RULES_AND_TALK = 30  # in a smaller window, lively talk takes the place of the rules
_WATCHERS_NAME_WIDTH = 14


class GameView(BoardScreen):
    def __init__(self, call: Call, game: Game, table: TableTalk) -> None:
        super().__init__(call, game.position, game.seats)
        self.game = game
        self.wants_ending = False  # once this screen has closed
        self.end_is_news = not has_seen_end(game, call.user)
        self._as_read = game  # `game` follows once the new moves have been shown
        self._table = table
        self._panel_shows_talk = False
        self._seat = game.seat_of(call.user.id)
        if self._seat:
            self.cursor = first_aim(game.position, self._seat)
        self._commentary = self._comment()
        self._clocks = self._clocks_of(game)
        self._last_warning: int | None = None
        self._sitters_on_paper: dict[int, Sitter] = {}
        self._seen_before = moves_seen(game, call.user)
        self._missed_moves = self._describe_missed_moves()
        self.marks = marks_on_arrival(game, self._seen_before)

    # Following the game.

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            note_seen(self.call, self.game)
            self._table.note_read()

    def read(self) -> None:
        self._as_read = self.store.games.get(self.game.id)
        self._table.read()

    async def loaded(self) -> None:
        await self._catch_up(self._as_read)
        self._table.catch_up()  # afterwards, or a move would dismiss the talk that came with it
        failure = self.service.computers.failures.get(self.game.id)
        if failure:
            self.complain(failure)

    def watched(self) -> list[Topic]:
        return [topics.game(self.game.id), self._table.topic]

    def alarm(self) -> datetime | None:
        return self.store.schedule.next_change(self.game, self.service.now())

    def until_redraw(self) -> float | None:
        if self.game.clock and (tick := self._clocks.until_next_tick(self.service.now())):
            return tick
        return SECONDS_TO_READ if self._table.news_is_passing else None

    def shows(self, place: Place) -> bool:
        return place in (GamePlace(self.game.id), WallPlace(str(self.game.id)))

    async def _catch_up(self, latest: Game) -> None:
        """Lets the referee do what has fallen due, and shows the moves that are new to this screen."""
        latest = await self.service.referee.look(latest)
        self._clocks = self._clocks_of(latest)
        shown = len(self.game.moves)
        if latest.continues(self.game) and len(latest.moves) > shown:
            await self._show_moves(latest.moves[shown:])
        if not latest.continues(self.game):
            self._forget_what_was_undone(latest)
        if latest != self.game:  # otherwise a Daily pour that awaits its yes stays on show
            self.game = latest
            self.position = latest.position
        old_status = self._commentary.status
        self._commentary = self._comment()
        if self._commentary.status != old_status:
            self.message = None
            self._table.dismiss_news()
        if not self.game.result:
            self.end_is_news = True
        elif self.end_is_news and self.game.was_played_out and not self._table.is_being_typed:
            await self._show_ending()

    async def _show_ending(self) -> None:
        self.wants_ending = True
        self.done = True

    def _forget_what_was_undone(self, latest: Game) -> None:
        self._seen_before = len(latest.moves)
        self._missed_moves = ""
        self.marks = marks_on_arrival(latest, self._seen_before)

    async def _show_moves(self, moves: Sequence[Move]) -> None:
        self.position = self.game.position
        self._sitters_on_paper = {}
        if moves[0].is_pour and moves[0].seat == self._seat:
            self.marks = {}  # the caller's own pour begins a new round
        animated = len(moves) <= _MOST_MOVES_ANIMATED
        for move in moves:
            if not move.is_pour:
                self.position = self.position.play(move.seat, move.move)
                continue
            earlier_pours = recent_pours(self.marks, len(self.seats))
            animated = await self.flood(move.seat, Field.parse(move.move), animated)
            self.marks = {**earlier_pours, **self.marks}

    def _comment(self) -> Commentary:
        return Commentary(self.wording, self.store.schedule, self.game, self._seat, self.service.now())

    def _clocks_of(self, game: Game) -> Clocks:
        return Clocks(self.store.schedule, game, is_lazy=not self.call.display.kind.takes_escapes)

    def _describe_missed_moves(self) -> str:
        if self._seen_before == len(self.game.moves) or self.game.is_on_the_clock:  # no time to read them
            return ""
        moves = moves_since(self.wording, self.game, self._seen_before, _MISSED_MOVES_WIDTH)
        return self.say("flut.meanwhile", moves=moves)

    # The board and its panel.

    async def paint(self) -> int:
        self._ring_if_time_runs_out()
        if self._table.news_is_passing:
            self._table.dismiss_news()
        return await super().paint()

    def title(self) -> str:
        title = self.say("title.practice" if self.game.practice else "title.game", id=self.game.id)
        watchers = self._table.company.watchers
        if watchers:
            return f"{title} ({self.say('table.watcher_count', n=len(watchers))})"
        return title

    def awaited(self) -> list[int]:
        return self._commentary.awaited

    def seat_note(self, seat: int) -> Message:
        return self._commentary.seat_notes[seat]

    def sitter(self, seat: int) -> Sitter:
        sitter = Sitter(self._table.company.is_here(seat), self._clocks.face(seat, self.service.now()))
        if self.call.display.scrolling:
            # Any change would print the whole board again, so it waits for a move.
            return self._sitters_on_paper.setdefault(seat, sitter)
        return sitter

    def notes(self) -> list[Message]:
        notes = [Message(self._missed_moves, palette.NOTICE)] if self._missed_moves else []
        if self._talk_takes_the_panel():
            return notes
        return notes + self._commentary.facts

    def talk(self) -> Talk | None:
        return self._commentary.talk

    def draw_extras(self, page: Page, layout: BoardLayout) -> None:
        if self._chain and not layout.below_notes:  # the flood's banner has the panel for a moment
            return
        remarks, company = self._table.remarks(), self._table.company
        self._panel_shows_talk = False
        if layout.below_notes and (remarks or company.others):
            x, y = layout.below_notes
            if self.notes():
                y += 1
            watchers = [self.wording.name(person, _WATCHERS_NAME_WIDTH) for person in company.watchers]
            self._panel_shows_talk = draw_talk(page, self.wording, x, y, watchers, remarks)

    def shows_cursor(self) -> bool:
        return self._commentary.can_pour and super().shows_cursor()

    def forecast(self) -> Forecast | None:
        if not self._seat or not self._commentary.can_pour:
            return None
        return self.forecast_for(self._seat)

    def _talk_takes_the_panel(self) -> bool:
        display = self.call.display
        is_lively = bool(self._table.company.others) or self._table.has_new_posts
        return is_lively and not display.scrolling and display.rows < _ROWS_FOR_RULES_AND_TALK

    def _has_room_for_notes(self) -> bool:
        return self.call.display.width >= WIDE or self.call.display.scrolling

    # The message line.

    def status(self) -> Message:
        absence = self._absence()
        if absence and not self._table.news_is_a_post:
            return absence
        return self._news() or self._hurry() or absence or self._plain_status()

    def remark_above_prompt(self) -> Message | None:
        """Typing a move hides no talk, and typing talk does not hide that it is the caller's turn."""
        if not self._table.is_being_typed:
            return self._news() if self._table.news_is_a_post else None
        your_turn = Message(self.say("ladder.your_turn"), palette.GOOD) if self._is_due() else None
        return self._news() or self._hurry() or your_turn

    def _news(self) -> Message | None:
        if self._panel_shows_talk:
            return None
        if self.game.result:
            return self._table.news(self._commentary.status.text)
        hurry = self._hurry()
        if hurry:
            news = self._table.news(hurry.text)
            return Message(news.text, hurry.style) if news else None
        return self._table.news(self.say("ladder.your_turn") if self._is_due() else "")

    def _hurry(self) -> Message | None:
        seconds = self._warning()
        return Message(self.say("live.hurry", seconds=seconds), palette.BAD) if seconds else None

    def _plain_status(self) -> Message:
        status = self._commentary.status
        if self._missed_moves_take_the_message_line():
            return Message(status.text if self.game.result else self._missed_moves, palette.NOTICE)
        return status if self._has_room_for_notes() else self._commentary.status_with_talk()

    def _absence(self) -> Message | None:
        """Of the caller whose clock should be running."""
        seat = self.store.schedule.seat_on_the_clock(self.game)
        if not seat or self._table.company.is_here(seat) is not False:
            return None
        why = "live.line_dropped" if self._clocks.is_held(self.service.now()) else "live.away"
        return Message(self.say(why, name=self.wording.name(self.game.people[seat])), palette.NOTICE)

    def _missed_moves_take_the_message_line(self) -> bool:
        """They do where there is no panel for notes, until the next key."""
        return bool(self._missed_moves) and not self._has_room_for_notes()

    def _is_due(self) -> bool:
        return self._commentary.pours_left > 0

    def _warning(self) -> int | None:
        return self._clocks.warning(self._seat, self.service.now()) if self.game.clock else None

    def _ring_if_time_runs_out(self) -> None:
        """Once for each warning, however many turns it lasts."""
        warning = self._warning()
        if warning and (not self._last_warning or warning < self._last_warning):
            self._last_warning = warning
            if self.call.preferences.bell:
                self.call.display.ring()
