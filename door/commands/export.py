"""`flutdoor export`: a stored Flut game as a record."""

import json
from argparse import Namespace

from door.assembly import open_store
from door.config import find_config, load_config
from engine.errors import BadInput, Refused
from engine.flut import record


def run(arguments: Namespace) -> int:
    store = open_store(load_config(find_config(arguments.config), arguments.data))
    try:
        game = store.games.get(arguments.game)
    except Refused:
        raise BadInput(f"there is no game {arguments.game}; flutdoor admin games --all lists them") from None
    print(json.dumps(record.export(game)))
    return 0
