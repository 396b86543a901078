"""A wheel must carry the art, wording, boards and config, since it runs far from the checkout."""

import json
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from tests.support.caller import Caller
from tests.support.processes import serving

ROOT = Path(__file__).parents[2]


async def test_a_wheel_runs_without_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    # -S leaves out the checkout, which the test environment has on its path.
    places = json.dumps(
        [str(tmp_path / "site"), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    )
    start = f"import sys; sys.path += {places}; import door.cli; sys.exit(door.cli.main())"
    command = [sys.executable, "-S", "-P", "-c", start]
    subprocess.run([*command, "init", tmp_path / "door"], check=True, capture_output=True)
    with serving(tmp_path / "door/data", command=command) as server:
        caller = await Caller.connect(server.port)
        await caller.see("S A M O T N I K")
        await caller.sign_up("Drip")
        await caller.press("s", "Pawns: 32")
        await caller.press("qh", "Documentation")
        await caller.hang_up()
