"""Drop files: how a BBS tells a door who is calling.

Some hold the caller's password, so only the lines that `layouts` names are kept, and no message quotes one.
"""

from door.bbs.dropfile.reader import DropFile, read_drop_file, socket_named_in

__all__ = ["DropFile", "read_drop_file", "socket_named_in"]
