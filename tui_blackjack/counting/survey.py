"""How often each position comes up, from rounds played by the chart."""

from collections import Counter
from random import Random
from typing import NamedTuple

from tui_blackjack.engine.cards import card_valued
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.moves import Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import shuffled
from tui_blackjack.solver.ev_table import Layer
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.strategy.simulation import with_an_exact_bet


class Survey(NamedTuple):
    positions: dict[Position, float]  # of hands in play, with how many such a round has
    cards: float  # in a round
    in_long_rounds: dict[int, float]  # a round's cards of each value, weighted by its length
    results: dict[float, float]  # in bets, each with its share of the rounds


def survey(rules: Rules, rounds: int) -> Survey:
    advisor, source = advisor_for(rules), Random(0)
    rules, bet = with_an_exact_bet(rules)
    met: Counter[Position] = Counter()
    weighted: Counter[int] = Counter()
    nets: Counter[int] = Counter()
    cards = 0
    for _ in range(rounds):
        round_ = Round(rules, bet, shuffled(rules, source), quiet=True)
        while not round_.outcome:
            position = round_.position()
            if position.phase is Phase.PLAY:
                met[_without_suits(position)] += 1
            switching = position.phase is Phase.SWITCH
            round_.play(
                advisor.best_move(position) if switching else taught_move(advisor, position)
            )
        cards += len(round_.dealt)
        nets[round_.outcome.net] += 1
        for card in round_.dealt:
            weighted[card.value] += len(round_.dealt)
    positions = {position: times / rounds for position, times in met.items()}
    in_long_rounds = {value: n / cards for value, n in weighted.items()}
    results = {net / bet: times / rounds for net, times in sorted(nets.items())}
    return Survey(positions, cards / rounds, in_long_rounds, results)


def _without_suits(position: Position) -> Position:
    """The first card of a split hand stays first, since it says which pair was split."""
    first, *others = position.hands[0].drawn
    values = (first, *sorted(others)) if position.split_hands > 1 else sorted((first, *others))
    past = position.hands[0].past
    past = past if past.split else Layer(past).base.past  # a switched hand is as one dealt
    hand = hand_of(*map(card_valued, values), past=past)
    return position._replace(hands=(hand,), up=card_valued(position.up.value))
