"""What a caller has left on the board, in words for the sysop."""

from engine.store.traces import Traces
from screens.text.wording import Wording


def trace_counts(wording: Wording, traces: Traces) -> list[str]:
    """Such as `3 posts`, for each kind of which there is any."""
    counts = {
        "games": len(traces.games),
        "posts": traces.posts,
        "messages": traces.messages,
        "boards": len(traces.boards),
        "tournaments": len(traces.tournaments),
    }
    return [wording.say(f"traces.{kind}", n=count) for kind, count in counts.items() if count]
