from argparse import Namespace

from tui_blackjack.config.folders import player_folder
from tui_blackjack.config.tables import all_tables
from tui_blackjack.reports.rules_text import about, limits, rules_line


def run(args: Namespace) -> None:
    tables, faults = all_tables()
    for table in tables:
        print(f"{table.name:<17} {about(table)}")
        print(f"{'':<17} {rules_line(table.rules)}; bets {limits(table.rules)}")
    for fault in faults:
        print(f"Cannot use {fault}")
    print(f"\nYour own tables are TOML files in {player_folder('config')}")
    print('Rules in shorthand, such as "6D S17 DAS LS", can stand for a table too.')
