"""The `replay` command: play recorded rounds through the engine, and price their decisions."""

import json
from argparse import Namespace
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from typing import TextIO

from tui_blackjack.cli.lines import limited_lines, standard_input
from tui_blackjack.coach.judging.prices import Decision, choices_in, replay_and_price
from tui_blackjack.config.settings import chosen_points
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import CHIP, BadInput, Rules, pluralise, printable, signed_chips
from tui_blackjack.engine.amounts import MICROS_A_CENT, cost_text, json_chips
from tui_blackjack.engine.cards import format_cards
from tui_blackjack.engine.errors import error_context
from tui_blackjack.engine.recorded_rounds import LONGEST_LINE, RecordedRound, read_record
from tui_blackjack.engine.view import HandInPlay
from tui_blackjack.reports.common.rounds import round_text
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.exact import exact_for


def run_replay(args: Namespace) -> None:
    failures = 0
    first_failure = ""
    points = chosen_points()
    with _open_input(args.file) as stream:
        for number, line in enumerate(limited_lines(stream, LONGEST_LINE), 1):
            if number == 1 and (line.startswith("\ufffd") or "\0" in line):
                raise BadInput("the file is not UTF-8 text: save it as UTF-8")
            if line.isspace() and len(line) <= LONGEST_LINE:
                continue
            try:
                answer = _replay_line(number, line, args.json, points)
            except BadInput as error:
                failures += 1
                first_failure = first_failure or f"line {number}: {error}"
                as_json = json.dumps({"line": number, "error": str(error)})
                answer = as_json if args.json else f"line {number}: cannot be played: {error}"
            print(answer, flush=args.file == "-" or bool(failures))
    if failures:
        raise BadInput(f"{pluralise(failures, 'line')} could not be played; {first_failure}")


def _open_input(name: str) -> TextIO:
    with error_context(f"cannot read {printable(name)}", OSError):
        if name == "-":
            return standard_input()
        return Path(name).open(encoding="utf-8-sig", errors="replace")


@lru_cache(maxsize=64)
def _rules_of(table: str) -> Rules:
    return find_table(table).rules


def _replay_line(number: int, line: str, as_json: bool, points: str) -> str:
    """Replay the round on one line of input, and return the line to print for it."""
    record = read_record(line, _rules_of)
    round_, decisions = replay_and_price(record, advisor_for(record.rules, points))
    outcome = round_.outcome
    if outcome is None:
        raise BadInput(f"too few moves: the round still waits for {' or '.join(round_.moves)}")
    if not as_json:
        mistakes = [
            f" Mistake: {each.move}, not {each.best}, cost {cost_text(each.cost)}."
            for each in decisions
            if each.is_mistake
        ]
        text = f"net {signed_chips(outcome.net)}. {round_text(round_.view())}"
        return f"line {number}: {text}{''.join(mistakes)}"
    hands = list(map(_hand_data, round_.hands))
    dealer = format_cards(round_.dealer.cards)
    priced = [
        _decision_data(each) | exact
        for each, exact in zip(decisions, _exact_values(record), strict=False)
    ]
    net = json_chips(outcome.net)
    return json.dumps({"net": net, "hands": hands, "dealer": dealer, "decisions": priced})


def _hand_data(settled: HandInPlay) -> dict[str, object]:
    fired = [{**each.boost.to_data(), "pays": json_chips(each.after)} for each in settled.fired]
    boosts = {"boosts": fired} if fired else {}
    return {"cards": format_cards(settled.hand.cards), "net": json_chips(settled.net), **boosts}


def _decision_data(decision: Decision) -> dict[str, object]:
    cost = decision.cost / (MICROS_A_CENT * CHIP) or 0
    return {"move": decision.move, "best": decision.best, "cost": cost}


def _exact_values(record: RecordedRound) -> Iterator[dict[str, object]]:
    """Yield each decision's exact move values, or empty dicts if the record has no seen cards."""
    if record.seen is None:
        yield from repeat({})
        return
    for round_ in (round_ for round_, move in choices_in(record) if move):
        exact = exact_for(record.rules, round_.position(), round_.seen(record.seen))
        values: dict[str, object] = {"exact": exact.values()}
        if exact.inexact:
            values["too_few_cards"] = sorted(exact.inexact)
        yield values
