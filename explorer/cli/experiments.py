"""The arguments that name an experiment, which several commands share."""

from argparse import ArgumentParser, Namespace

from explorer.cli.class_commands import with_tables_read
from explorer.models.constructions import CONSTRUCTIONS
from explorer.models.constructions.custom import Custom
from explorer.models.errors import InputError, quoted
from explorer.models.experiment import Experiment, make_experiment
from explorer.models.parameters import EXAMPLES, THRESHOLD


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_experiment(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("construction", metavar="CONSTRUCTION", help=", ".join(CONSTRUCTIONS))
    add("parameters", metavar="NAME=VALUE", nargs="*", default=[], help="see `pac-explorer list`")
    add("-m", metavar="M", help=f"{EXAMPLES.help} Default: the lab's opening value.")
    add("--learner", metavar="ID", action="append", help="default: erm")
    add("--threshold", metavar="T", help=THRESHOLD.help)
    add("--ties", metavar="RULE", default="coin", help="coin (default), positive or negative")
    add("--truth", metavar="SIGNS", help="fix the hidden member, as in --truth=++-+")
    add_json(parser)


def read_experiment(options: Namespace) -> Experiment:
    parameters: dict[str, object] = {}
    for word in options.parameters:
        name, equals, value = word.partition("=")
        if not equals:
            raise InputError(f"{quoted(word)} is not of the form NAME=VALUE, as in epsilon=1/10.")
        if name == "m":
            raise InputError(f"Give the number of examples as -m {value}, not {word}.")
        if name in parameters:
            raise InputError(f"{name} is given twice. Give it once.")
        parameters[name] = value
    if options.construction == Custom.id:
        parameters = with_tables_read(parameters)
    learner = options.learner[0] if options.learner else "erm"
    return make_experiment(
        options.construction, parameters, options.m, learner, options.ties, options.truth
    )
