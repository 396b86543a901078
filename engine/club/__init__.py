"""The rules that concern callers rather than boards. Nothing here touches the disk or reads a clock.

`accounts` is what is known of a caller, `identity` decides which account a BBS's caller has, and `new_names`
which names a newcomer may take. `rights` says who may do what, and `attention` which games need a caller.
`standings`, `solitaire`, `walls` and `notices` are what callers leave behind for each other. `tally` works
out the standings from the finished games, with everyone's `ratings` and `careers`.

For Samotnik, `attempt` is one go at a board, `stars` what a solve earns, `journey` which board comes next,
and `archive` the past puzzles of the day.
"""
