"""Rules, opponents, solver and store. Knows nothing of terminals, sockets or wording."""
