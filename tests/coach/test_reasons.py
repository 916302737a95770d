import pytest

from tests.helpers import deal, rules_of, sit
from tools.players import best, play_rounds
from tui_blackjack.coach.prices import price
from tui_blackjack.coach.reasons import reason
from tui_blackjack.coach.verdicts import verdict_on
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine.money import CHIP
from tui_blackjack.engine.moves import Move
from tui_blackjack.strategy.advisor import advisor_for


@pytest.mark.parametrize(
    ("table", "cards", "move", "words"),
    [
        ("single-deck", "6 T 5 9", "double", "a dealer blackjack (8%) takes both bets"),
        ("single-deck", "9 A 9 5", "insure", "16 of the 49 unseen cards are tens, or 32.7%"),
        (
            "single-deck-peek",
            "T 7 6 9",
            "stand",
            "Hit -0.38: 59% of cards bust. Stand -0.48: dealer busts 26%.",
        ),
        ("single-deck-peek", "A 9 7 9", "stand", "22% of cards help. Stand -0.18: wins"),
        ("single-deck", "K T Q 9", "split", "two hands from 10 at"),
        ("switch", "5 T 6 T 6", "keep", "Switch: 11 + 14 = 25 points, EV +1.09."),
    ],
)
def test_reasons_come_from_the_position(table, cards, move, words):
    assert words in reason(advisor_for(rules_of(table)), deal(table, cards).position(), Move(move))


@pytest.mark.parametrize(
    "table", ["switch", "switch-taj", "single-deck", "switch-vegas", "european ES RSA SP4"]
)
def test_every_verdict_fits_a_line_and_blames_only_rules_in_force(table):
    rules = find_table(table).rules
    advisor = advisor_for(rules)

    def check(sitting):
        position = sitting.position
        for move in position.moves:
            _, headline, why = verdict_on(advisor, price(advisor, position, move, 500 * CHIP))
            assert max(len(headline), len(why)) <= 78, (headline, why)
            assert "22 pushes" not in why or rules.dealer_22_pushes
            assert "No peek" not in why or not rules.peeks_under(position.up.value)
        return best(sitting)

    play_rounds(sit(table), 150, check)
