"""One call while it lasts: its line, its keyboard, its display and its time limits.

`Call` holds them together, and `Call.next_event` is the one place where a call waits for its caller.
`detection.py` finds out which terminal is calling.

Nothing here knows of screens, pages or frames (`screens/ui`), or of how the caller came in (`door`).
"""
