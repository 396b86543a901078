import os
import random
import subprocess
import sys
import traceback
from datetime import UTC, datetime
from pathlib import Path

import pytest

from door.bbs.dropfile import DropFile, read_drop_file
from engine.errors import BadInput
from engine.text import printable

PASSWORD = "hunter-two"
SAMPLES = {
    "BBSDEV.DRP": "1.0|stdio||Pail Rider|u-12|100|37|Y|N|||IBM437|de-CH|Soft 2|Test Board|Op|60|3|N",
    "DOOR32.SYS": "2|9|38400|Soft 2|12|Test Caller|Pail Rider|60|30|1|3",
    "CHAIN.TXT": "12|Pail Rider|Test Caller||33|?|      0.00|01/02/26|100|37|60|0|0|1|1|    1830.00|g|d|log"
    "|38400|1|Test Board|Op|0|0|0|0|0|0|8N1",
    "DOOR.SYS": f"COM1:|38400|8|3|38400|Y|N|N|N|Test Caller|Town|555|555|{PASSWORD}|60|4|01/02/26|1800|30|GR"
    "|37|N|1|1|01/01/99|12|Z|0|0|0|0|03/04/90|m|g|Op|Pail Rider|00:00|Y|N|Y|7|0|01/02/26|10:00|09:00"
    "|0|0|0|0||0|0",
    "DORINFO1.DEF": "Test Board|Op||COM1|38400 BAUD,N,8,1|0|Pail|Rider|Town|1|60|30",
}
ALIAS_LINES = {"BBSDEV.DRP": 4, "DOOR32.SYS": 7, "CHAIN.TXT": 2, "DOOR.SYS": 36, "DORINFO1.DEF": 7}
every_format = pytest.mark.parametrize("kind", SAMPLES)


@pytest.fixture
def write(tmp_path):
    def write(kind, changes=(), *, name=None, keep=None, end="\r\n", encoding="cp437", age=0):
        lines = SAMPLES[kind].split("|")
        for number, text in dict(changes).items():
            lines[number - 1] = text
        path = tmp_path / (name or kind)
        path.write_bytes("".join(line + end for line in lines[:keep]).encode(encoding))
        os.utime(path, (1_800_000_000 - age,) * 2)
        return path

    return write


def read(path, **environ):
    return read_drop_file(path, environ)


def refusal(path, **environ):
    with pytest.raises(BadInput) as caught:
        read(path, **environ)
    assert str(caught.value).isprintable()
    assert PASSWORD not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("BBSDEV.DRP", {"key": "u-12", "width": 100, "height": 37, "language": "de"}),
        ("DOOR32.SYS", {"real_name": "Test Caller", "number": 12, "minutes": 30, "socket": 9}),
        ("CHAIN.TXT", {"real_name": "Test Caller", "number": 12, "minutes": 30, "width": 100, "height": 37}),
        ("DOOR.SYS", {"real_name": "Test Caller", "number": 12, "minutes": 30, "height": 37}),
        ("DORINFO1.DEF", {"minutes": 30}),
    ],
)
def test_each_format_gives_all_it_has_and_the_same_alias(write, kind, expected):
    path = write(kind)
    assert read(path) == DropFile(path=path, alias="Pail Rider", ansi=True, level=60, **expected)


@every_format
def test_a_sysop_is_known_by_the_level_that_the_config_asks_for(write, kind):
    drop = read(write(kind))
    assert [drop.has_level(lowest) for lowest in (0, 59, 60, 61)] == [False, True, True, False]


@pytest.mark.parametrize(
    ("level", "is_sysop"), [("sysop", True), ("cosysop", False), ("", False), ("-1", False), ("9e9", False)]
)
def test_a_level_may_be_a_word_and_an_odd_one_refuses_nobody(write, level, is_sysop):
    drop = read(write("BBSDEV.DRP", {17: level}))
    assert drop.has_level(90) == is_sysop and not drop.has_level(0)


