"""What callers share between games: the news, the rankings, the Hall of Flut, walls and who is online.

The modules here say what each screen reads and what its keys do. `drawing` says how each looks. Nothing
here decides a rule or names a file: that is the engine's work. A game is reached with `Screen.go`.
"""
