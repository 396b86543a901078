"""What callers share between games, as pure rules."""
