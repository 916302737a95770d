import json
from argparse import Namespace

from tui_blackjack.config.tables import find_table, published_edge
from tui_blackjack.engine.figures import percent
from tui_blackjack.engine.super_match import super_match_edge
from tui_blackjack.strategy.advisor import advisor_for


def run(args: Namespace) -> None:
    table = find_table(args.table)
    solution, published = advisor_for(table.rules).solution, published_edge(table.rules)
    ahead = " (the player is ahead)" if solution.house_edge < 0 else ""
    data: dict[str, object] = {"table": table.name, "house_edge": solution.house_edge}
    lines = [f"{table.title}: house edge {percent(solution.house_edge, 3)} with best play{ahead}"]
    if published:
        data["published"] = published._asdict()
        lines.append(f"Published: {100 * published.house_edge:g}% ({published.source})")
    if table.rules.can_switch:
        side_bet = super_match_edge(table.rules.decks)
        data["switch_rate"] = solution.switch_rate
        data["never_switch_cost"] = solution.never_switch_cost
        data["super_match_edge"] = side_bet
        lines += [
            f"Best play switches in {percent(solution.switch_rate, 1)} of rounds; "
            f"never switching costs {percent(solution.never_switch_cost, 1)}",
            f"Super Match: house edge {percent(side_bet, 3)}",
        ]
    print(json.dumps(data) if args.json else "\n".join(lines))
