import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import BadInput, Refused
from engine.fields import Field
from engine.samotnik.puzzle import Jump, Puzzle, chains, count_moves, parse_jumps, parse_path
from engine.samotnik.samfile import format_sam, parse_sam

START = ["  ###", "  ###", "#######", "###.###", "#######", "  ###", "  ###"]
TARGET = ["  ...", "  ...", ".......", "...#...", ".......", "  ...", "  ..."]
SMALL_START = ["", "", "  ##.", "  #..", "  ...", "", ""]
SMALL_TARGET = ["", "", "  ...", "  ...", "  ..#", "", ""]
FIELDS = st.frozensets(st.builds(Field, st.integers(0, 6), st.integers(0, 6)), min_size=1)


@st.composite
def puzzles(draw):
    fields = draw(FIELDS) | draw(FIELDS) | draw(FIELDS)
    some = st.sampled_from(sorted(fields))
    return Puzzle(fields, draw(st.frozensets(some, min_size=1)), draw(st.frozensets(some)))


def read(lines, end="\n", encoding="utf-8", last="\n"):
    return parse_sam((end.join(lines) + last).encode(encoding), "x.sam").puzzle


STANDARD = read(START + TARGET)
SMALL = read(SMALL_START + SMALL_TARGET)


def test_the_standard_board():
    assert (len(STANDARD.fields), len(STANDARD.start), STANDARD.target) == (33, 32, {Field(3, 3)})
    assert [str(jump) for jump in STANDARD.jumps(STANDARD.start)] == ["b4-d4", "d2-d4", "d6-d4", "f4-d4"]
    assert min(SMALL.fields) == Field(2, 2)


@pytest.mark.parametrize(
    ("jumps", "reason", "field"),
    [
        ("a1-c1", "no_field", "a1"),
        ("c1-a1", "no_field", "a1"),
        ("d4-d2", "no_pawn", "d4"),
        ("b2-d4", "no_field", "b2"),
        ("c3-e5", "not_a_jump", None),
        ("d1-d4", "not_a_jump", None),
        ("d1-d3", "landing_taken", "d3"),
        ("d2-d4 d4-d2", "nothing_to_jump", "d3"),
    ],
)
def test_a_forbidden_jump_says_why_and_where(jumps, reason, field):
    with pytest.raises(Refused) as refusal:
        STANDARD.play(parse_jumps(jumps))
    details = {"field": Field.parse(field)} if field else {}
    assert (refusal.value.reason, refusal.value.details) == (reason, details)


def test_consecutive_jumps_by_one_pawn_are_one_move():
    jumps = parse_jumps("d2d4 d4-f4 b3-d3")
    assert (chains(jumps), count_moves(jumps)) == (["d2-d4-f4", "b3-d3"], 2)


def test_the_puzzle_that_is_left_after_some_jumps():
    left = STANDARD.after(parse_jumps("d2-d4"))
    assert (left.fields, left.target) == (STANDARD.fields, STANDARD.target)
    assert left.fields - left.start == set(parse_path("d2 d3"))


@pytest.mark.parametrize("text", ["d2-d4", "D2D4", " d2, d4 ", "d2 - d4"])
def test_a_path_reads_as_people_type_it(text):
    assert parse_path(text) == [Field(3, 1), Field(3, 3)]


@pytest.mark.parametrize("text", ["d2>d4", "d2-d", "d2-4", "d2-d4!"])
def test_a_stray_character_in_a_path_is_not_skipped(text):
    with pytest.raises(ValueError, match="not a field"):
        parse_path(text)


def test_a_fingerprint_never_changes_because_stored_results_hang_on_it():
    assert STANDARD.fingerprint() == "0116056bbb2681788ace372b484a3"


def test_an_empty_target_means_one_pawn_anywhere():
    anywhere, corner = Puzzle(STANDARD.fields, STANDARD.start, frozenset()), frozenset({Field(2, 0)})
    assert anywhere.is_solved(corner) and not STANDARD.is_solved(corner)
    assert not anywhere.is_solved(corner | STANDARD.target)


@given(puzzles(), st.integers())
def test_exactly_the_listed_jumps_are_legal_and_each_takes_one_pawn(puzzle, seed):
    rng, pawns = random.Random(seed), puzzle.start
    while jumps := puzzle.jumps(pawns):
        guess = Jump(rng.choice(sorted(pawns)), rng.choice(sorted(puzzle.fields)))
        if guess not in jumps:
            with pytest.raises(Refused):
                puzzle.jump(pawns, guess)
        jump = rng.choice(jumps)
        after = puzzle.jump(pawns, jump)
        assert after ^ pawns == {jump.source, jump.over, jump.landing} and len(after) == len(pawns) - 1
        pawns = after


@given(puzzles(), puzzles())
def test_a_fingerprint_names_one_puzzle(one, other):
    assert (one.fingerprint() == other.fingerprint()) == (one == other)
    assert one.fingerprint() != Puzzle(one.fields, one.start, one.target ^ {min(one.fields)}).fingerprint()


