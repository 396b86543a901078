from tests.soak import soak


async def test_moves_that_were_shown_survive_a_kill(tmp_path):
    totals = await soak(tmp_path, kills=8, seed=1)
    assert totals["kills"] == 8
    assert totals["pours shown"] >= 2
    assert totals["jumps shown"] >= 2
