"""On a small shoe, a trick's gain and the values after it are those of every way."""

import pytest

from tests.helpers import rules_of
from tests.solver.every_way import EveryWay
from tui_blackjack.engine import ACE, TEN, VALUES, Move
from tui_blackjack.engine.tricks import HELD_TRICKS, Trick
from tui_blackjack.strategy.exact import play_values, trick_gains, trick_position

pytestmark = pytest.mark.slow

SHOE = {ACE: 2, 3: 2, 6: 3, TEN: 16}
BOOSTS = [{"total": [21], "times": 3}, {"least_cards": 3, "plus": 1}, {"switched": True, "plus": 1}]
RULES = rules_of("switch", split_to=1, boosts=BOOSTS)
# The deal is 10,3 and 6,10 against a 6. Then each move, with the card that it draws.
DEAL = TEN, 6, 6, 3, TEN
SITUATIONS = {
    "two cards": [],
    "a card drawn": [(Move.HIT, 3)],
    "a bust": [(Move.HIT, TEN)],
    "a poor double": [(Move.DOUBLE, ACE)],
    "the second hand": [(Move.HIT, 6), (Move.STAND, 0)],
    "both have drawn": [(Move.HIT, 6), (Move.STAND, 0), (Move.HIT, ACE)],
    "the last hand is bust": [(Move.HIT, 3), (Move.STAND, 0), (Move.HIT, TEN)],
}


def situation(name, trick):
    ways = EveryWay(RULES, SHOE, DEAL, [trick]).play(Move.KEEP)
    for move, card in SITUATIONS[name]:
        ways.play(move)
        if card:
            ways.deal(card)
    return ways


def on_the_small_shoe(round_):
    dealt = [card.value for card in round_.dealt]
    return trick_position(round_)._replace(
        unseen=tuple(SHOE.get(v, 0) - dealt.count(v) for v in VALUES)
    )


def both_hands(name, trick, *plays):
    return sum(situation(name, trick).play(*plays).mean(seat) for seat in (0, 1))


CASES = [
    (name, trick)
    for trick in HELD_TRICKS
    for name in list(SITUATIONS)[:-1]
    if trick in situation(name, trick).rounds[0].tricks
] + [("the last hand is bust", Trick.UNDO), ("the last hand is bust", Trick.SWAP)]


def test_every_trick_is_met_and_some_after_a_bust():
    assert {trick for _, trick in CASES} == set(HELD_TRICKS)
    waits = {each for each in HELD_TRICKS if not situation("a bust", each).rounds[0].face_up.turn}
    assert waits == {Trick.UNDO, Trick.TRADE}


@pytest.mark.parametrize(("name", "trick"), CASES)
def test_the_gain_of_a_trick(name, trick):
    (round_,) = situation(name, trick).rounds
    said = trick_gains(on_the_small_shoe(round_), (trick,))[trick]
    if trick in (Trick.LOOK, Trick.REDRAW):  # the other hand may learn a little from the card
        seat = round_.face_up.turn
        gained = situation(name, trick).play(trick).mean(seat) - situation(name, trick).mean(seat)
    else:
        gained = both_hands(name, trick, trick) - both_hands(name, trick)
    assert said == pytest.approx(gained, abs=1e-9)


@pytest.mark.parametrize(("name", "trick"), CASES)
def test_every_value_after_a_trick(name, trick):
    proved = 0
    for number in range(len(situation(name, trick).play(trick).rounds)):
        ways = situation(name, trick).play(trick)
        round_ = ways.rounds[number]
        if round_.moves:
            ways.deal(*(card.value for card in round_.dealt)).mean(round_.face_up.turn)
            *_, (_, _, values) = ways.decisions.values()
            assert play_values(on_the_small_shoe(round_)) == pytest.approx(values, abs=1e-9)
            proved += 1
    assert proved
