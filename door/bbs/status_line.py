"""What waits for a BBS's caller, in a few words for their logon. It only reads, and makes no account."""

from contextlib import suppress
from datetime import UTC, datetime

from engine.club.accounts import User
from engine.club.attention import Need, need
from engine.club.careers import Career
from engine.club.identity import HostIdentity
from engine.service.lookout import Lookout
from engine.store.errors import StoreError
from engine.store.store import Store
from screens.flut.overview import headlines
from screens.terminal.charsets import Charset
from screens.text.digest import summary
from screens.text.wording import Wording

_NUMBERS_SHOWN = 4


def what_waits(store: Store, caller: HostIdentity, charset: Charset, language: str) -> str:
    """Empty if nothing does. The caller's own choice outranks `language`."""
    now = datetime.now(UTC)
    user = store.users.recognise(caller)
    if not user or user.banned:
        return ""

    games, _unreadable = store.games.of(user)
    needs = {game.id: need(store.schedule, store.schedule.settle(game, now), user, now) for game in games}
    wording = Wording("en", charset, store.schedule, lambda: now)
    wording.use_language(language)
    wording.use_language(user.preferences.language)
    news = headlines(list(needs.values()), wording)
    phrases = []
    if news:
        waiting = [number for number, kind in needs.items() if kind <= Need.RESULT]
        phrases.append(f"{'; '.join(news)} ({_game_numbers(waiting)})")
    phrases += _other_news(store, user, wording, now)
    return "; ".join(phrases)


def _other_news(store: Store, user: User, wording: Wording, now: datetime) -> list[str]:
    lookout = Lookout(store)
    lookout.look(user, changed=set(), now=now)
    career = Career()
    with suppress(StoreError):
        career = store.indexes.career_as_kept(user.id)
    return summary(wording, [*lookout.of_games, *lookout.in_inbox], career)


def _game_numbers(numbers: list[int]) -> str:
    words = [f"#{number}" for number in numbers[:_NUMBERS_SHOWN]]
    if len(numbers) > _NUMBERS_SHOWN:
        words.append("...")
    return " ".join(words)
