from argparse import Namespace

from tui_blackjack.cli.screens import open_screens
from tui_blackjack.config.settings import chosen_points
from tui_blackjack.play.player import Player
from tui_blackjack.store.database import Database, saved_file


def run(args: Namespace) -> int:
    player = Player(Database(saved_file()), points=chosen_points())
    if args.plain:
        from tui_blackjack.cli.plain.plain_daily import play_daily

        play_daily(player, args.date)
        return 0
    return open_screens(player, lambda app: app.action_daily(args.date))
