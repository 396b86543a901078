"""Bytes to key events, and canvases to bytes, for each kind of terminal."""
