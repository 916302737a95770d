"""The `hint` command: the value of every move in one position."""

import json
from argparse import Namespace

from tui_blackjack.config.tables import find_table
from tui_blackjack.counting.system_files import find_system, with_choices
from tui_blackjack.counting.systems import USUAL_SYSTEM
from tui_blackjack.engine import BadInput, Rules
from tui_blackjack.engine.cards import format_cards
from tui_blackjack.play.learning.hint_at_count import CountContext, answer_at
from tui_blackjack.reports.common.rules_text import rules_as_read
from tui_blackjack.reports.learning.answers import answer_notes, answer_reason, question_title
from tui_blackjack.reports.learning.hints import hint_lines
from tui_blackjack.strategy.chart import hand_name
from tui_blackjack.strategy.hand_parser import split_off_count, split_question
from tui_blackjack.strategy.question import HandOrigin, HintAnswer, HintQuestion, read_question


def run_hint(args: Namespace) -> None:
    table = find_table(args.table)
    hands, dealer = _position_from_args(args, table.rules)
    dealer, count = split_off_count(dealer)
    if count is None and (args.count, args.indices) != (None, None):
        raise BadInput("--count needs the count to ask at, as in: 16 vs 10 at +2")
    named = find_system(args.count or USUAL_SYSTEM)
    system = with_choices(named, args.indices, None).at(table.rules)
    at = None if count is None else CountContext(system, count)
    flags = {
        HandOrigin.SPLIT: args.split,
        HandOrigin.FREE_SPLIT: args.free,
        HandOrigin.DOUBLE: args.doubled,
    }
    after = [each for each, is_given in flags.items() if is_given]
    question = read_question(table.rules, hands, dealer, " ".join(args.seen), after)
    found = answer_at(question, at)
    if args.json:
        print(
            json.dumps(
                _answer_data(found, question) | {"reason": answer_reason(question, found, at)}
            )
        )
        return
    if at:
        from tui_blackjack.cli.counting_options import analyse_with_progress  # it loads Rich

        analyse_with_progress(table.rules, system)
    title = f"{table.title}: {question_title(question, at)} (values in bets)"
    print(title, *hint_lines(found.rows), sep="\n")
    notes = answer_notes(question, found, at)
    print(*notes, *rules_as_read(args.table, table), sep="\n")


def _position_from_args(args: Namespace, rules: Rules) -> tuple[list[str], str]:
    """Return the text of the player's hands and of the dealer's card."""
    if not args.position and args.hand and args.dealer is not None:
        return args.hand, args.dealer
    if not args.position or args.hand or args.dealer:
        raise BadInput("give the position as HAND vs CARD, or else with --hand and --dealer")
    return split_question("\n".join(args.position), rules.can_switch)


def _answer_data(found: HintAnswer, question: HintQuestion) -> dict[str, object]:
    rows = found.rows
    values = {row.move: round(row.value, 7) for row in rows}
    data: dict[str, object] = {"best": rows[0].move, "ev": values}
    if found.insurance is not None:
        data["insurance"] = round(found.insurance, 7)
    if rows[0].hands:
        data["hands"] = {
            row.move: [
                {"cards": format_cards(hand.cards), "ev": round(ev, 7)} for hand, ev in row.hands
            ]
            for row in rows
        }
    if question.total:
        data["exceptions"] = [
            {"hand": hand_name(hand), "best": move} for hand, move in found.exceptions.items()
        ]
    return data | {"dealer": {end: round(chance, 7) for end, chance in found.dealer.items()}}
