"""The computer's play at Flut, and its estimate of who will win.

`levels` decides how hard to look. It calls `duel`, a search for two seats, or `melee`, a search for more.
Both play on the fast board of `bitboard`, and judge a position with `evaluation`. `chances` turns a short
search into each seat's chance to win.

Nothing here knows a clock. Effort is counted in nodes, each about the work of judging one position, so a
seeded game repeats on any machine.
"""

from engine.flut.opponent.chances import estimate, outlook
from engine.flut.opponent.defence import Defence
from engine.flut.opponent.endgame import Outcome, solve, solve_pours, thirds_left
from engine.flut.opponent.levels import choose_pour

__all__ = ["Defence", "Outcome", "choose_pour", "estimate", "outlook", "solve", "solve_pours", "thirds_left"]