@every_format
@pytest.mark.parametrize("end", ["\n", "\r\r\n", "  \r\n"])
def test_line_ends_and_padding_make_no_difference(write, kind, end):
    assert read(write(kind)) == read(write(kind, end=end))


@every_format
@pytest.mark.parametrize("tail", [b"", b"\r\n\x1a", b"\r\n\r\n"])
def test_the_end_of_the_file_makes_no_difference(write, kind, tail):
    path = write(kind)
    expected = read(path)
    path.write_bytes(path.read_bytes().removesuffix(b"\r\n") + tail)
    assert read(path) == expected


@every_format
@pytest.mark.parametrize("encoding", ["cp437", "utf-8", "utf-8-sig"])
@pytest.mark.parametrize(
    "alias", ["Kübel", "Bºb", "Max²", "Pail  Rider", "Bob\xa0", "B\x1b\x07ob", "Bob\x1f"]
)
def test_an_alias_is_handed_on_as_the_host_wrote_it(write, kind, encoding, alias):
    changes = {ALIAS_LINES[kind]: f" {alias} \0"}
    if kind == "DORINFO1.DEF":
        changes[8] = ""
    assert read(write(kind, changes, encoding=encoding)).identity.alias == alias


def test_an_alias_and_a_key_are_not_normalised(write):
    changes = {4: "Ku\u0308\u200bbel", 5: "u\u0308  \u200b12"}
    caller = read(write("BBSDEV.DRP", changes, encoding="utf-8")).identity
    assert (caller.alias, caller.key) == (changes[4], changes[5])


@pytest.mark.parametrize(
    ("kind", "line", "text", "ansi"),
    [
        ("BBSDEV.DRP", 8, "N", False),
        ("DOOR32.SYS", 10, "0", False),
        ("DOOR32.SYS", 10, "3", True),
        ("CHAIN.TXT", 14, "0", False),
        ("DOOR.SYS", 20, "NG", False),
        ("DOOR.SYS", 20, "7E", False),
        ("DOOR.SYS", 20, "rip", True),
        ("DORINFO1.DEF", 10, "0", False),
        ("DORINFO1.DEF", 10, "2", True),
    ],
)
def test_ansi(write, kind, line, text, ansi):
    assert read(write(kind, {line: text})).ansi is ansi


@pytest.mark.parametrize("length", ["0", "255", "", "many"])
def test_a_page_length_that_is_no_screen_height_is_dropped(write, length):
    assert read(write("DOOR.SYS", {21: length})).height is None


@pytest.mark.parametrize(("kind", "line"), [("CHAIN.TXT", 10), ("DOOR.SYS", 21)])
def test_a_profiles_25_rows_count_as_24_but_measured_ones_stay(write, tmp_path, kind, line):
    path = write(kind, {line: "25"})
    assert read(path).height == 24
    (tmp_path / "terminal.ini").write_text("rows=25\n")
    assert read(path).height == 25


