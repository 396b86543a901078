"""Why the data folder cannot do what was asked. The message is for the sysop, and `reason` for a screen."""

from pathlib import Path

from engine.errors import Fault

_PRIVATE_BY_SUFFIX = {".key": "an SSH host key", ".pem": "the hub's key"}  # sharing the folder does not help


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
    if not isinstance(error, PermissionError):
        return StoreError(path, str(error.strerror))
    private = _PRIVATE_BY_SUFFIX.get(Path(path).suffix)
    if private:
        return Forbidden(path, f"{private} is private; run this as its owner, or as root")
    return Forbidden(path, f"{error.strerror}; give this account access to the data folder")
