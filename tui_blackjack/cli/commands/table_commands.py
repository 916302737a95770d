"""The `tables` and `edge` commands."""

import json
from argparse import Namespace

from tui_blackjack.config.built_in import published_edge
from tui_blackjack.config.files import player_folder
from tui_blackjack.config.tables import all_tables, find_table
from tui_blackjack.engine import Rules, percent, pluralise
from tui_blackjack.engine.side_bets import side_bet_at, side_bet_edge
from tui_blackjack.reports.common import rules_text
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.hand_parser import read_cards
from tui_blackjack.strategy.question import edge_without


def run_tables(args: Namespace) -> None:
    tables, errors = all_tables()
    for table in tables:
        print(f"{table.name:<17} {rules_text.table_summary(table)}")
        print(
            f"{'':<17} {rules_text.rules_line(table.rules)}; bets {rules_text.limits(table.rules)}"
        )
    for error in errors:
        print(f"Cannot use {error}")
    print(f"\nYour own tables are TOML files in {player_folder('config')}")
    print('Rules in shorthand, such as "6D S17 DAS LS", can stand for a table too.')


def run_edge(args: Namespace) -> None:
    table = find_table(args.table)
    seen = read_cards(" ".join(args.seen))
    edge = edge_without(table.rules, seen) if seen else advisor_for(table.rules).solution.house_edge
    gone = f" and {pluralise(len(seen), 'card')} gone" if seen else ""
    data, lines = ({}, []) if seen else _full_shoe_figures(table.rules)
    if args.json:
        rules = table.rules.every_rule()
        print(json.dumps({"table": table.name, "house_edge": edge, **data, "rules": rules}))
    else:
        how = f"with best play{gone}{_player_ahead_note(edge)}"
        print(f"{table.title}: house edge {percent(edge, 3)} {how}")
        print(*lines, rules_text.all_rules_line(table.rules), sep="\n")


def _player_ahead_note(edge: float) -> str:
    return " (the player is ahead)" if edge < 0 else ""


def _full_shoe_figures(rules: Rules) -> tuple[dict[str, object], list[str]]:
    """Return the figures that hold only for a full shoe, as JSON data and as lines of text."""
    data: dict[str, object] = {}
    lines = []
    if published := published_edge(rules):
        data["published"] = published._asdict()
        lines.append(f"Published: {100 * published.house_edge:g}% ({published.source})")
    if rules.can_switch:
        solution = advisor_for(rules).solution
        data["switch_rate"] = solution.switch_rate
        data["never_switch_cost"] = solution.never_switch_cost
        often = percent(solution.switch_rate, 1)
        cost = percent(solution.never_switch_cost, 1)
        lines.append(f"Best play switches in {often} of rounds; never switching costs {cost}")
    if side_bet := side_bet_at(rules):
        data["side_bet_edge"] = edge = side_bet_edge(rules)
        lines.append(f"{side_bet.title}: house edge {percent(edge, 3)}{_player_ahead_note(edge)}")
        if rules.side_pays:
            lines.append(f"It pays: {rules_text.side_bet_odds(side_bet)}")
    return data, lines
