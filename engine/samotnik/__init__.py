"""Samotnik: peg solitaire, played from a start position to a target position.

`puzzle` holds the rules, and `samfile` reads and writes a puzzle as text. `daily` makes the puzzle of the
day, and `solver` finds solutions; both work on the fast positions of `bitboard`. The folder `boards` is the
collection that comes with the game.

Nothing here opens a file or reads a clock, or knows who is playing and what they see.
"""
