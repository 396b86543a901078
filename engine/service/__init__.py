"""What the calls in one process share."""
