"""Why the data folder cannot do what was asked. The message is for the sysop, and `reason` for a screen."""

from pathlib import Path

from engine.errors import Fault


class StoreError(Fault):
    reason = "store_failed"

    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(f"{path}: {cause}")


class Damaged(StoreError):
    reason = "store_damaged"


class TooNew(StoreError):
    reason = "store_newer"


class Forbidden(StoreError):
    reason = "store_forbidden"


class Busy(StoreError):
    """Another process does not let go of the lock, or on Windows of a file."""

    reason = "store_busy"


class Restored(StoreError):
    """A backup has been put back, so what this process has read may be of other games and accounts."""

    reason = "store_restored"


def store_error(error: OSError, path: Path | str) -> StoreError:
    path = error.filename or path
    if isinstance(error, PermissionError) and str(path).endswith(".key"):
        return Forbidden(path, "an SSH host key is private; run this as its owner, or as root")
    if isinstance(error, PermissionError):
        return Forbidden(path, f"{error.strerror}; give this account access to the data folder")
    return StoreError(path, str(error.strerror))
