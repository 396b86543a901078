"""The data folder: JSON files that a server and any number of doors share. Every call may wait for the disk.

`store.Store` is the way in. Its parts (`users`, `games`, `seating` and so on) each read some documents, ask
the rules, and write the answer in a transaction. Below them, `registry` lists every kind of file, `folder`
gives reading and transactions, and `commit`, `lock`, `journal` and `disk` make those safe. Nothing here
knows of terminals, wording or the event loop.
"""
