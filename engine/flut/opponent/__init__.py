"""The computer's play and its view of a game. Knows no clock: effort is counted in positions."""

from engine.flut.opponent.chances import outlook
from engine.flut.opponent.levels import choose_pour

__all__ = ["choose_pour", "outlook"]
