"""The commands that need no table: `daily`, `tour`, `drill`, `learn`, and none at all."""

from argparse import Namespace
from datetime import date

from tui_blackjack.cli.screens import open_screens
from tui_blackjack.config.settings import chosen_points
from tui_blackjack.config.tables import find_table
from tui_blackjack.play.common.player import Player, saved_player
from tui_blackjack.store.database import Database, saved_file


def run_screen(args: Namespace) -> int:
    """Open the app at the home screen, or at the drills or the course."""
    player = Player(Database(saved_file()))
    if args.command is None:
        return open_screens(player, lambda app: app.lobby.action_start())
    table = None if args.table is None else find_table(args.table)
    if args.plain:
        from tui_blackjack.cli.plain.plain_course import learn_plain
        from tui_blackjack.cli.plain.plain_drills import drill_plain

        player.points = chosen_points()
        (learn_plain if args.command == "learn" else drill_plain)(player, table)
        return 0
    if args.command == "learn":
        return open_screens(player, lambda app: app.learning.action_open(table))
    return open_screens(player, lambda app: app.action_open(args.command, table))


def run_daily(args: Namespace) -> int:
    player = Player(Database(saved_file()), points=chosen_points())
    if args.plain:
        from tui_blackjack.cli.plain.plain_daily import play_daily

        play_daily(player, args.date)
        return 0
    return open_screens(player, lambda app: app.dailies.action_open(args.date))


def run_tour(args: Namespace) -> int:
    from tui_blackjack.play.tour.starting import TourRequest, parse_tour_request, tour_to_continue

    wanted: TourRequest = date.today() if args.today else args.date
    if args.seed is not None:
        with saved_player() as saved:
            wanted = parse_tour_request(saved, args.seed)
    player = Player(Database(saved_file()))
    if args.plain:
        from tui_blackjack.cli.plain.plain_tour import play_tour

        play_tour(player, wanted)
        return 0
    if wanted is None:
        return open_screens(player, lambda app: app.tours.action_open(tour_to_continue(player)))
    return open_screens(player, lambda app: app.tours.action_open(wanted))
