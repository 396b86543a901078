"""How long completing a name takes on a large board, beside reading every account to find it."""

import argparse
import random
import statistics
import tempfile
import time
from pathlib import Path
from string import ascii_lowercase

from engine.club.accounts import User
from engine.store import encoding
from engine.store.registry import USER
from tests.support.world import START, account, open_store


def write_accounts(root, count):
    """Straight to their files, since so many sign-ups would take minutes."""
    rng = random.Random(1)
    for number in range(count):
        name = "".join(rng.choices(ascii_lowercase, k=8)).title()
        user = User(id=f"{number:016x}", realm="net", name=name, created=START)
        (root / USER.file(user.id)).write_bytes(encoding.encode(USER, user))


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accounts", type=int, default=10_000)
    count = parser.parse_args().accounts
    with tempfile.TemporaryDirectory() as folder:
        server = open_store(folder)
        asker = account(server, "Drip")
        write_accounts(Path(folder), count)
        door = open_store(folder)
        rows = {
            "baseline: reading every account": milliseconds(list, server.users.all()),
            "the first field ever opens": milliseconds(server.names.catch_up),
            "a field opens in a new process": milliseconds(door.names.catch_up),
            "a field opens again": milliseconds(door.names.catch_up),
        }
        keys = [milliseconds(door.names.completions, letter, asker, 8) for letter in ascii_lowercase]
        rows["one key, median"] = statistics.median(keys)
    for name, figure in rows.items():
        print(f"{name:34}{figure:8.1f} ms")


if __name__ == "__main__":
    main()
