from argparse import Namespace

from tui_blackjack.cli.screens import open_screens
from tui_blackjack.config.settings import chosen_points
from tui_blackjack.config.tables import find_table
from tui_blackjack.counting.systems import USUAL_SYSTEM, find_system
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.shoe import stacked
from tui_blackjack.play.card_counter import counter_for
from tui_blackjack.play.player import Player, Style
from tui_blackjack.store.database import Database, saved_file


def run(args: Namespace) -> int:
    table = find_table(args.table)
    top = list(stacked(table.rules, parse_cards(args.cards or "")))
    style = Style(args.style or Style.HINTS) if args.practice or args.style else None
    saved = args.seed is None and args.cards is None
    player = Player(Database(saved_file() if saved else None), args.seed, chosen_points())
    counter = None
    if (args.count, args.ramp, args.unit) != (None, None, None):
        system = USUAL_SYSTEM if args.count is None else find_system(args.count).name
        counter = counter_for(player, table.rules, system, args.ramp, args.unit)
    if args.plain:
        from tui_blackjack.cli.plain.plain_game import play_plain

        play_plain(player, table, style, top, counter)
        return 0
    return open_screens(
        player, lambda app: app.action_sit(table, style, counter, top), save_settings=saved
    )
