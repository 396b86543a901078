"""What a caller sees and does. Knows nothing of sockets or drop files."""
