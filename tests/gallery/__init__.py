"""The contact sheet: pictures of what callers see, taken from real calls through the test emulators.

`scenes/` makes the calls, on a `stage`. `snapshot` reads an emulator's cells, `glyphs` draws one cell, and
`pictures` saves screens as PNG or GIF. Only the last two need Pillow and a font. Nothing here asks the
product how it meant a screen to look: only the bytes that reached the terminal count.
"""
