"""Flut: the lobby, the board, and all that follows a game."""
