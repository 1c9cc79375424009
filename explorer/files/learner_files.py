"""Find the learners in a file by reading it. Nothing here runs it."""

import ast
import hashlib
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from explorer.files.disk import cause_of
from explorer.files.resources import resource
from explorer.models.errors import InputError, LearnerFault, quoted
from explorer.models.own.learner import OwnLearner
from explorer.worker.learners import pool
from explorer.worker.learners.learner import ProcessLearner
from explorer.worker.learners.prints import show_prints_again

MOST_BYTES = 10**6
_MARKERS = ("learner", "from_sklearn")
_CODING_LINE = re.compile(rb"\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")


def learners_in(path: str | os.PathLike[str]) -> tuple[OwnLearner, ...]:
    """The functions marked @learner and the names given to from_sklearn(…), in the file's order."""
    blank, tree = _opened(path)
    if not (names := _marked(tree)):
        raise LearnerFault(
            f"{blank.file_name} has no learner. Put @learner above a function of "
            "(sample, setting, rng), after `from explorer import learner`."
        )
    return tuple(replace(blank, function=name) for name in names)


def load_learner(name: str | os.PathLike[str]) -> OwnLearner:
    """The learner FILE.py:NAME. FILE.py alone will do if it has only one."""
    path, colon, function = os.fspath(name).rpartition(":")
    if not colon or not path or any(mark in function for mark in "/\\."):
        path, function = os.fspath(name), ""
    if not function:
        first, *others = found = learners_in(path)
        if others:
            raise InputError(
                f"{first.file_name} has {len(found)} learners. Choose from "
                f"{', '.join(each.name for each in found)}."
            )
        return first
    blank, tree = _opened(path)
    # One that is asked for by name may be made in a way that reading cannot recognise.
    if function not in {name for statement in _top_level(tree) for name in _bound_by(statement)}:
        marked = ", ".join(_marked(tree))
        choice = f"Choose from {marked}." if marked else "It has no function marked @learner."
        raise InputError(f"{blank.file_name} has no learner {quoted(function)}. {choice}")
    return replace(blank, function=function)


def template() -> str:
    """The text of a new learner's file."""
    return (resource("learners") / "template.py").read_text(encoding="utf-8")


def examples() -> tuple[Path, ...]:
    """The files of learners that ship with the app."""
    return tuple(
        sorted(path for path in resource("learners").glob("*.py") if path.name != "template.py")
    )


def _opened(path: str | os.PathLike[str]) -> tuple[OwnLearner, ast.Module]:
    """What the file's learners have in common, which is all but their function."""
    file = os.path.expanduser(path)  # noqa: PTH111 (Path would respell the rest.)
    source = _read(Path(file))
    tree = _parsed(source, Path(file).name)
    pool.retire(file)
    show_prints_again()
    helpers = _digest_of_helpers(tree, Path(file).parent)
    return ProcessLearner(source, "", file, agreed=True, helpers=helpers, loading=uuid4().hex), tree


def _read(path: Path) -> str:
    from bs4 import UnicodeDammit

    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file. A learner is a function in a .py file.")
        with path.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        cause = cause_of(error) if isinstance(error, OSError) else error
        raise InputError(f"{path} cannot be read: {cause}.") from None
    if len(data) > MOST_BYTES:
        raise InputError(
            f"{path.name} is too large: a learner's file may have {MOST_BYTES // 10**6} MB. "
            "Keep its data in a file beside it."
        )
    declared = [name.decode() for name in _CODING_LINE.findall(data)]
    text = UnicodeDammit(data, user_encodings=[*declared, "utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(
            f"{path.name} is not text. A learner is a function in a .py file, as UTF-8."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _digest_of_helpers(tree: ast.Module, folder: Path) -> str:
    """A digest of the folder's modules that a file imports, even indirectly. Empty if none."""
    trees, found = [tree], dict[Path, bytes]()
    while trees:
        for name in _imported(trees.pop()):
            for path in {folder / f"{name}.py", *(folder / name).glob("**/*.py")} - set(found):
                # What cannot be read is reported when the learner imports it.
                with suppress(OSError, LearnerFault):
                    found[path] = path.read_bytes()
                    trees.append(_parsed(found[path], path.name))
    contents = b"\0".join(found[path] for path in sorted(found))
    return hashlib.sha256(contents).hexdigest() if found else ""


def _imported(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _parsed(source: str | bytes, name: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, "<learner>")
    except SyntaxError as error:
        text = (error.text or "").rstrip()
        raise LearnerFault(
            f"{name}, line {error.lineno}: {type(error).__name__}: {error.msg}",
            text and f"{text}\n{'^':>{max(1, error.offset or 1)}}",
        ) from None
    except (RecursionError, MemoryError, ValueError):
        raise LearnerFault(f"{name} is nested too deeply for Python to read.") from None


def _top_level(node: ast.AST) -> Iterator[ast.AST]:
    """A module's top-level statements, with those under `if`, `try` and the like."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.If) and ast.unparse(child.test) == "__name__ == '__main__'":
            continue
        if isinstance(child, ast.stmt | ast.ExceptHandler):
            yield child
            if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                yield from _top_level(child)


def _bound_by(statement: ast.AST) -> list[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
            return [name]
        case ast.Assign(targets=targets):
            parts = (part for target in targets for part in ast.walk(target))
            return [part.id for part in parts if isinstance(part, ast.Name)]
        case ast.ImportFrom(names=aliases):
            return [alias.asname or alias.name for alias in aliases]
    return []


def _marked(tree: ast.Module) -> list[str]:
    markers, names = set(_MARKERS), []

    def is_marker(node: ast.expr) -> bool:
        node = node.func if isinstance(node, ast.Call) else node
        return getattr(node, "id", None) in markers or getattr(node, "attr", None) in _MARKERS

    for statement in _top_level(tree):
        match statement:
            case ast.ImportFrom(names=aliases):
                markers |= {
                    each.asname for each in aliases if each.asname and each.name in _MARKERS
                }
            case ast.FunctionDef(decorator_list=decorators) if any(map(is_marker, decorators)):
                names += _bound_by(statement)
            case ast.Assign(value=ast.Call() as call) | ast.AnnAssign(value=ast.Call() as call):
                names += _bound_by(statement) if is_marker(call) else []
    return list(dict.fromkeys(names))
