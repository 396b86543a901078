"""The ways in. Each yields a line of bytes and what it knows about the caller."""
