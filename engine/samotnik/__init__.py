"""Samotnik: peg solitaire, played from a start position to a target position.

`puzzle` holds the rules, and `samfile` reads and writes a puzzle as text. `growing` makes new puzzles, for
`daily` and `random_boards`, and `solver` finds solutions; both work on the fast positions of `bitboard`. The
folder `boards` holds the collection that comes with the game, and the calendar of daily puzzles.

Nothing here opens a file or reads a clock, or knows who is playing and what they see.
"""
