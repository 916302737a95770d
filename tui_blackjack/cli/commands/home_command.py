"""No command: home, or the round that was left unfinished."""

from argparse import Namespace

from tui_blackjack.cli.screens import open_screens
from tui_blackjack.play.player import Player
from tui_blackjack.store.database import Database, saved_file


def run(args: Namespace) -> int:
    return open_screens(Player(Database(saved_file())), lambda app: app.open_home())
