"""Copies of unsaved work, which outlive a window that was killed."""

import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from explorer.files.disk import read_file, write_file
from explorer.labs.scene import Session
from explorer.models.errors import InputError


@dataclass(frozen=True)
class Autosaved:
    """An ordinary session file, with a note beside it of the file that it stands in for."""

    path: Path

    @classmethod
    def new_in(cls, folder: Path) -> "Autosaved":
        return cls(folder / f"{secrets.token_hex(8)}.json")

    @classmethod
    def all_in(cls, folder: Path) -> list["Autosaved"]:
        """The newest first."""
        found = [cls(path) for path in folder.glob("*.json")]
        return sorted(found, key=lambda each: each.written, reverse=True)

    @property
    def lock(self) -> Path:
        """Held by the window that writes it."""
        return self.path.with_suffix(".lock")

    @property
    def written(self) -> datetime:
        with suppress(OSError):
            return datetime.fromtimestamp(self.path.stat().st_mtime)
        return datetime.min

    @property
    def original(self) -> Path | None:
        with suppress(InputError, ValueError):
            if name := os.fsdecode(read_file(self._note)):
                return Path(name)
        return None

    def write(self, session: Session, original: Path | None) -> None:
        from explorer.files.sessions import save_session  # pydantic is slow to load.

        # Killed halfway, the work must not stand in for another file: that would be saved over.
        if self.original != (original := original and original.absolute()):
            self._note.unlink(missing_ok=True)
        save_session(session, self.path)
        if original and not self._note.exists():
            write_file(self._note, os.fsencode(original))

    def discard(self) -> None:
        for path in (self.path, self._note):
            with suppress(OSError):
                path.unlink()

    @property
    def _note(self) -> Path:
        return self.path.with_suffix(".origin")
