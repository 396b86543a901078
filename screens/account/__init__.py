"""Logging in, and the settings of an account."""
