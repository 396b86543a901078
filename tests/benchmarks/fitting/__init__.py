"""Learns the ladder's pattern weights from self-play: `python -m tests.benchmarks.fitting --help`.

It needs numpy, from the `fit` extra. `duels` and `melees` play games and turn them into `lessons`, the second
on the `boards` of hundreds of games in step. `model` holds the weights and corrects them.
"""
