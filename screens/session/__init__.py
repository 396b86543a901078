"""One call: its line, keyboard, display and time limits."""