class TestFinding:
    @every_format
    def test_a_name_in_any_case_finds_a_file_in_any_case(self, write, tmp_path, kind):
        path = write(kind, name=kind.lower())
        for given in (path, tmp_path / kind, tmp_path / kind.title(), tmp_path):
            assert read(given).path.samefile(path)

    @pytest.mark.parametrize("name", ["DORINFO0.DEF", "DORINFOb.DEF", "DORINFO1F.DEF", "dorinfo.def"])
    def test_dorinfo_of_any_node(self, write, tmp_path, name):
        path = write("DORINFO1.DEF", name=name)
        assert read(tmp_path).path == path

    def test_a_folder_gives_the_richest_file_of_this_call(self, write, tmp_path):
        for age, kind in zip((0, 0.1, 0.2, 0.3, 1), reversed(SAMPLES), strict=True):
            path = write(kind, age=age)
            assert read(tmp_path).path == path

    def test_a_folder_never_gives_an_earlier_callers_file(self, write, tmp_path):
        write("DOOR32.SYS", {7: "Earlier"}, age=30)
        write("DORINFO1.DEF", {7: "Earlier"}, age=1)
        write("DORINFO1.DEF", name="DORINFO2.DEF")
        assert read(tmp_path).alias == "Pail Rider"

    def test_not_even_when_this_calls_format_is_one_we_cannot_read(self, write, tmp_path):
        write("DOOR32.SYS", age=30)
        write("DOOR32.SYS", name="XTRN.DAT")
        assert "the newest drop file here is XTRN.DAT" in refusal(tmp_path)

    def test_a_stale_file_in_the_typed_case_loses_to_the_fresh_one(self, write):
        typed = write("DOOR32.SYS", {7: "Earlier"}, age=30)
        write("DOOR32.SYS", name="door32.sys")
        assert read(typed).alias == "Pail Rider"

    def test_the_environment_names_a_bbsdev_file_unless_a_path_is_given(self, write):
        environ = {"BBSDEV_DRP": str(write("BBSDEV.DRP", name="call-3"))}
        assert read(None, **environ).key == "u-12"
        assert read(write("DOOR.SYS"), **environ).key is None


class TestDoorSys:
    def test_the_password_is_not_kept(self, write):
        assert PASSWORD not in repr(read(write("DOOR.SYS")))

    @pytest.mark.parametrize("shift", [-26, -22, -12, -7, -6, -5, -4, 1, 4])
    def test_a_password_on_another_line_is_never_shown(self, write, shift):
        path = write("DOOR.SYS")
        lines = path.read_bytes().splitlines(keepends=True)
        path.write_bytes(b"".join(lines[shift:] if shift > 0 else [b"0\r\n"] * -shift + lines))
        assert ", line " in refusal(path)

    @pytest.mark.parametrize("form", [{"keep": 31}, {"changes": dict.fromkeys(range(32, 53), "")}])
    def test_the_short_form_has_one_name(self, write, form):
        caller = read(write("DOOR.SYS", **form))
        assert (caller.alias, caller.real_name, caller.number) == ("Test Caller", "Test Caller", 12)

    def test_it_may_stop_before_the_user_number(self, write):
        assert read(write("DOOR.SYS", keep=21)).number is None


class TestDoor32:
    @pytest.mark.parametrize(
        ("connection", "handle", "socket"),
        [
            ("2", "1288", 1288),  # a Winsock handle
            ("2", "-1", None),  # ENiGMA
            ("2", "4294967295", None),
            ("2", "0", None),  # Mystic on Unix
            ("0", "-1", None),  # Synchronet with standard I/O
            ("0", "7", None),  # WWIV on Unix, which reads that socket itself in STDIO mode
            ("1", "4", None),
        ],
    )
    def test_only_a_real_telnet_handle_is_a_socket(self, write, connection, handle, socket):
        assert read(write("DOOR32.SYS", {1: connection, 2: handle})).socket == socket

    @pytest.mark.parametrize(
        ("software", "left", "minutes"),
        [
            ("WWIV 5.9.0", "1800", 30),
            ("WWIV ", "1800", 30),
            ("WWIV Fans", "546", 546),
            ("Soft 2", "1800", 1800),
            ("Soft 2", "32699", 32699),
            ("Soft 2", "0", 0),
            ("Soft 2", "-1", None),
        ],
    )
    def test_time_left(self, write, software, left, minutes):
        assert read(write("DOOR32.SYS", {4: software, 9: left})).minutes == minutes

    def test_a_board_without_aliases_shows_real_names(self, write):
        assert read(write("DOOR32.SYS", {7: ""})).alias == "Test Caller"


@pytest.mark.parametrize(("first", "last"), [("Pail", "Pail"), ("Pail", "")])
def test_a_one_word_name_in_dorinfo(write, first, last):
    assert read(write("DORINFO1.DEF", {7: first, 8: last})).alias == "Pail"


