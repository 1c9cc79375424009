"""Pass a learner's prints on to standard error, up to a limit, and remember the last of them."""

import codecs
import sys
from contextlib import suppress
from typing import IO

MOST_SHOWN = 20_000
_MOST_KEPT = 4_000


class Prints:
    def __init__(self) -> None:
        self.last = ""
        self.muted = False
        self._shown = 0

    def follow(self, pipe: IO[bytes]) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with pipe:
            while data := pipe.read(2**16):
                text = decoder.decode(data)
                self.last = (self.last + text)[-_MOST_KEPT:]
                if not self.muted:
                    self._show(text)

    def _show(self, text: str) -> None:
        room = MOST_SHOWN - self._shown
        self._shown += len(text)
        if len(text) > room:
            text, self.muted = text[:room] + "\n[The learner's further prints are hidden.]\n", True
        # A windowed app may have no standard error, and the pipe must be emptied all the same.
        with suppress(AttributeError, OSError, ValueError):
            sys.stderr.write(text)
            sys.stderr.flush()
