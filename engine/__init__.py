"""Everything that flutdoor knows and decides, apart from terminals, sockets and wording.

`flut`, `samotnik` and `club` are pure rules: they take values and the time, and give values or a refusal.
`store` keeps those values in the data folder, and `service` lets many calls in one process use the store
without waiting for each other. The modules beside this one are the small things that all of them need.
"""
