import pytest

from engine.club.identity import HostIdentity
from engine.errors import Refused
from engine.store import registry
from engine.store.errors import Damaged
from tests.support.disks import room_for_only
from tests.support.world import (
    START,
    account,
    problems,
)


def admit(store, alias, real_name="", number=None, key=None, realm="bbs"):
    return store.users.admit(HostIdentity(realm, alias, real_name, number, key), START).id


def test_names_compare_without_case_and_only_within_a_realm(store):
    user = account(store, "Kübel")
    assert store.users.find("KÜBEL").id == store.users.find("kübel@net", "bbs").id == user.id
    with pytest.raises(Refused, match="name_taken"):
        store.users.sign_up("küBEL", None, START)
    assert len({user.id, admit(store, "Kübel"), admit(store, "Kübel", realm="north")}) == 3


@pytest.mark.parametrize("name", ["", "x" * 21, "../x", "a/b", "a@bbs", "a\x1b[2J", "Computer", "*"])
def test_a_name_that_could_mislead_is_refused(store, name):
    with pytest.raises(Refused, match="name_"):
        store.users.sign_up(name, None, START)


def test_a_bbs_caller_survives_a_rename_and_a_reused_number(store):
    first = admit(store, "Drip", "Test Caller", 7)
    assert admit(store, "Drop", "Test Caller", 7) == first
    assert admit(store, "Drop", "Other Name", 7) == first
    assert admit(store, "Spill", "Third Caller", 7) != first
    assert admit(store, "Drip", "Fourth Caller", 9) != first
    assert admit(store, "DROP") == first
    assert store.users.renamed().names == {first: "Drop"}


def test_an_alias_passed_on_to_someone_else_is_a_new_account(store):
    first = admit(store, "Drip", "Test Caller", 7)
    second = admit(store, "Drip", "Other Caller", 8)
    assert second != first == admit(store, "Drop", "Test Caller", 7)
    assert store.users.find("Drip@bbs").id == second


def test_a_stable_key_outranks_the_name(store):
    first = admit(store, "Drip", number=7)
    assert admit(store, "Drip", key="7") == admit(store, "Drop", key="7") == first
    assert admit(store, "Drop", key="8") != first


@pytest.mark.parametrize("content", [b"", b"{}", b'{"format": 1, "id": "x"', b"\xff\xfe", b"[" * 100_000])
def test_a_damaged_account_keeps_its_name_and_its_bytes(store, content):
    path = store.folder.root / f"users/{account(store, 'Drip').id}.json"
    path.write_bytes(content)
    with pytest.raises(Damaged):
        store.users.sign_up("drip", None, START)
    assert path.read_bytes() == content and account(store, "Drop")
    assert problems(store) == [f"users/{path.name}"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Bob", "Bºb"),
        ("Max2", "Max²"),
        ("Strauss", "Strauß"),
        ("Bob", "Bo\u200bb"),
        ("A B", "A  B"),
        ("x" * 40 + "a", "x" * 40 + "b"),
    ],
)
@pytest.mark.parametrize("number", [None, 1, 7])
def test_aliases_that_a_host_tells_apart_are_two_people(store, one, other, number):
    first, second = admit(store, one, number=number), admit(store, other, number=number)
    assert first != second
    assert (admit(store, one, number=number), admit(store, other, number=number)) == (first, second)


def test_only_letter_case_is_ignored_in_an_alias(store):
    assert admit(store, "Żółw") == admit(store, "ŻÓŁW") == admit(store, "żółw")
    first, second = admit(store, "Bob"), admit(store, "Bºb")
    assert (store.users.find("BOB@bbs").id, store.users.find("bºb@bbs").id) == (first, second)


@pytest.mark.parametrize(
    "real_name", ["", "None", "-", "Unknown", "N/A", "Sam", "No Name", "New User", "John Doe"]
)
def test_a_placeholder_for_a_real_name_proves_no_rename(store, real_name):
    assert admit(store, "Drip", real_name, 7) != admit(store, "Drop", real_name, 7)


@pytest.mark.parametrize("number", [None, 0, 1])
def test_a_stock_user_number_proves_no_rename(store, number):
    assert admit(store, "Drip", "Test Caller", number) != admit(store, "Drop", "Test Caller", number)


def test_a_number_or_real_name_that_two_accounts_share_proves_no_rename(store):
    first = admit(store, "Drip", "Test Caller", 7)
    admit(store, "Spill", "Other Caller", 7)
    assert admit(store, "Drop", "Test Caller", 7) != first
    first = admit(store, "Drip", "Board Member", 8, realm="north")
    admit(store, "Spill", "Board Member", 9, realm="north")
    assert admit(store, "Drop", "Board Member", 8, realm="north") != first