@given(puzzles(), st.sampled_from([(), ("Title: ####",), ("Title: . # .", "By: x@net")]), st.booleans())
def test_what_we_write_reads_back_even_with_its_spaces_trimmed(puzzle, notes, trimmed):
    lines = [line.rstrip() if trimmed else line for line in format_sam(puzzle, notes).splitlines()]
    assert parse_sam(("\n".join(lines) + "\n").encode(), "x.sam") == (puzzle, notes)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1250", "cp437"])
@pytest.mark.parametrize("last", ["", "\n", "\x1a", "\r\n\r\n\x1a\x1a"])
def test_line_ends_encodings_and_file_ends(end, encoding, last):
    assert read(["Kübel", *START, *TARGET], end, encoding, last) == STANDARD


@pytest.mark.parametrize(
    "lines",
    [
        [row.ljust(40) for row in START + TARGET],
        ["    " + row for row in START + TARGET],
        ["", "", *START, "", *TARGET, "", ""],
        ["# My board #", "No. 1", "", "Start:", *START, "-------", "Target:", *TARGET, "Have fun."],
        ["###### Mine ######", "v1..", *START, *TARGET],
        [row + "\t" for row in START + TARGET],
        [row.replace(" ", "\xa0") for row in START + TARGET],
    ],
)
def test_padding_blank_lines_and_titles(lines):
    assert read(lines) == STANDARD


@pytest.mark.parametrize(
    "lines",
    [
        SMALL_START + SMALL_TARGET[:5],
        ["Title", *SMALL_START, *SMALL_TARGET],
        [*SMALL_START, "", *SMALL_TARGET],
        [*SMALL_START, *SMALL_TARGET, "   "],
        [*SMALL_START, "", "", *SMALL_TARGET[:5]],
        ["", "", *(row.ljust(7) for row in SMALL_START), "", *(row.ljust(7) for row in SMALL_TARGET)],
    ],
)
def test_a_board_with_unused_rows_keeps_its_place(lines):
    assert read(lines) == SMALL


def test_of_several_places_for_a_larger_target_the_one_that_covers_the_start_is_taken():
    larger = ["", "", "  ....", "  ...", "  ..#", "", ""]
    assert read([*SMALL_START, "", *larger]) == SMALL


def test_fourteen_lines_are_not_shifted_to_make_unlike_squares_fit():
    one_row_low = ["", "", "", "  ....", "  ...", "  ..#", ""]
    with pytest.raises(BadInput, match=r"line 10: field c3 .* missing"):
        read(SMALL_START + one_row_low)


def test_a_board_in_the_top_row_outlives_the_loss_of_all_empty_lines_at_the_end():
    assert read(["##.", *[""] * 6, "..#"]).target == {Field(2, 0)}


def test_a_field_that_only_the_target_has_is_not_played_on():
    assert read(START + [row.replace(" ", ".") for row in TARGET]) == STANDARD


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([f"{a:7}  {b}" for a, b in zip(START, TARGET, strict=True)], "line 1: .*side by side.*below"),
        ([f"{a:7}\t{b}" for a, b in zip(START, TARGET, strict=True)], "line 1: .*side by side"),
        (["  #o#", *START[1:], "", *TARGET], "line 1: 'o' is not a mark"),
        ([*START[:2], "###o###", *START[3:], *TARGET], "line 3: 'o' is not a mark"),
        ([*START[:2], "########", *START[3:], *TARGET], "line 3: .*8 columns wide"),
        ([*START, "  ..", *TARGET[1:]], "line 8: field e1 .* missing from the target"),
        ([*START, "# ...", *TARGET[1:]], "line 8: .*pawn on a1"),
        ([*START[:3], "middle", *START[3:], *TARGET], "line 4: text inside a square"),
        ([*START, *TARGET[:3], "middle", *TARGET[3:]], "line 11: text inside a square"),
        ([*START, "  ...", *TARGET], "line 15: more than two squares"),
        (START, "line 7: expected two squares"),
        (START + TARGET + START, "line 15: more than two squares"),
        ([row.replace("#", ".") for row in START + TARGET], "line 1: the start square has no pawn"),
        (["Dear sysop"], "line 1: no board found"),
        (["x" * 20_000], "larger than"),
    ],
)
def test_anything_else_is_refused_with_file_line_and_cause(lines, cause):
    with pytest.raises(BadInput, match=f"^x.sam.*{cause}"):
        read(lines)


@given(
    st.one_of(
        st.binary(),
        st.lists(st.sampled_from([*START, *TARGET, "", " ", "x", "\t#"]), max_size=20).map(
            lambda rows: "\n".join(rows).encode()
        ),
    )
)
def test_any_bytes_are_a_sound_puzzle_or_a_clear_refusal(data):
    try:
        puzzle = parse_sam(data, "x.sam").puzzle
    except BadInput as fault:
        assert str(fault).isprintable()
    else:
        assert puzzle.start | puzzle.target <= puzzle.fields
