"""The computer's play at Flut, and its estimate of who will win.

`levels` chooses a pour. Every search plays on the fast board of `bitboard`.

- Easy, normal and hard call `duel`, a search for two seats, or `melee`, a search for more. Both judge a
  position with `evaluation`, the second by way of `melee_board`.
- `ladder` holds levels 1 to 10, each with one of the `tastes`. The weak ones play as `casual` does. The
  others call `pattern_duel` or `pattern_melee`, which judge with the learnt tables of `patterns`. The second
  samples what `melee_guesses` expects of the rivals. Level 10 also has plans against a `mirror`.
- `endgame` proves who wins, and `chances` turns a search into each seat's chance to win.

Nothing here knows a clock. Effort is counted in nodes, which are small steps of a search, so a seeded game
repeats on any machine.
"""

from engine.flut.opponent.chances import estimate, outlook
from engine.flut.opponent.defence import Defence
from engine.flut.opponent.endgame import Outcome, solve, solve_pours, thirds_left
from engine.flut.opponent.ladder import advised_pour
from engine.flut.opponent.levels import choose_pour

__all__ = [
    "Defence",
    "Outcome",
    "advised_pour",
    "choose_pour",
    "estimate",
    "outlook",
    "solve",
    "solve_pours",
    "thirds_left",
]
