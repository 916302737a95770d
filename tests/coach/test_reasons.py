import re

import pytest

from tests.helpers import TABLES, best_in, rules_of, sit
from tui_blackjack.coach.judging.reasons import explain_move
from tui_blackjack.engine import Move
from tui_blackjack.engine.hands import total_of
from tui_blackjack.engine.rules import read_rules
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.engine.view import play_position
from tui_blackjack.solver.calculation.build import solve
from tui_blackjack.strategy import unusual_plays as usual
from tui_blackjack.strategy.advisor import Advisor, advisor_for
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.strategy.chart_rows import starting_positions
from tui_blackjack.strategy.odds import odds_of

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("table", "cards", "words"),
    [
        ("six-deck", "A T 7 9", "Hit. 18 loses to a 10 more often than it wins, and a soft hand"),
        (
            "european",
            "6 T 5",
            "Usually a double, but here the dealer has not checked for blackjack.",
        ),
        ("single-deck", "9 A 9 5", "Decline. 16 of the 49 unseen cards are tens, or 32.7%"),
        ("switch", "5 T 6 T 6", "Switch. 15 and 16 both usually lose. Switching makes a"),
        ("6D LS", "T T 6 9", "Usually a hit, but here you may surrender."),
    ],
)
def test_reasons_come_from_the_position(table, cards, words):
    session = sit(table, cards)
    session.deal()
    assert words in explain_move(session.advisor, session.rounds.position)


@pytest.mark.parametrize("name", TABLES)
def test_every_reason_leads_with_the_best_move_and_claims_only_what_is_true(name):
    rules = TABLES[name].rules
    advisor = advisor_for(rules)
    for position in starting_positions(rules):
        values, hand = advisor.move_values(position), position.hands[0]
        shoe = cards_by_value(rules, [position.up.value, *hand.drawn])
        busts = sum(n for v, n in shoe.items() if total_of((*hand.drawn, v))[0] > 21)
        best, stand = max(values, key=values.get), values[Move.STAND]
        ordinary = best_in(
            rules_of("six-deck"), play_position(rules_of("six-deck"), hand, position.up)
        )
        taught = taught_move(advisor, position)
        for chosen in (None, *position.moves):
            said = explain_move(advisor, position, chosen)
            assert said.startswith(f"{best.title()}. ")
            assert ("loses to" in said) <= (stand < 0), said
            assert ("so leave it alone" in said) <= (stand > 0), said
            assert ("cannot bust" in said or "No card can bust" in said) <= (busts == 0), said
            assert ("only if the dealer busts" in said) <= (hand.total < 17), said
            assert ("so raise the bet" in said or "win more" in said) <= (values[best] > 0), said
            assert ("lose less" in said) <= (values[best] < 0), said
            assert ("so do not double" in said) <= (values.get(Move.DOUBLE, 0) < 0), said
            is_unusual = ordinary is not best and taught is best
            assert (f"Usually a {ordinary}, but here" in said) == is_unusual, said
            assert (f"The chart says {taught}" in said) == (values[taught] < values[best]), said
            for share in re.findall(r"(\d+)% of cards would bust", said):
                assert int(share) / 100 == pytest.approx(busts / sum(shoe.values()), abs=0.03)
            for share in re.findall(r"busts (?:just )?(\d+)%", said):
                # Under 17 a hand wins just then, and loses unless a 22 pushes.
                pushes = odds_of(rules, position).dealer_totals[22] if rules.dealer_22_pushes else 0
                assert 2 * int(share) / 100 - 1 + pushes == pytest.approx(stand, abs=0.011), said


@pytest.mark.parametrize("name", ["switch", "single-deck", "european"])
def test_the_rules_that_a_reason_names_are_those_that_change_the_play(name):
    advisor, ordinary = advisor_for(TABLES[name].rules), TABLES["six-deck"].rules.every_rule()
    found = {
        p: u
        for p in starting_positions(advisor.rules)
        if (u := usual.find_unusual_play(advisor, p))
    }
    assert len(found) > 10
    for keys in {tuple(each.rules) for each in found.values()}:
        rules = read_rules({key: ordinary[key] for key in keys}, advisor.rules)
        without = Advisor(rules, solve(rules))
        for position, each in found.items():
            if tuple(each.rules) == keys:
                assert (
                    without.best_move(play_position(rules, *position.hands, position.up))
                    is each.usual
                )
