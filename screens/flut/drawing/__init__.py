"""How the screens of Flut look.

Each function takes a page and plain values, and puts cells on the page. Nothing here reads the store,
handles a key or knows a screen, so a picture can be redrawn without touching what the screen does.
"""
