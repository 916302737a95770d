from argparse import Namespace

from tui_blackjack.cli.screens import open_screens
from tui_blackjack.play.player import Player
from tui_blackjack.store.database import Database, saved_file


def run(args: Namespace) -> int:
    player = Player(Database(saved_file()))
    if args.plain:
        from tui_blackjack.cli.plain.plain_tour import play_tour

        play_tour(player, args.seed)
        return 0
    return open_screens(player, lambda app: app.action_tour(args.seed))
