"""The program around the screens: its commands, its config, and how a caller gets to a first screen.

`cli` runs one module of `commands`. Those that take calls use `server` for many callers, `single_call` for
one, or `linked_call` for one who plays at a hub. These use `ways` for the bytes and `bbs` for a host's files.
Nothing here knows a game's rules.
"""
