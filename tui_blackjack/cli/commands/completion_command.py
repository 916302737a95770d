"""The `completion` command: print a shell completion script."""

from argparse import Namespace

import shtab

from tui_blackjack.cli.parser import build_parser
from tui_blackjack.config.built_in import built_in_tables


def run_completion(args: Namespace) -> None:
    parser = build_parser(list(built_in_tables()), shtab.FILE)
    print(shtab.complete(parser, args.shell))
