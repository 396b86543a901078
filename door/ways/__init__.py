"""The ways in: telnet, TLS, RLogin, SSH, the web and linked boards, and for a door its host's descriptors.

Each turns its protocol into a line, which carries the caller's own bytes, and an arrival, which says what is
already known about the caller. `way.py` is what the server sees of one, and `configured.py` lists them.
Nothing here knows a game, a screen or a drop file.
"""
