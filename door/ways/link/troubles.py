"""Why a member does not get what it wants from its hub, in words for its sysop."""

from engine.errors import BadInput

_ASK_AGAIN = "ask the hub's sysop for a new invitation"
_TOO_SLOW = "it took too long"
_WORDS = {
    "silent": "the hub at {address} does not answer ({cause}); ask its sysop if it runs, with that port open",
    "garbled": "what answers at {address} is not a flutdoor hub; ask its sysop for the link port",
    "pin": "the hub at {address} has another certificate than the invitation names, so nothing was sent to "
    f"it; if it was set up anew, {_ASK_AGAIN}",
    # The hub's own reasons.
    "revoked": f"the hub at {{address}} has withdrawn this invitation, or replaced it; {_ASK_AGAIN}",
    "used": f"this invitation has been used, and each works once, for one board; {_ASK_AGAIN}",
    "unlinked": f"the hub at {{address}} has unlinked this board; run flutdoor leave, or {_ASK_AGAIN}",
    "too_old": "the hub at {address} is too new for this flutdoor; upgrade this one",
    "too_new": "the hub at {address} is too old for this flutdoor; ask its sysop to upgrade",
    "busy": "the hub at {address} has no room for more from this board just now; try again later",
    "failed": "the hub at {address} cannot use its data folder; tell its sysop",
}
_UNKNOWN = "the hub at {address} refuses, for a reason that this flutdoor does not know; upgrade this one"


class Trouble(BadInput):
    """Nothing that the hub has sent is quoted."""

    def __init__(self, reason: str, address: str, cause: str = _TOO_SLOW) -> None:
        super().__init__(_WORDS.get(reason, _UNKNOWN).format(address=address, cause=cause))
        self.reason = reason
        self.is_slowness = reason == "silent" and cause == _TOO_SLOW
