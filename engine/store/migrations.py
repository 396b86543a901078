"""Steps from one format of a document to the next. Each changes the decoded JSON in place."""

from typing import Any

Fields = dict[str, Any]


def game_from_1(game: Fields) -> None:
    host = game.pop("host")
    game_before = game.pop("rematch_of", None)
    if game_before is None:
        game["origin"] = {"kind": "caller", "host": host}
    else:
        game["origin"] = {"kind": "rematch", "host": host, "source": game_before}


def claim_from_1(claim: Fields) -> None:
    claim["users"] = [claim.pop("user")]


def game_index_from_1(index: Fields) -> None:
    """Format 1 also listed games that had ended but were not yet counted. The referee counts those."""
    index["unfinished"] = index.pop("uncounted", [])
