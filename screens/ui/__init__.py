"""What every screen is built from.

A `Screen` reads, draws on a `Page`, and lists its keys. `frame.py` puts the title bar, message line and
key bar round the page, and a `View` shows the result. `ListScreen`, `Form`, `Pager` and `PointingScreen`
are the four common sorts of screen, and `dialogs.py` asks questions on any of them.

Nothing here knows of a game or of any one screen: to reach one, it names a place (`places.py`).
"""
