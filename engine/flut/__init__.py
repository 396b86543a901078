"""Flut: players fill buckets a third at a time, and a full bucket floods its neighbours.

`rules` is the board and what a pour does to it. `game` adds the players and the log of moves, and `pace` says
who may pour when. `record` reads and writes a game as JSON, and `opponent` is the computer's play.
`rows` writes a board as text, `fast_start` has boards that begin part-filled, and `puzzle` is the daily one.
`coach` reviews a finished game, and holds the course.

Nothing here reads the store or a clock, or knows what a caller sees. The time is always passed in.
"""
