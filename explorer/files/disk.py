"""Whole-file reads and writes, with failures put in the user's terms."""

import errno
import hashlib
import os
import secrets
import shutil
import stat
from pathlib import Path

from explorer.models.errors import InputError

LARGEST_FILE = 50 * 2**20
_LONGEST_WINDOWS_PATH = 259


def read_file(path: Path) -> bytes:
    data = read_start(path, LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InputError(f"Cannot open {path}: it is larger than the limit of 50 MB.")
    return data


def read_start(path: Path, size: int = 2**18) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(f"Cannot open {path}: it is not a file.")
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {cause_of(error)}.") from None


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def has_changed(path: Path, digest: str) -> bool:
    """Compare content, since a sync may change the date alone. A deleted file is unchanged."""
    return path.exists() and digest_of(read_start(path, LARGEST_FILE + 1)) != digest


def check_destination(path: Path) -> None:
    """Refuse before long work what `write_file` would refuse after it."""
    if cause := _obstacle(path):
        raise InputError(f"Cannot write {path}: {cause}.")


def _obstacle(path: Path) -> str | None:
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        folder = Path(os.path.realpath(path)).parent
        return None if folder.is_dir() else "its folder does not exist"
    except OSError as error:
        return cause_of(error)
    if stat.S_ISDIR(mode):
        return "it is a folder"
    if not stat.S_ISREG(mode):
        return "it is not an ordinary file"
    return None if os.access(path, os.W_OK) else "it is read-only"


def write_file(path: Path, data: bytes) -> None:
    """Write all or nothing: whatever goes wrong, an older file of this name stays whole."""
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
        raise InputError(f"Cannot write {path}: {cause_of(error)}.") from None


def cause_of(error: OSError) -> str:
    if error.errno == errno.ELOOP:
        return "its symbolic links go round in a loop"
    if os.name == "nt" and error.errno in (errno.ENOENT, errno.EINVAL) and _is_long(error):
        return "it is missing, or its path is too long for Windows"  # Windows does not say which.
    if error.errno == errno.ENOENT:  # Windows has several wordings of it.
        return "no such file or directory"
    if os.name == "nt" and isinstance(error, PermissionError):
        return "permission denied. If another program has it open, close it there"
    return (error.strerror or str(error)).lower()


def _is_long(error: OSError) -> bool:
    names = filter(None, (error.filename, error.filename2))
    return any(len(str(Path(name).absolute())) > _LONGEST_WINDOWS_PATH for name in names)
