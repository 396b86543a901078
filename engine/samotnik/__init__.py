"""Samotnik: peg solitaire from a start board to a target board."""
