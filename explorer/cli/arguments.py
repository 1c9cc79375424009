"""The grammar of the command line."""

import argparse
import difflib
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from explorer import __version__
from explorer.cli import (
    adversary_command,
    check_command,
    class_commands,
    commands,
    complexity_command,
    export_command,
    proof_command,
    rates_command,
)
from explorer.cli.experiments import add_experiment, add_json
from explorer.files.lectures import LECTURES
from explorer.labs.registry import LABS
from explorer.models.classes import CLASSES
from explorer.models.errors import InputError, quoted
from explorer.models.parameters import RUNS, SEED

_MAY_START_WITH_MINUS = ("--truth", "--threshold", "--seed", "--trials", "--delta", "-m")


class _Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            f"pac-explorer {command}".strip(),
            description=description,
            epilog=epilog,
            # An abbreviation that works today would break when a flag is added.
            allow_abbrev=False,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def _add_simulation(parser: _Parser) -> None:
    add_experiment(parser)
    add = parser.add_argument
    add("--trials", metavar="N", default=RUNS.default, help="how many runs; default: %(default)s")
    add("--seed", metavar="S", default=SEED.default, help="default: %(default)s")
    add("--save", metavar="FILE.json", type=Path, help="also save a session for the window")


def _add_shatter(parser: _Parser) -> None:
    add = parser.add_argument
    add("shapes", metavar="CLASS", help=", ".join(CLASSES))
    add("words", metavar="[k=K] POINTS_FILE", nargs="+")
    add("--transpose", action="store_true", help="the file has a column for each point")
    add_json(parser)


def _add_inspect(parser: _Parser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path)
    forms = ("matrix", "sets", "edges")
    add("--as", dest="form", choices=forms, default="matrix", help="default: %(default)s")
    add("--transpose", action="store_true", help="swap hypotheses and points")
    add("--seconds", metavar="S", default=10, help="the time budget; default: %(default)s")
    add_json(parser)


_Command = tuple[str, Callable[[_Parser], None], Callable[[argparse.Namespace], int | None]]
_COMMANDS: dict[str, _Command] = {
    "list": ("List the labs, constructions, learners and classes.", add_json, commands.list_all),
    "exact": ("Compute the exact law of the excess error.", add_experiment, commands.exact),
    "simulate": ("Run a learner on many samples.", _add_simulation, commands.simulate),
    **{
        name: (module.DESCRIPTION, module.add_arguments, module.run)
        for name, module in (
            ("complexity", complexity_command),
            ("adversary", adversary_command),
            ("proof", proof_command),
            ("rates", rates_command),
            ("export", export_command),
            ("check", check_command),
        )
    },
    "sweep": (
        "Run every combination of some settings, and write one CSV row for each.",
        lambda parser: import_module("explorer.cli.sweep_command").add_arguments(parser),
        lambda options: import_module("explorer.cli.sweep_command").run(options),
    ),
    "shatter": (
        "Count the labelings that a class gives some points.",
        _add_shatter,
        class_commands.shatter,
    ),
    "inspect": (
        "Find the VC dimension and diameter of a finite class.",
        _add_inspect,
        class_commands.inspect,
    ),
}


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    words = _with_minus_values_protected(arguments)
    if words and words[0] in _COMMANDS:
        description, add_arguments, command = _COMMANDS[words[0]]
        parser = _Parser(words.pop(0), description)
        add_arguments(parser)
    else:
        _refuse_unknown_command(words)
        parser, command = _window_parser(), commands.window
    parser.set_defaults(command=command)
    return parser.parse_intermixed_args(words)


def _window_parser() -> _Parser:
    listing = "\n".join(f"  {name:12}{command[0]}" for name, command in _COMMANDS.items())
    parser = _Parser("", "Open the window.", f"commands, each with its own --help:\n{listing}")
    add = parser.add_argument
    add(
        "session",
        metavar="SESSION",
        nargs="?",
        help=f"a saved file, a lab's id or a lecture's: {', '.join(LECTURES)}",
    )
    add("--lab", metavar="ID", help=", ".join(LABS))
    add("--run", action="store_true", help="start sampling and keep on")
    add("--present", action="store_true", help="start in full screen")
    add("--version", action="version", version=f"pac-explorer {__version__}")
    return parser


def _refuse_unknown_command(words: list[str]) -> None:
    if not words or not words[0].isalpha() or words[0] in LABS or Path(words[0][:200]).exists():
        return
    close = difflib.get_close_matches(words[0], [*_COMMANDS, *LABS, *LECTURES], n=1)
    raise InputError(
        f"{quoted(words[0])} is not a command, a lab or a file. "
        + (f"Did you mean {close[0]}? " if close else "")
        + f"The commands are {', '.join(_COMMANDS)}, and the labs are {', '.join(LABS)}."
    )


def _with_minus_values_protected(arguments: Sequence[str]) -> list[str]:
    """argparse takes `-+` or `-1/10` for a flag, and drops the value `--` altogether."""
    words: list[str] = []
    for word in arguments:
        is_flag = word.lstrip("-")[:1].isalpha()
        if words and words[-1] in _MAY_START_WITH_MINUS and word[:1] == "-" and not is_flag:
            word = f"{words.pop()}={word}"
        words.append("--truth=−−" if word == "--truth=--" else word)
    return words
