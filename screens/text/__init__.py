"""Putting things into words."""
