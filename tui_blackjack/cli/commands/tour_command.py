from argparse import Namespace
from datetime import date

from tui_blackjack.cli.screens import open_screens
from tui_blackjack.play.player import Player
from tui_blackjack.play.tour.seeds import read_seed
from tui_blackjack.store.database import Database, saved_file


def run(args: Namespace) -> int:
    day = date.today() if args.today else args.date
    wanted = day if args.seed is None else read_seed(args.seed)
    player = Player(Database(saved_file()))
    if args.plain:
        from tui_blackjack.cli.plain.plain_tour import play_tour

        play_tour(player, wanted)
        return 0
    return open_screens(player, lambda app: app.action_tour(wanted))
