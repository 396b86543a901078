"""Samotnik: the board, the picker and the editor."""
