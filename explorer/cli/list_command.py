"""The `list` command."""

from argparse import ArgumentParser, Namespace

from explorer.cli import reports
from explorer.cli.experiments import (
    add_json,
)
from explorer.cli.output import show

DESCRIPTION = "List the labs, constructions, learners and classes."


def add_arguments(parser: ArgumentParser) -> None:
    add_json(parser)


def run(options: Namespace) -> None:
    show(reports.catalogue(), options.json)
