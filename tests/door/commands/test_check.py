import random

import pytest

from tests.edited_stores import Edit, edits_of, furnish, try_edit

YEAR_9999 = "9999-12-31T23:59:59Z"


@pytest.mark.parametrize(
    "edit",
    [
        Edit("games/1.json", ("result", "winners"), [3]),
        Edit("games/1.json", ("result", "at"), YEAR_9999),
        Edit("games/3.json", ("moves", 0, 2), YEAR_9999),
        Edit("games/4.json", ("created",), YEAR_9999),
        Edit("index/standings.json", ("news", 0, "result", "winners"), [4]),
    ],
)
async def test_check_fails_an_impossible_file_and_the_board_runs_beside_it(tmp_path, edit):
    assert not await try_edit(furnish(tmp_path / "original"), edit, tmp_path / "edited")


async def test_what_check_passes_runs(tmp_path):
    original = furnish(tmp_path / "original")
    edits = random.Random(1).sample(list(edits_of(original)), 15)
    assert any([await try_edit(original, edit, tmp_path / "edited") for edit in edits])
