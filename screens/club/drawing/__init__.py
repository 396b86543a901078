"""How the club's pages look, on a caller's screen and in the bulletins alike.

Each function takes a page and plain values, and most return blocks for a pager to lay out. Nothing here
reads the store, handles a key or knows a screen.
"""