class TestSynchronet:
    TERMINAL = "cols=132\nrows = 50\ndesc=xterm\ntype=ANSI\nchars=UTF-8\n"

    def test_door_sys_line_10_is_the_alias_and_line_36_only_a_chat_handle(self, write, tmp_path):
        caller = read(write("DOOR.SYS", {10: "Pail Rider", 36: "PailR"}), SBBSNODE=str(tmp_path))
        assert (caller.alias, caller.real_name) == ("Pail Rider", "")

    def test_a_doubled_word_in_dorinfo_is_the_name(self, write, tmp_path):
        assert read(write("DORINFO1.DEF", {7: "TOM", 8: "TOM"}), SBBSNODE=str(tmp_path)).alias == "TOM TOM"

    def test_terminal_ini_gives_the_size_but_the_host_does_the_converting(self, write, tmp_path):
        node = tmp_path / "node3"
        node.mkdir()
        (node / "terminal.ini").write_text(self.TERMINAL)
        caller = read(write("DOOR32.SYS"), SBBSNODE=f"{node}/")
        assert (caller.width, caller.height, caller.encoding) == (132, 50, "cp437")

    def test_terminal_ini_beside_the_file_is_enough(self, write, tmp_path):
        (tmp_path / "terminal.ini").write_text(self.TERMINAL)
        caller = read(write("DOOR.SYS", {10: "Pail Rider", 36: "PailR"}))
        assert (caller.alias, caller.width, caller.height) == ("Pail Rider", 132, 50)

    def test_a_broken_terminal_ini_does_not_stop_the_call(self, write, tmp_path):
        (tmp_path / "terminal.ini").write_bytes(b"cols=wide\nrows\n\xff")
        assert read(write("DOOR32.SYS")).width is None


class TestBbsdev:
    def test_socket_logoff_and_encoding(self, write):
        changes = {1: "1.3", 2: "socket", 3: "5", 11: "2026-12-24T20:45:00+01:00", 12: "utf-8"}
        caller = read(write("BBSDEV.DRP", changes))
        assert (caller.socket, caller.encoding) == (5, "utf8")
        assert caller.logoff == datetime(2026, 12, 24, 19, 45, tzinfo=UTC)

    @pytest.mark.parametrize("handle", ["", "-1", "0"])
    def test_a_socket_that_was_not_passed_on_means_stdio(self, write, handle):
        assert read(write("BBSDEV.DRP", {2: "socket", 3: handle})).socket is None

    @pytest.mark.parametrize(
        ("names", "encoding"),
        [
            (["IBM437", "cp437", "437", "csPC8CodePage437", ""], "cp437"),
            (["UTF-8", "utf8"], "utf8"),
            (["ISO-8859-1", "ISO_8859-1:1987", "latin1", "windows-1252"], "latin1"),
            (["US-ASCII", "ANSI_X3.4-1968"], "ascii"),
        ],
    )
    def test_an_encoding_by_any_of_its_names(self, write, names, encoding):
        assert {read(write("BBSDEV.DRP", {12: name})).encoding for name in names} == {encoding}

    @pytest.mark.parametrize(("tag", "language"), [("PL", "pl"), ("fil-PH", None), ("x-y", None), ("", None)])
    def test_language(self, write, tag, language):
        assert read(write("BBSDEV.DRP", {13: tag})).language == language


