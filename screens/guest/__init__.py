"""What a link shows to somebody without an account: a game to watch or replay, or today's puzzles to try.

These screens borrow the games' own drawing, but write nothing to the store and never ask who the caller is.
One key leads to the login, and the caller then goes on from the same place.
"""
