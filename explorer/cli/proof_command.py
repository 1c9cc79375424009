"""The `proof` command."""

from argparse import ArgumentParser, Namespace

DESCRIPTION = ""


def add_arguments(parser: ArgumentParser) -> None:
    pass


def run(options: Namespace) -> None:
    pass
