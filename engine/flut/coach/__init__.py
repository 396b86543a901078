"""Teaching Flut: what decided a finished game, and a course of positions to solve.

`analysis` finds the pours that cost most, `findings` holds what it returns, and `reasons` says what is wrong
with such a pour. `retry` sets up a game from the middle of another. `course` reads the lessons, and
`best_line` shows how a lesson's position plays out.

`analysis` and `best_line` search, so only a worker imports them. Nothing here knows a clock or any wording.
"""
