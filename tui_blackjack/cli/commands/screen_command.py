"""`drill`, `learn`, and no command: home, or the round that was left unfinished."""

from argparse import Namespace

from tui_blackjack.cli.screens import open_screens
from tui_blackjack.config.tables import find_table
from tui_blackjack.play.player import Player
from tui_blackjack.store.database import Database, saved_file


def run(args: Namespace) -> int:
    player = Player(Database(saved_file()))
    if args.command is None:
        return open_screens(player, lambda app: app.open_home())
    table = None if args.table is None else find_table(args.table)
    if args.command == "learn":
        return open_screens(player, lambda app: app.action_learn(table))
    return open_screens(player, lambda app: app.action_open(args.command, table))
