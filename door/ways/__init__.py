"""The ways in: telnet, TLS, RLogin and the web for the server, and a host's own descriptors for a door.

Each turns its protocol into a line, which carries the caller's own bytes, and an arrival, which says what is
already known about the caller. `way.py` is what the server sees of one, and `configured.py` lists them.
Nothing here knows a game, a screen or a drop file.
"""
