"""Runs flutdoor from this checkout, installing what it needs into `.venv` first.

python3 run.py serve      or any other flutdoor command
python3 run.py test       the tests; further arguments go to pytest
python3 run.py bench      the benchmark
python3 run.py sheet      pictures of every screen on every terminal, in `sheets`
python3 run.py shots      the web page's main screens on a desktop and a phone, in `sheets`
python3 run.py images     the pictures in `docs/images`
"""

import compileall
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
TEST_PROCESSES = min(3 * (os.cpu_count() or 1), 8)  # the tests spend much of their time waiting on sockets
TOOLS = {
    "test": [PYTHON, "-m", "pytest", "-n", str(TEST_PROCESSES), "--dist", "worksteal"],
    "bench": [PYTHON, "-m", "tests.benchmarks.speed"],
    "sheet": [PYTHON, "-m", "tests.gallery"],
    "shots": [PYTHON, "-m", "tests.gallery.browser"],
    "images": [PYTHON, "-m", "tests.gallery.images"],
}
EXTRAS = {
    "sheet": "sheet",
    "images": "sheet",
    "shots": "sheet,test",
}  # of pyproject.toml; the rest need `test`


def install(extra: str) -> None:
    """Does nothing unless `pyproject.toml` or the checkout's place has changed since the last time."""
    stamp = VENV / f"installed-{extra}"
    wanted = str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv ...", file=sys.stderr)
    if not any(SCRIPTS.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    project = f"{ROOT}[{extra}]" if extra else str(ROOT)
    subprocess.run(
        [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project], check=True
    )
    # A BBS's account may not be allowed to store bytecode here, and without it a door starts half as fast.
    for package in ("door", "engine", "screens"):
        compileall.compile_dir(ROOT / package, quiet=1)
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("flutdoor needs Python 3.11 or later.")
    if arguments and arguments[0] in TOOLS:
        extra = EXTRAS.get(arguments[0], "test")
        command = [*TOOLS[arguments[0]], *arguments[1:]]
        os.chdir(ROOT)
    else:
        extra = ""
        command = [str(SCRIPTS / "flutdoor"), *arguments]
    try:
        install(extra)
    except subprocess.CalledProcessError:
        sys.exit("Installing failed. It needs the network, and on Debian or Ubuntu the package python3-venv.")
    if os.name == "nt":  # where exec would return to the shell at once
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the command too, which ends in order
        return subprocess.call(command)
    os.execv(command[0], command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
