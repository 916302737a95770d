"""The counter's drills, which have no end."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from tui_blackjack.coach.teaching.counting_lessons import (
    CountingQuestion,
    decks_left,
    index_plays,
    true_counts,
)
from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.counting.systems import System
from tui_blackjack.engine import CHIP, Card, Cents, Round, chips, number_of, shuffled, signed
from tui_blackjack.engine.round import play_out
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.simulation import with_an_exact_bet

WHOLE_ROUNDS = 0
GROUPS = {1: "in ones", 2: "in twos", WHOLE_ROUNDS: "in whole rounds"}
CARDS_A_MINUTE = 40, 60, 90, 120, 180, 240, 300
_STRETCH = 14, 30  # cards between one question and the next

Problem = tuple[CountingQuestion, ...]  # what is shown, and last the question about it


class Flashes(NamedTuple):
    group: int = 2
    cards_a_minute: int = 90
    decks: int = 1

    def __str__(self) -> str:
        decks = number_of(self.decks, "deck")
        return f"{decks} {GROUPS[self.group]}, at {self.cards_a_minute} cards a minute"


class Setup(NamedTuple):
    index_chart: IndexChart  # with the player's ramp
    unit: Cents
    source: Random
    flashes: Flashes = Flashes()


class CountingDrill(NamedTuple):
    title: str
    about: str
    problems: Callable[[Setup], Iterator[Problem]]
    divides: bool = False  # so it is of no use with an unbalanced system


def _flashed(setup: Setup) -> Iterator[Problem]:
    """Each stretch says where its count starts, so a missed one can come back alone."""
    rules = setup.index_chart.rules._replace(decks=setup.flashes.decks)
    system, source = setup.index_chart.analysis.system, setup.source
    while True:
        # A round of many splits may outlast one deck.
        shoe = chain(shuffled(rules, source), shuffled(rules, source))
        running, dealt = system.first_count(rules), 0
        while dealt + _STRETCH[0] < rules.shoe_size * 3 // 4:
            start, shown, cards = running, list[CountingQuestion](), list[Card]()
            length = min(source.randint(*_STRETCH), rules.shoe_size * 7 // 8 - dealt)
            while len(cards) < length:
                hands, dealer = _next_flash(setup, shoe)
                cards += (new := [*chain(*hands), *dealer])
                seconds = 60 * len(new) / setup.flashes.cards_a_minute
                prompt = f"Card {len(cards)}."
                shown.append(CountingQuestion(prompt, hands=hands, dealer=dealer, seconds=seconds))
            running += system.tags_of(cards)
            ranks = " ".join(card.rank for card in cards)
            why = f"From {signed(start)}, these make {signed(running)}: {ranks}."
            yield (
                CountingQuestion(f"{'A new shoe. ' * (not dealt)}Count on from {signed(start)}."),
                *shown,
                CountingQuestion("What is the running count?", running, why),
            )
            dealt += len(cards)


def _next_flash(
    setup: Setup, shoe: Iterator[Card]
) -> tuple[tuple[tuple[Card, ...], ...], tuple[Card, ...]]:
    """The hands, and the dealer's."""
    if setup.flashes.group != WHOLE_ROUNDS:
        return (tuple(islice(shoe, setup.flashes.group)),), ()
    rules, bet = with_an_exact_bet(setup.index_chart.rules)
    round_ = Round(rules, bet, shoe, quiet=True, spots=2 // rules.hands)
    play_out(round_, advisor_for(setup.index_chart.rules).best_move)
    return tuple(each.hand.cards for each in round_.hands), round_.dealer.cards


def _bets(setup: Setup) -> Iterator[Problem]:
    ramp, name = setup.index_chart.ramp, setup.index_chart.analysis.system.count_name
    while True:
        count = setup.source.randint(ramp.steps[0][0] - 1, ramp.steps[-1][0] + 1)
        bet, spots = ramp.bet_at(count).in_cents(setup.unit), ramp.spots(count)
        said = f"you bet {chips(bet)}{' on two spots' * (spots > 1)}" if bet else "you sit out: 0"
        prompt = f"The {name} is {signed(count)}. Your bet on a hand?"
        yield (CountingQuestion(prompt, bet // CHIP, f"At {signed(count)} {said}."),)


def _singly(
    questions: Callable[[IndexChart, Random], Iterator[CountingQuestion]],
) -> Callable[[Setup], Iterator[Problem]]:
    return lambda setup: zip(questions(setup.index_chart, setup.source))


FLASHED = "flashes"
_DRILLS = {
    FLASHED: CountingDrill("Keep the count", "Cards are flashed at the speed you set.", _flashed),
    "discards": CountingDrill(
        "Judge the discards", "How many decks are left?", _singly(decks_left), divides=True
    ),
    "true count": CountingDrill(
        "The true count", "From the running count and the tray.", _singly(true_counts), divides=True
    ),
    "bets": CountingDrill("Your bets", "What your ramp bets at each count.", _bets),
    "indices": CountingDrill("The index plays", "Hands close to an index.", _singly(index_plays)),
}


def drills_for(system: System) -> dict[str, CountingDrill]:
    return {name: each for name, each in _DRILLS.items() if system.is_balanced or not each.divides}
