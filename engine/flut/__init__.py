"""Flut: buckets filled a third at a time, and the floods that follow."""
