"""Whole-file reads and writes, with failures put in the user's terms."""

import os
import secrets
import shutil
from pathlib import Path

from explorer.models.errors import InputError

LARGEST_FILE = 50 * 2**20


def read_file(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot open {path}: it is not a file.")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {_cause(error)}.") from None
    if len(data) > LARGEST_FILE:
        raise InputError(f"Cannot open {path}: it is larger than the limit of 50 MB.")
    return data


def check_destination(path: Path) -> None:
    """Refuse before long work what `write_file` would refuse after it."""
    if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises on a name that is too long.)
        cause = "it is a folder"
    elif not os.path.isdir(path.parent):  # noqa: PTH112
        cause = "its folder does not exist"
    elif os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
        cause = "it is not an ordinary file"
    elif os.path.exists(path) and not os.access(path, os.W_OK):  # noqa: PTH110
        cause = "it is read-only"
    else:
        return
    raise InputError(f"Cannot write {path}: {cause}.")


def write_file(path: Path, data: bytes) -> None:
    """All or nothing: whatever goes wrong, an older file of this name stays whole."""
    check_destination(path)
    target = path.resolve()  # Writes through a link instead of replacing it.
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {_cause(error)}.") from None


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
