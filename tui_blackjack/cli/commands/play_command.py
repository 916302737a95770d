"""The `play` command: start a session or a rehearsal at a table."""

from argparse import Namespace

from tui_blackjack.cli.screens import open_screens
from tui_blackjack.cli.system_options import system_from_args
from tui_blackjack.config.settings import chosen_points
from tui_blackjack.config.tables import find_table
from tui_blackjack.counting.ramps import other_players_for
from tui_blackjack.engine import BadInput, Card, Table
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.seating import USUAL_OTHERS, Seating
from tui_blackjack.engine.shoe import stacked
from tui_blackjack.play.common.player import Player, PracticeStyle
from tui_blackjack.play.counting.card_counter import CardCounter, counter_for
from tui_blackjack.play.table.session import TableSession
from tui_blackjack.store.database import Database, saved_file


def run_play(args: Namespace) -> int:
    table = find_table(args.table)
    top = list(stacked(table.rules, parse_cards(args.cards or "")))
    style = None
    if args.practice or args.style:
        style = PracticeStyle(args.style or PracticeStyle.HINTS)
    saved = args.seed is None and args.cards is None
    player = Player(Database(saved_file() if saved else None), args.seed, chosen_points())
    counter = None
    if system := system_from_args(args, args.ramp, args.unit):
        counter = counter_for(player, table.rules, system.name, args.ramp, args.unit)
    if counter and counter.ramp.sits_out:
        args.players = other_players_for(counter.ramp, args.players)
    if args.bankroll is not None:
        return _rehearse(args, player, table, counter, top)
    if args.hours is not None:
        raise BadInput("--hours is the length of a rehearsal: add --bankroll")
    seating = Seating(args.players or 0, args.spots or 1)
    seating.check(table.rules)
    if args.plain:
        from tui_blackjack.cli.plain.plain_game import play_plain

        play_plain(player, lambda: TableSession(player, table, style, top, counter, seating))
        return 0
    return open_screens(
        player,
        lambda app: app.tables.action_sit(table, style, counter, top, seating),
        player.is_saved,
    )


def _rehearse(
    args: Namespace, player: Player, table: Table, counter: CardCounter | None, top: list[Card]
) -> int:
    from tui_blackjack.cli.plain.plain_game import rehearse_plain
    from tui_blackjack.play.table.rehearsal import planned_rehearsal

    if args.practice or args.style:
        raise BadInput("a rehearsal has no hints, so --bankroll takes no --practice or --style")
    others = USUAL_OTHERS if args.players is None else args.players
    Seating(others, args.spots or 1).check(table.rules)
    wanted = planned_rehearsal(table, args.bankroll, args.hours or "1", others)
    seat = {"spots": args.spots, "counter": counter, "top": top}
    if args.plain:
        rehearse_plain(player, wanted, **seat)
        return 0
    return open_screens(
        player, lambda app: app.tables.action_begin_rehearsal(wanted, **seat), player.is_saved
    )
