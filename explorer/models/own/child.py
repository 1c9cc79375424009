"""The learner's process: load the code, then answer tasks until the app closes the pipe."""

import faulthandler
import inspect
import linecache
import os
import pickle
import signal
import sys
import time
import traceback
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import IO, Any, cast

import numpy as np

from explorer.models.own.authoring import Rule, Sample, Setting, setting_from
from explorer.models.own.outputs import BadOutput, read_labels
from explorer.models.own.wire import GREETING, NO_FILE, Kind, Program, Runs, Task, receive, send

_REPORT_SECONDS = 0.02
_REPORT_BYTES = 2**20
_LONGEST_CAUSE = 400
_LONGEST_TRACEBACK = 20_000


class _CallFailed(Exception):
    def __init__(self, error: BaseException, positives: int, negatives: int) -> None:
        self.error = error
        self.sample = (
            f" (The sample had {positives:,} example{'s' * (positives != 1)} labelled 1 and "
            f"{negatives:,} labelled 0.)"
        )


def main() -> None:
    requests, replies = _take_pipes()
    faulthandler.enable()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1)  # The app asks where a stuck learner is.
    replies.write(b"\n" + GREETING)
    program: Program = _next_request(requests)
    rule: Rule | None = None
    try:
        rule = _load(program)
        while True:
            send(replies, Kind.DONE)
            task: Task = _next_request(requests)
            if task.setting is not None:
                setting = setting_from(task.setting)
            _answer(rule, setting, task.runs, replies)
    except BadOutput as fault:
        report = f"{fault}\0"
    except _CallFailed as failed:
        report = _describe(failed.error, program, getattr(rule, "made_at", None), failed.sample)
    except BaseException as error:
        report = _describe(error, program)
    send(replies, Kind.FAULT, report.encode(errors="replace"))
    _next_request(requests)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """From here on, even C code reads nothing, and prints to standard error."""
    pipes = os.fdopen(os.dup(0), "rb", 0), os.fdopen(os.dup(1), "wb", 0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes


def _next_request(requests: IO[bytes]) -> Any:
    try:
        return pickle.loads(receive(requests)[1])
    except EOFError:
        os._exit(0)  # Threads that the learner started must not keep it alive.


def _load(program: Program) -> Rule:
    if program.pickled:
        rule = pickle.loads(program.pickled)
        if isinstance(rule, FunctionType) and program.file != NO_FILE:
            rule.__code__ = _filed(rule.__code__, program.file)
    else:
        # Tracebacks quote the text that runs, whatever the file holds by now.
        lines = [line + "\n" for line in program.source.split("\n")]
        linecache.cache[program.file] = (len(program.source), None, lines, program.file)
        module = sys.modules["__learner__"] = ModuleType("__learner__")
        module.__file__ = program.file
        sys.argv = [program.file]
        # Last, so that a file beside it cannot stand in for a library that it imports.
        sys.path.append(str(Path(program.file).absolute().parent))
        exec(compile(program.source, program.file, "exec"), vars(module))
        rule = vars(module).get(program.function)
    if not callable(rule):
        raise BadOutput("is not a function. It must be one of (sample, setting, rng).")
    try:
        inspect.signature(rule, follow_wrapped=False).bind(None, None, None)
    except TypeError:
        raise BadOutput("must take three arguments: (sample, setting, rng).") from None
    except ValueError:
        pass  # Compiled functions may have no signature.
    return cast(Rule, rule)


def _filed(code: CodeType, file: str) -> CodeType:
    """Some releases of cloudpickle leave out the file's name."""
    inner = (_filed(each, file) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_filename=file, co_consts=tuple(inner))


def _answer(rule: Rule, setting: Setting, runs: Runs, replies: IO[bytes]) -> None:
    unsent, reported, start = bytearray(), time.monotonic(), 0
    for (seed, order), end in zip(runs.seeds, runs.ends, strict=True):
        counts = runs.seen[start:end], runs.positives[start:end], runs.negatives[start:end]
        try:
            output = rule(Sample(setting, *counts, order), setting, np.random.default_rng(seed))
        except BaseException as error:
            raise _CallFailed(error, int(counts[1].sum()), int(counts[2].sum())) from None
        unsent += np.packbits(read_labels(output, setting.n_points)).tobytes()
        if len(unsent) > _REPORT_BYTES or time.monotonic() > reported + _REPORT_SECONDS:
            send(replies, Kind.LABELS, bytes(unsent))
            unsent, reported = bytearray(), time.monotonic()
        start = end
    send(replies, Kind.LABELS, bytes(unsent))


def _describe(
    error: BaseException, program: Program, made_at: tuple[str, int] | None = None, sample: str = ""
) -> str:
    """Points at the last line of the user's own that ran: in the file, or in one beside it."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
    places = [(frame.filename, frame.lineno) for frame in report.stack]
    text = str(report).strip()
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        text = error.msg
    folder = Path(program.file).absolute().parent
    own = [
        (file, line) for file, line in places if file == program.file or Path(file).parent == folder
    ]
    if made_at and not own:
        own = [made_at]
    where = f" at {Path(own[-1][0]).name}, line {own[-1][1]}" if own else ""
    cause = " ".join(f"{type(error).__name__}{': ' if text else ''}{text}".split())
    if isinstance(error, SystemExit):
        cause = f"it called exit({text}), and must return its labels instead."
    elif isinstance(error, EOFError) and "reading a line" in text:
        cause = "it asked for input, and a learner has no keyboard."
    elif isinstance(error, ModuleNotFoundError) and error.name == "sklearn":
        cause += ". Install it with: pip install scikit-learn"
    if len(cause) > _LONGEST_CAUSE:
        cause = cause[:_LONGEST_CAUSE] + "…"
    return f"failed{where}: {cause}{sample}\0{''.join(report.format())[-_LONGEST_TRACEBACK:]}"
