import json
from argparse import Namespace

from tui_blackjack.config.tables import find_table
from tui_blackjack.engine.cards import spell
from tui_blackjack.reports.hints import hint_lines
from tui_blackjack.reports.rounds import position_text
from tui_blackjack.strategy.question import read_question


def run(args: Namespace) -> None:
    table = find_table(args.table)
    question = read_question(table.rules, args.hand, args.dealer, " ".join(args.seen))
    rows = question.hint()
    if not args.json:
        print(f"{table.title}: {position_text(question.position)}", *hint_lines(rows), sep="\n")
        return
    values = {row.move: round(row.value, 7) for row in rows}
    answer: dict[str, object] = {"best": rows[0].move, "ev": values}
    if rows[0].hands:
        answer["hands"] = {
            row.move: [{"cards": spell(hand.cards), "ev": round(ev, 7)} for hand, ev in row.hands]
            for row in rows
        }
    print(json.dumps(answer))
