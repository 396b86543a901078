"""The screens of Samotnik: playing a board, the daily puzzle, choosing a board and the editor.

The modules here say what each screen reads and what its keys do. `drawing` says how each looks. Nothing
here decides a rule or names a file: that is the engine's work.
"""
