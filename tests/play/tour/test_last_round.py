"""Each move's chance of passing, against every fall of a small shoe through the real round."""

from collections import Counter

import pytest

from tests.play.tour.touring import BOOK, FAVOURS, at, stack, then
from tui_blackjack.engine import CHIP, VALUES, BadInput, Move, Round
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.play.tour.favours import with_favours
from tui_blackjack.play.tour.judging import hint_for
from tui_blackjack.play.tour.last_round import play_chances
from tui_blackjack.reports.tour.stop_text import hint_text
from tui_blackjack.solver.calculation.target import TargetSolver, UnfinishedHand

SHOE = Counter({4: 12, 7: 12, 10: 24})
RULES = with_favours(BOOK.rules, [FAVOURS[n] for n in ("Hard Way", "Lucky Seven", "Mirror")])


def by_every_fall(deal, target, bets, removes_cards):
    """Each move's chance, after keeping the cards of a deal."""

    def chance(cards, moves):
        try:
            round_ = Round(RULES, CHIP, map(card_of_value, cards), bets * CHIP, quiet=True)
            for move in moves:
                round_.play(move)
        except BadInput:  # it needs another card
            left = SHOE - Counter(cards[len(deal) :]) if removes_cards else SHOE
            return sum(n * chance((*cards, v), moves) for v, n in left.items()) / left.total()
        if round_.outcome:
            return round_.outcome.net >= target * CHIP
        return max(chance(cards, (*moves, move)) for move in round_.moves)

    round_ = Round(RULES, CHIP, map(card_of_value, deal), bets * CHIP)
    round_.play(Move.KEEP)
    return {move: chance(deal, (Move.KEEP, move)) for move in round_.moves}


def solved(deal, target, bets, size):
    round_ = Round(RULES, CHIP, map(card_of_value, deal))
    solver = TargetSolver(RULES, round_.up, [size * SHOE[value] for value in VALUES], target)
    return solver.move_chances([], [UnfinishedHand(each.hand) for each in round_.hands], bets - 2)


CASES = [
    ((10, 7, 7, 7, 4), 12, 9),  # 17 and 11 against a 7: only a drawn 21 will do
    ((7, 10, 4, 4, 4), 4, 9),
    ((7, 7, 10, 4, 4), 5, 3),  # chips for one double
    ((10, 10, 10, 4, 7), 0, 2),  # and for none
]


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_the_chances_are_exact_in_an_endless_shoe_and_close_in_a_small_one(case):
    assert solved(*case, 10**7) == pytest.approx(by_every_fall(*case, False), abs=1e-5)
    assert solved(*case, 1) == pytest.approx(by_every_fall(*case, True), abs=0.02)


@pytest.mark.slow
def test_a_split_is_a_little_understated():
    case = (7, 10, 4, 7, 7), 14, 9
    ours, true = solved(*case, 10**7), by_every_fall(*case, False)
    assert true[Move.SPLIT] - 0.02 < ours[Move.SPLIT] <= true[Move.SPLIT] + 1e-5
    assert ours[Move.SPLIT] > 0.1


def in_the_last_round(state, toll):
    attempt = state.attempts[0]
    attempt = attempt._replace(most_rounds=1, stop=attempt.stop._replace(toll=toll * CHIP))
    return then(state._replace(attempts=(attempt,)), "deal 10")


def test_the_last_hint_prefers_a_small_chance_to_more_chips_and_no_chance(monkeypatch):
    stack(monkeypatch, "T 8 6 9 Q 2 K")  # 19 and 18, against a 6
    state = then(in_the_last_round(at("Harbour Inn", "Bullseye"), 120 + 30), "keep")
    hint = hint_for(state)
    assert next(iter(hint.values)) is Move.STAND
    assert 0 < hint.chances[Move.HIT] < hint.chances[Move.STAND]
    hint = hint_for(then(state, "stand"))
    assert next(iter(hint.values)) is Move.STAND
    assert hint.chances[Move.STAND] == 0 < hint.chances[Move.HIT]
    assert hint_text(hint).startswith("Most likely to pass: ")
    assert not hint_for(then(at("Harbour Inn", "Bullseye"), "deal 10, keep")).chances


def test_the_switch_and_a_card_in_sight_have_chances_too(monkeypatch):
    stack(monkeypatch, "T 6 6 9 Q 2 K")
    state = in_the_last_round(at("Harbour Inn", "Bullseye", tricks=(Trick.LOOK,)), 120 + 20)
    chances = play_chances(state)
    assert chances[Move.KEEP] == max(play_chances(then(state, "keep")).values())
    assert chances[Move.SWITCH] == max(play_chances(then(state, "switch")).values())
    looking = then(state, "keep, look")
    taken = max(play_chances(then(looking, "hit")).values())
    assert play_chances(looking)[Move.HIT] == pytest.approx(taken) and taken > 0.5
