"""A screen's keys in words, for a page that shows them itself."""

from collections.abc import Iterable

from screens.ui.ending import Choice
from screens.ui.screen import Action, Screen


def as_choices(screen: Screen, actions: Iterable[Action]) -> list[Choice]:
    return [Choice(one.key, screen.key_name(one.key), screen.key_label(one.label)) for one in actions]
