"""The rules that concern callers rather than boards. Nothing here touches the disk or reads a clock.

Callers: `accounts` is what is known of one, `identity` decides which account a BBS's caller has, and
`new_names` which names a newcomer may take. `rights` says who may do what, and `attention` which games need
a caller. `walls`, `messages` and `notices` are how word reaches them.

Flut: `tally` works out the `standings` from the finished games, with everyone's `ratings` and `careers`, the
`ladder`'s table and the boards' `league`. `duels` and `live_queue` bring two callers together, and
`tournament` many.

Samotnik: `attempt` is one go at a board, `solitaire` what is kept of it, `stars` what a solve earns,
`journey` which board comes next, and `archive` the past puzzles of the day.

`events` tell of what has happened in either game, and `badges` reward it.
"""
