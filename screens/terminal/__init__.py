"""What differs between terminals: bytes into events on the way in, and cells into bytes on the way out.

`kinds.py` is the table of terminals. Each kind joins a key table (`keys.py`), a character set
(`charsets.py`) and a painter, and says in its fields what else it can do. Our own web page is
a terminal too: it sends an xterm's bytes, and `browser.py` paints for it.

Nothing here does I/O or keeps time, and nothing knows of calls, wording or games.
"""
