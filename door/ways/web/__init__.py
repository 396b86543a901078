"""The way in for browsers: our page's files and a WebSocket, on one port.

A connection brings one HTTP request. That either fetches a file from `page/`, or becomes a socket. Our own
page speaks the messages of `messages.py` on it, and its call outlives a socket that drops. fTelnet and VTX
speak telnet on it. `websockets` parses and builds the bytes; the connection itself is ours, so the limits of
every other way apply. Nothing here knows how a screen is encoded, and nothing here ever dials out.
"""
