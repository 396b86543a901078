import itertools
import os
import random
import tempfile
from pathlib import Path

import hypothesis
import pytest

from door.ways.telnet import TelnetLine
from engine import passwords
from engine.store.badges import Badges
from screens import menu
from tests.support.caller import PATIENCE, Caller
from tests.support.processes import Doors
from tests.support.world import World, open_store

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100
)
hypothesis.settings.load_profile("seeded")

if hasattr(os, "nice"):
    os.nice(19)  # as low as it goes, or the other tests would starve a server's workers, which give way


@pytest.fixture(autouse=True)
def _own_home_quick_hashes_and_no_syncs(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "home"))  # platformdirs, on Windows
    monkeypatch.setattr(passwords, "_COST", (16, 1, 1))
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # only a power cut could tell


@pytest.fixture(autouse=True)
def _no_slips_of_the_finger(monkeypatch):
    """On a busy machine, a test's Q after a Q comes as late as a person's."""
    monkeypatch.setattr(menu, "SLIP_UNTIL_SECONDS", 0)


@pytest.fixture(autouse=True)
def _callers_name_their_terminal_in_time(monkeypatch):
    """A caller shares the server's process, and would pass for a silent one whenever that stands still."""
    negotiate = TelnetLine.negotiate

    async def negotiate_patiently(line):
        await negotiate(line)
        if line.transport.get_extra_info("peername") in Caller.telnet_addresses:
            await line.wait_until(line._name_is_settled, PATIENCE)

    monkeypatch.setattr(Caller, "telnet_addresses", set())
    monkeypatch.setattr(TelnetLine, "negotiate", negotiate_patiently)


@pytest.fixture(autouse=True)
def _same_luck(monkeypatch):
    """Deals, lots and the computer's pours repeat from run to run, unless another process draws them."""
    seed = random.Random.seed
    fresh_seeds = itertools.count()

    def seed_by_count(rng, given=None):
        seed(rng, next(fresh_seeds) if given is None else given)

    monkeypatch.setattr(random.Random, "seed", seed_by_count)
    random.seed(0)


@pytest.fixture
def badge_notices():
    """Asked for by the tests that want them."""


@pytest.fixture(autouse=True)
def _no_badge_notices(request, monkeypatch):
    """Nearly every test has somebody's first game or solve, whose notice would come at no fixed moment."""
    if "badge_notices" not in request.fixturenames:
        monkeypatch.setattr(Badges, "_announce", lambda *_: None)


@pytest.fixture
def short_path():
    """For a BBS's command line, which pytest's own folders would not fit."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name).resolve()


@pytest.fixture
def store(tmp_path):
    return open_store(tmp_path / "data")


@pytest.fixture
async def world(tmp_path, caplog):
    world = World(tmp_path)
    yield world
    await world.close()
    crashes = [record for record in caplog.get_records("call") if record.exc_info]
    assert world.expects_crash or not crashes, caplog.handler.format(crashes[0])


@pytest.fixture
async def doors(tmp_path):
    doors = Doors(tmp_path)
    yield doors
    await doors.close()
