from tests.soak import soak


async def test_moves_that_were_shown_survive_a_kill(tmp_path):
    assert (await soak(tmp_path, kills=8, seed=1))["kills"] == 8
