"""The screens of Flut: the lobby, new games, the waiting room, the board, the review and the course.

The modules here say what each screen reads and what its keys do. `drawing` says how each looks. Nothing
here decides a rule or names a file: that is the engine's work. The screens of other folders are reached
with `Screen.go`.
"""
