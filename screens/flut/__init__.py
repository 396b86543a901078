"""The screens of Flut: the lobby, the form for a new game, the waiting room, the board and the review.

The modules here say what each screen reads and what its keys do. `drawing` says how each looks. Nothing
here decides a rule or names a file: that is the engine's work. The screens of other folders are reached
with `Screen.go`.
"""
