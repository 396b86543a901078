"""Learns the ladder's pattern weights from self-play: `python -m tests.benchmarks.fitting --help`.

It needs numpy, from the `fit` extra. `boards` plays hundreds of games in step, `model` holds the weights and
corrects them, and `self_play` chooses the pours and works out what each position turned out to be worth.
"""
