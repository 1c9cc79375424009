"""The grammar of the command line. A command's module loads only when it is needed."""

import argparse
import difflib
import glob
import os
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from explorer import __version__
from explorer.cli.loading import put_off_parts_of_numpy
from explorer.models.errors import InputError, quoted

_COMMANDS = (
    "list",
    "exact",
    "simulate",
    "complexity",
    "adversary",
    "proof",
    "sweep",
    "rates",
    "bounds",
    "export",
    "assign",
    "grade",
    "check",
    "shatter",
    "inspect",
    "minimax",
    "menu",
)
_MAY_START_WITH_MINUS = (
    "--truth",
    "--threshold",
    "--seed",
    "--trials",
    "--delta",
    "--goal",
    "--patience",
    "-m",
)


class _Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str) -> None:
        super().__init__(
            f"pac-explorer {command}".strip(),
            description=description,
            # An abbreviation that works today would break when a flag is added.
            allow_abbrev=False,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


class _WindowParser(_Parser):
    def format_help(self) -> str:
        listing = "\n".join(f"  {name:12}{_module(name).DESCRIPTION}" for name in _COMMANDS)
        self.epilog = f"commands, each with its own --help:\n{listing}"
        return super().format_help()


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    words = _with_minus_values_protected(_expanded(arguments) if os.name == "nt" else arguments)
    if words == ["--version"]:  # The window's parser would load every lab for this.
        print(f"pac-explorer {__version__}")
        raise SystemExit(0)
    if words and words[0] in _COMMANDS:
        module = _module(words[0])
        parser = _Parser(words.pop(0), module.DESCRIPTION)
    else:
        module = _module("window")
        _refuse_unknown_command(words)
        parser = _WindowParser("", module.DESCRIPTION)
    module.add_arguments(parser)
    parser.set_defaults(command=module.run)
    return parser.parse_intermixed_args(words)


def _module(command: str) -> ModuleType:
    put_off_parts_of_numpy()
    return import_module(f"explorer.cli.commands.{command}")


def _refuse_unknown_command(words: list[str]) -> None:
    from explorer.files.lectures import LECTURES
    from explorer.labs.registry import LISTED_LABS

    if not words or not words[0].isalpha() or words[0] in LISTED_LABS or os.path.lexists(words[0]):
        return
    close = difflib.get_close_matches(words[0], [*_COMMANDS, *LISTED_LABS, *LECTURES], n=1)
    raise InputError(
        f"{quoted(words[0])} is not a command, a lab or a file. "
        + (f"Did you mean {close[0]}? " if close else "")
        + f"The commands are {', '.join(_COMMANDS)}, and the labs are {', '.join(LISTED_LABS)}."
    )


def _expanded(arguments: Sequence[str]) -> list[str]:
    """Windows' shells leave *.json to the program. No file's name there has a * or a ?."""
    words: list[str] = []
    for word in arguments:
        is_pattern, pattern = "*" in word or "?" in word, word.replace("[", "[[]")
        words += (is_pattern and sorted(glob.glob(pattern))) or [word]  # noqa: PTH207
    return words


def _with_minus_values_protected(arguments: Sequence[str]) -> list[str]:
    """argparse takes `-+` or `-1/10` for a flag, and drops the value `--` altogether."""
    words: list[str] = []
    for word in arguments:
        is_flag = word.lstrip("-")[:1].isalpha()
        if words and words[-1] in _MAY_START_WITH_MINUS and word[:1] == "-" and not is_flag:
            word = f"{words.pop()}={word}"
        words.append("--truth=−−" if word == "--truth=--" else word)
    return words
