"""The one logger. `door/logs.py` decides where its lines go."""

import logging

log = logging.getLogger("flutdoor")
