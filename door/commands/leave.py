"""`flutdoor leave`: ends this board's link, whether or not its hub can be told."""

from argparse import Namespace

from door.assembly import OWN_BULLETINS, bulletin_artist, open_store
from door.config import find_config, load_config
from door.ways.link.cache import Cache
from door.ways.link.hub_connection import ask_hub, hello_from
from door.ways.link.membership import is_member, read_membership
from door.ways.link.protocol import Leave
from door.ways.link.troubles import Trouble
from engine.errors import BadInput
from engine.store.registry import BULLETIN, JOINING, MEMBERSHIP

_SECONDS = 5.0


def run(arguments: Namespace) -> int:
    config = load_config(find_config(arguments.config), arguments.data)
    if not is_member(config.data):
        raise BadInput(f"{config.data}: this board is not linked; name another with --config or --data")
    store = open_store(config)
    hub_knows = _tell_hub(config.data)
    with store.transaction() as transaction:
        transaction.remove(MEMBERSHIP)
        transaction.remove(JOINING)
        for name in store.folder.keys(BULLETIN):
            if name.startswith(OWN_BULLETINS):
                transaction.remove(BULLETIN, name)
    Cache(config.data).clear()
    store.write_bulletins(bulletin_artist(config))
    print("The link is ended. The door, the logon line and the bulletins are this board's own again.")
    print("The hub keeps your callers' games. A new invitation for the same tag brings them back.")
    if not hub_knows:
        print("Note: the hub could not be told. Ask its sysop to run flutdoor admin unlink.")
    return 0


def _tell_hub(data: str) -> bool:
    try:
        member = read_membership(data)
        ask_hub(member, hello_from(member, Leave()), _SECONDS)
    except Trouble as trouble:
        return trouble.reason == "unlinked"
    except BadInput:
        return False
    return True