def test_a_known_caller_gets_in_on_a_full_disk(store):
    first = admit(store, "Drip", number=7)
    with room_for_only(0):
        assert admit(store, "Drip", "Test Caller", 7) == first


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Tºm", "name_letters"),
        ("Tom\u3164", "name_invisible"),
        ("To\u200bm", "name_invisible"),
        ("Tоm", "name_alike"),  # a Cyrillic o
        ("ТОМ", "name_alike"),  # all Cyrillic
        ("T0M", "name_alike"),
        ("Torn", "name_alike"),
        ("Töm", "name_alike"),  # a C64 shows it as Tom
        ("TOM", "name_taken"),
        ("Sysop", "name_reserved"),
        ("Ѕуѕор", "name_reserved"),
        ("ADMIN2", "name_reserved"),
        ("The SysOp", "name_reserved"),
        ("Co-Sysop", "name_reserved"),
    ],
)
def test_a_newcomer_cannot_pass_for_another_caller_or_the_sysop(store, name, reason):
    account(store, "Tom")
    with pytest.raises(Refused, match=reason):
        store.users.sign_up(name, None, START)


def test_names_that_merely_resemble_are_free(store):
    names = ["Tom", "Tim", "Tom2", "Tommy", "Иван", "Żółw", "Badminton", "Rooter", "太郎"]
    assert len({store.users.sign_up(name, None, START).id for name in names}) == len(names)


def test_the_sysop_may_give_out_a_reserved_name_and_a_rename_frees_the_old_looks(store):
    user = store.users.rename(account(store, "Tom").id, "Sysop")
    assert store.users.find("sysop") == user
    assert store.users.sign_up("T0M", None, START).id != user.id
    with pytest.raises(Refused, match="name_alike"):
        store.users.rename(user.id, "Tоm")


def test_a_telnet_name_can_be_typed_without_its_sharp_s(store):
    user = account(store, "Strauß")
    assert store.users.find("strauss") == user
    assert store.users.find("Strauſs") is None


def test_deleting_an_account_leaves_no_claim_and_frees_the_name(store):
    ids = account(store, "Tom").id, admit(store, "Drip", "Test Caller", 7, key="k")
    for id in ids:
        store.delete_account(id, START)
    assert store.folder.keys(registry.CLAIM) == []
    assert account(store, "T0M").id not in ids


def test_a_rebuild_mends_claims_and_keeps_those_of_an_unreadable_account(store):
    broken, whole = account(store, "Drip"), account(store, "Drop")
    (store.folder.root / f"users/{broken.id}.json").write_text("{")
    for path in (store.folder.root / "names").iterdir():
        if whole.id in path.read_text():
            path.write_text("{")
    store.rebuild()
    assert store.users.find("Drop") == whole
    with pytest.raises(Damaged):
        store.users.find("Drip")


def test_a_drop_file_that_says_less_or_shouts_takes_nothing_from_the_account(store):
    id = admit(store, "McDrip", "Test Caller", 7, key="k")
    admit(store, "MCDRIP")
    user = store.users.get(id)
    assert (user.name, user.real_name, user.host_number, user.host_key) == ("McDrip", "Test Caller", 7, "k")
    admit(store, "Mcdrip")
    assert store.users.get(id).name == "Mcdrip"


def test_an_account_may_be_renamed_to_its_own_name_in_other_letters(store):
    assert store.users.rename(account(store, "tom").id, "Tom").name == "Tom"


def test_of_two_accounts_with_one_alias_the_user_number_decides_and_else_the_later(store):
    first, second = admit(store, "Drip", "Test Caller", 7), admit(store, "Drip", "Other Caller", 8)
    assert [admit(store, "Drip", number=number) for number in (7, 8, None)] == [first, second, second]


@pytest.mark.parametrize(("real_name", "number"), [("Other Caller", None), ("", 8), ("Test Caller", 8)])
def test_one_changed_fact_does_not_take_an_alias_from_its_account(store, real_name, number):
    assert admit(store, "Drip", "Test Caller", 7) == admit(store, "Drip", real_name, number)


def test_a_name_typed_in_another_encoding_is_nobodys(store):
    typed = b"K\xfcbel".decode(errors="surrogateescape")  # as Python hands over such an argument
    assert store.users.find(typed) is None and store.users.find(f"Drip@{typed}") is None
