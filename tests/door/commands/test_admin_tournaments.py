import pytest
from msgspec.structs import replace

from tests.door.commands.in_process import complaint_of, output_of
from tests.support.world import account


@pytest.fixture
def data(store):
    for name in ("Ada", "Bea", "Cid"):
        account(store, name)
    return ["--data", str(store.folder.root)]


def test_the_sysop_opens_lists_and_cancels_tournaments(store, data):
    def said(*words):
        return output_of("admin", "tournament", *words, *data)

    big_cup = said("new", "Big Cup", "--enter", "Ada", "bea", "--enter", "Cid", "--start-now")
    assert big_cup == "Tournament 1, Big Cup: 4 entered, round 1 is under way.\n"
    assert "0 entered, starts" in said("new", "Later")
    assert said("cancel", "big cup", "--yes") == "Tournament 1 is cancelled.\n"
    listed = [line.split()[:3] for line in said("list").splitlines()]
    assert listed == [["1", "cancelled", "Big"], ["2", "open", "Later"]]
    assert store.indexes.games().unfinished == ()
    assert "TASK" in complaint_of("admin", "tournament", *data)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["new", "Cup", "--enter", "Ada", "Nobody"], "there is no account 'Nobody'"),
        (["new", "Cup", "--enter", "Bea"], "Bea@net is banned"),
        (["new", "Cup", "--start-now"], "before a caller has entered"),
        (["new", "x" * 25], "24 characters"),
        (["new", " "], "needs a title"),
        (["cancel", "7"], "there is no tournament '7'"),
    ],
)
def test_bad_input_changes_nothing(store, data, words, complaint):
    store.users.update(account(store, "Bea").id, lambda user: replace(user, banned=True))
    assert complaint in complaint_of("admin", "tournament", *words, *data)
    assert store.tournaments.index().summaries == ()
