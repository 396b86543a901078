"""What a caller sees and does. Nothing here knows of sockets or drop files, decides a rule or names a file.

`visit` takes a call from its first byte to its goodbye, by way of the main `menu`. The screens themselves are
in `account`, `flut`, `samotnik`, `club`, `sysop` and `guest`, and are built from `ui`. Below those, `session`
is the call's line, keyboard and display, `text` its words, and `terminal` turns bytes into events and cells
into bytes.
"""
