"""The sysop's menu, and a list for each thing that a sysop may have to deal with.

Nothing here changes the store itself: each screen asks `engine/service/deeds.py`, as `flutdoor admin` does.
"""
