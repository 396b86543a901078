"""Runs flutdoor from this checkout, installing what it needs into `.venv` first.

python3 run.py serve      or any other flutdoor command
python3 run.py test       the tests; further arguments go to pytest
python3 run.py bench      the benchmark
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
# What each tool needs installed, and its command.
TOOLS = {
    "test": ("test", [PYTHON, "-m", "pytest", "-n", "auto"]),
    "bench": ("test", [PYTHON, "-m", "tests.benchmarks.speed"]),
}


def install(extra: str) -> None:
    """Does nothing unless `pyproject.toml` or the checkout's place has changed since the last time."""
    stamp, wanted = VENV / f"installed-{extra}", str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv ...", file=sys.stderr)
    if not any(SCRIPTS.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    project = f"{ROOT}[{extra}]" if extra else str(ROOT)
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project], check=True
    )
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("flutdoor needs Python 3.11 or later.")
    extra, command = "", [str(SCRIPTS / "flutdoor"), *arguments]
    if arguments and arguments[0] in TOOLS:
        extra, tool = TOOLS[arguments[0]]
        command = [*tool, *arguments[1:]]
        os.chdir(ROOT)
    try:
        install(extra)
    except subprocess.CalledProcessError:
        sys.exit("Installing failed. It needs the network, and on Debian or Ubuntu the package python3-venv.")
    if os.name == "nt":
        return subprocess.call(command)
    os.execv(command[0], command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
