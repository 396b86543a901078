"""What the calls in one process share. Everything here lives on the event loop, and must never block it.

`service.Service` is what a screen holds. Through it the store is used from other threads, word of changes
arrives, the referee does what has fallen due, workers search, and passwords are checked in fair turns.
"""
