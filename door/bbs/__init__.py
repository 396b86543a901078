"""What a host BBS gives us and gets from us.

It gives a drop file, which says who is calling. It gets bulletins to show, with its own codes made harmless,
and its sysop gets a recipe of settings. Nothing here knows how a caller's bytes travel.
"""
