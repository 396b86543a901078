import pytest

from tests.support.link import League


@pytest.fixture
async def league(world):
    league = League(world)
    yield league
    await league.close()
