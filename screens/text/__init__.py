"""Putting things into words.

`words.py` reads the language files in `screens/data/languages`. A `Wording` says them for one reader, in
the letters that their terminal has. The other modules word games, boards and the original help.

Nothing here knows of calls or screens, or of where on a page a text will stand.
"""