class TestRefusals:
    @every_format
    @pytest.mark.parametrize("keep", [0, 9])
    def test_a_cut_off_file(self, write, kind, keep):
        path = write(kind, keep=keep)
        assert refusal(path).startswith(f"{path}, line {keep + 1}: the file is cut off")

    @pytest.mark.parametrize(
        ("kind", "changes", "message"),
        [
            ("DOOR32.SYS", {9: PASSWORD}, "line 9: the minutes left should be a number"),
            ("DOOR32.SYS", {5: "9" * 5000}, "line 5: the user number should be a number"),
            ("DOOR32.SYS", {6: "", 7: "\x07"}, "line 7: the alias is blank"),
            ("DOOR32.SYS", {7: "\xa0"}, "line 7: the alias is blank"),
            ("DOOR32.SYS", {7: "x" * 101}, "line 7: the alias is longer"),
            ("DOOR.SYS", {10: "", 36: ""}, "line 10: the real name is blank"),
            ("DOOR.SYS", {20: PASSWORD}, "line 20: the graphics mode should be GR or"),
            ("DORINFO1.DEF", {10: ""}, "line 10: the emulation should be a number"),
            ("BBSDEV.DRP", {1: "2.0"}, "line 1: the format version should be 1.x"),
            ("BBSDEV.DRP", {2: "fossil"}, "line 2: the connection type should be stdio or socket"),
            ("BBSDEV.DRP", {2: "socket", 3: "x"}, "line 3: the socket handle should be a number"),
            ("BBSDEV.DRP", {12: "KOI8-R"}, "line 12: the encoding should be IBM437, UTF-8, ISO-8859-1"),
            ("BBSDEV.DRP", {12: "PETSCII"}, "line 12: the encoding should be"),
            ("BBSDEV.DRP", {4: ""}, "line 4: the alias is blank"),
            ("BBSDEV.DRP", {11: PASSWORD}, "line 11: the logoff time"),
            ("BBSDEV.DRP", {11: "2026-12-24T20:45:00"}, "line 11: the logoff time"),
        ],
    )
    def test_a_bad_line(self, write, kind, changes, message):
        path = write(kind, changes)
        assert refusal(path).startswith(f"{path}, {message}")

    def test_nothing_to_read(self, write, tmp_path):
        assert "BBSDEV_DRP" in refusal(None)
        assert "no drop file in this folder" in refusal(tmp_path)
        assert "DOOR.SYS: no such drop file" in refusal(tmp_path / "no\u2028de" / "DOOR.SYS")
        assert "gone: cannot be read" in refusal(None, BBSDEV_DRP=str(tmp_path / "gone"))
        assert "DOOR32.SYS, CHAIN.TXT" in refusal(write("DOOR.SYS", name="PCBOARD.SYS"))

    def test_a_huge_file(self, write):
        path = write("DOOR.SYS")
        os.truncate(path, 2**30)
        assert "larger than the limit of 16,384 bytes" in refusal(path)

    @pytest.mark.skipif(sys.platform == "win32", reason="no FIFOs")
    def test_a_fifo_or_device_is_not_opened(self, tmp_path):
        os.mkfifo(tmp_path / "DOOR.SYS")
        (tmp_path / "CHAIN.TXT").symlink_to(os.devnull)
        for name in ("DOOR.SYS", "CHAIN.TXT"):
            assert "not an ordinary file" in refusal(tmp_path / name)


@every_format
def test_a_damaged_file_is_read_or_refused_but_never_crashes(write, kind):
    rng = random.Random(kind)
    path = write(kind)
    whole = path.read_bytes()
    scraps = [b"", b"\r\n", b"\r", b"\0" * 200, b"\x1a", b"\x1b[2J", b"-", b"9" * 30, b"\xff\xfe", b"\xfd"]
    outcomes = set()
    for _ in range(300):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data))
            data[start : start + rng.randrange(6)] = rng.choice([*scraps, rng.randbytes(3)])
        path.write_bytes(data)
        try:
            caller = read(path)
        except BadInput as error:
            outcomes.add("refused")
            shown = str(error)
            assert shown.startswith(f"{path}, line ")
            assert shown.isprintable()
        else:
            outcomes.add("read")
            shown = caller.alias + caller.real_name
            assert printable(caller.alias)
        assert PASSWORD not in shown
    assert outcomes == {"read", "refused"}


def test_importing_it_loads_nothing_heavy():
    script = "import sys, door.bbs.dropfile; print(*sys.modules)"
    root = Path(__file__).parents[3]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    assert not {"asyncio", "configparser", "screens", "telnetlib3"} & set(loaded)
