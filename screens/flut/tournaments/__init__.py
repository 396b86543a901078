"""The screens of tournaments: their list, and one tournament from its entry to its podium.

`opening` picks the screen for the state that a tournament is in. No rule is decided here.
"""
