"""A table's rules in words, written from its data."""

from collections.abc import Callable
from functools import lru_cache

from tui_blackjack.coach.judging.phrases import join_with_and
from tui_blackjack.config.built_in import built_in_tables, usual_base
from tui_blackjack.config.files import read_asset
from tui_blackjack.config.rule_shorthand import NUMBERS
from tui_blackjack.config.rule_words import DESCRIPTIONS, applicable_rules, rule_text
from tui_blackjack.engine import CHIP, Cents, Rules, Table, chips, percent, sentence
from tui_blackjack.engine.bets import USUAL_PACE
from tui_blackjack.engine.hands import BLACKJACK
from tui_blackjack.engine.rules import LIMITS
from tui_blackjack.engine.settlement import (
    INSURANCE_PAYS,
    HandResult,
    net_of,
    pays_short,
    with_3_to_2_payout,
)
from tui_blackjack.engine.side_bets import SideBet, side_bet_at, side_bet_edge
from tui_blackjack.solver.edges import known_edge

_EXAMPLE_BET: Cents = 15 * CHIP
_TIMES = {2: "twice"} | {n: f"{NUMBERS[n - 1]} times" for n in range(3, 9)}
# Each topic of the rules in full, with what is true of it at any table.
_TOPICS = {
    "Aim": "Get nearer to 21 than the dealer, without going over. An ace is 1 or 11.",
    **dict.fromkeys(("Bets", "Shoe", "Switch"), ""),
    "Pays": "A win pays 1:1.",
    **dict.fromkeys(("Bonus", "Boosts"), ""),
    "Dealer": "Takes cards until reaching 17.",
    **dict.fromkeys(("Dealer 22", "Peek"), ""),
    "Double": "A second bet, for one more card.",
    "Split": "Two cards of equal value. 21 after a split is no blackjack.",
    "Surrender": "",
    "Insurance": f"Half your bets, that a dealer's ace is a blackjack. Pays {INSURANCE_PAYS}:1.",
}


def hourly_cost_text(edge: float, stake: Cents) -> str:
    """Format what a house edge costs in an hour, at this stake and the usual pace."""
    return chips(round(edge * stake * USUAL_PACE), always_cents=True)


def limits(rules: Rules) -> str:
    """Format the table's minimum and maximum bets as a range."""
    return f"{rules.min_bet:,}-{rules.max_bet:,}"


def rules_line(rules: Rules) -> str:
    """List a table's unusual rules briefly, on one line."""
    unusual = (each.brief for each in applicable_rules(rules).values() if not each.usual)
    return ", ".join(filter(None, unusual))


def table_summary(table: Table) -> str:
    """Say in plain words what is unusual about a table, after any payout warning."""
    return f"{payout_warning(table.rules)} {_describe_table(table)}".strip()


def edge_in_words(edge: float) -> str:
    if edge < 0:
        return f"With perfect play you win {percent(-edge, 2)} of your bets, in the long run."
    return f"With perfect play the house keeps {percent(edge, 2)} of your bets, in the long run."


def payout_warning(rules: Rules, edge_of: Callable[[Rules], float | None] = known_edge) -> str:
    """Warn that a blackjack is paid short, or return "" if it is not.

    The cost is included once both edges are known.
    """
    if not pays_short(rules):
        return ""
    fair = with_3_to_2_payout(rules)
    paid, due = (
        net_of(each, BLACKJACK.facts, HandResult.BLACKJACK, _EXAMPLE_BET) for each in (rules, fair)
    )
    warning = f"A {chips(_EXAMPLE_BET)}-chip blackjack pays {chips(paid)}, not {chips(due)}"
    edge = edge_of(rules)
    fair_edge = None if edge is None else edge_of(fair)
    if edge is None or fair_edge is None:
        return f"{warning}."
    if fair_edge > 0 and (times := _TIMES.get(round(edge / fair_edge))):
        return f"{warning}; this table costs {times} as much."
    return f"{warning}; that costs another {percent(edge - fair_edge, 1)} of your bets."


def _describe_table(table: Table) -> str:
    if table.about:
        return table.about
    base = built_in_tables()[table.base or usual_base(table.rules)]
    changed = [key for key in table.rules.unlike(base.rules) if key not in LIMITS]
    phrases = [rule_text(table.rules, key).phrase for key in changed]
    return f"As {base.title}, but {join_with_and(phrases)}." if phrases else base.about


def all_rules_line(rules: Rules) -> str:
    """List all the rules briefly, including the usual ones that `rules_line` leaves out."""
    usual = (each.brief for each in applicable_rules(rules).values() if each.usual)
    return f"Rules: {', '.join([rules_line(rules), *usual])}."


def rules_as_read(written: str, table: Table) -> list[str]:
    """Return a line that shows how a typed table was understood.

    There is none for a built-in table that was asked for by its name.
    """
    is_named = written.strip().lower() in (table.name, table.title.lower())
    return [] if is_named and table in built_in_tables().values() else [all_rules_line(table.rules)]


def search_terms(table: Table) -> str:
    """Return the words by which a search should find this table."""
    rules = table.rules
    side_bet = side_bet_at(rules)
    words = table.name, table.about, rules_line(rules), "{} to {}".format(*rules.blackjack_pays)
    return " ".join([*words, f"side bets {side_bet.title}" if side_bet else ""])


@lru_cache(maxsize=4)  # called on every key press
def felt_lines(rules: Rules) -> tuple[str, ...]:
    """Return the lines that a casino prints on the felt. The last is the first to be left out."""
    printed = {
        key: each.printed.upper() for key, each in applicable_rules(rules).items() if each.printed
    }
    return tuple(printed[key] for key in sorted(printed, key=lambda k: k == "dealer_hits_soft_17"))


def switch_introduction(rules: Rules) -> list[str]:
    """List the ways in which a Switch table differs from ordinary blackjack."""
    if rules.dealer_22_pushes:
        pushed = "all but a blackjack" if rules.blackjack_beats_22 else "every hand"
        catch = f"A dealer 22 is no bust: it pushes {pushed}."
    else:
        catch = "The dealer wins every tie." if rules.ties_lose else "A dealer 22 is a plain bust."
    wins, stake = rules.blackjack_pays
    usual = "" if 2 * wins == 3 * stake else ", not the usual 3:2"
    switched = [] if rules.switched_blackjack else ["A switched ace and ten is only 21."]
    return [
        "You play two hands, and may trade their second cards.",
        f"A blackjack pays {rules.blackjack_pays}{usual}.",
        catch,
        *switched,
    ]


def side_bet_odds(bet: SideBet) -> str:
    return ", ".join(f"{name} {odds}:1" for name, odds in bet.pays.items())


def rules_in_full(table: Table) -> list[tuple[str, str]]:
    """Return each topic of the rules, with its full text for this table."""
    topics = _TOPICS | ({} if table.rules.split_to > 1 else {"Split": ""})
    for key, words in applicable_rules(table.rules).items():
        text = sentence(words.phrase) if words.in_full is None else words.in_full
        if text:
            topics[DESCRIPTIONS[key].topic] += f" {text}"
    if bet := side_bet_at(table.rules):
        edge = side_bet_edge(table.rules)
        kept = f"The house {'loses' if edge < 0 else 'keeps'} {percent(abs(edge), 2)} of it."
        topics[bet.title] = f"A side bet on {bet.on}: {side_bet_odds(bet)}. {kept}"
    return [(topic, rule.strip()) for topic, rule in topics.items() if rule.strip()]


def glossary() -> dict[str, str]:
    return dict(read_asset("teaching")["glossary"])
