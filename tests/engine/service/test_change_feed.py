from engine.service.change_feed import MOST_WOKEN_AT_ONCE, ChangeFeed
from engine.store.journal import JournalReader
from tests.support.world import START, eventually


async def test_a_crowd_is_woken_a_few_at_a_time_and_nobody_who_has_left(store):
    feed = ChangeFeed(JournalReader(store.folder.disk), lambda: START)
    woken = []
    listeners = [lambda number=number: woken.append(number) for number in range(200)]
    for listener in listeners:
        feed.watch(listener, frozenset(["topic"]))
    feed.notify("topic", urgent=True)
    assert len(woken) == MOST_WOKEN_AT_ONCE
    leaver = min(set(range(200)) - set(woken))
    feed.watch(listeners[leaver], frozenset())
    await eventually(lambda: len(woken) >= 199)
    assert sorted(woken) == [number for number in range(200) if number != leaver]
    feed.close()
