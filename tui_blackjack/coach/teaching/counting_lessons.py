"""Five lessons in counting, each with its questions."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from tui_blackjack.coach.judging.phrases import index_rule
from tui_blackjack.coach.teaching.course import PASS_MARK
from tui_blackjack.coach.teaching.topics import QUESTIONS, in_cell
from tui_blackjack.config.files import read_asset
from tui_blackjack.counting.analysis import LEARNT, Index
from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.counting.systems import Count
from tui_blackjack.engine.cards import ACE, Card
from tui_blackjack.engine.figures import signed
from tui_blackjack.engine.moves import MOVES_OF, Move, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.shoe import shuffled
from tui_blackjack.store.entries import Score
from tui_blackjack.strategy.chart_rows import Row

SECONDS_FOR_A_DECK = 60
_TRIES = 50  # at dealing a hand that an index applies to


class CountingQuestion(NamedTuple):
    prompt: str
    answer: float | Move | None = None  # None if there is only something to look at
    why: str = ""
    cards: tuple[Card, ...] = ()
    discards: int | None = None  # the cards in the tray, if it is shown
    position: Position | None = None
    near_enough: float = 0.0

    def is_right(self, given: float | Move) -> bool:
        if isinstance(given, Move) or not isinstance(self.answer, int | float):
            return given == self.answer
        return abs(given - self.answer) <= self.near_enough


_Questions = Callable[[IndexChart, Random], Iterator[CountingQuestion]]


class CountingLesson(NamedTuple):
    name: str
    title: str
    introduction: str
    questions: _Questions
    is_timed: bool = False
    shows_tags: bool = False
    shows_indices: bool = False

    def passes(self, score: Score) -> bool:
        if self.is_timed:
            return score.correct == score.asked and score.seconds <= SECONDS_FOR_A_DECK
        return score.correct >= PASS_MARK


def _one_deck(index_chart: IndexChart, source: Random) -> Iterator[Card]:
    return shuffled(index_chart.rules._replace(decks=1), source)


def _tags(index_chart: IndexChart, source: Random) -> Iterator[CountingQuestion]:
    """Every value once, and then cards in twos."""
    system = index_chart.analysis.system
    singles = {card.value: (card,) for card in _one_deck(index_chart, source)}
    twos = (
        tuple(source.sample(index_chart.rules.cards, 2)) for _ in range(QUESTIONS - len(singles))
    )
    for cards in (*singles.values(), *twos):
        tags = [system.tags_of([card.value]) for card in cards]
        prompt = "What is this card's tag?" if len(cards) == 1 else "What do these two add up to?"
        why = f"{' and '.join(map(signed, tags))} make" if len(cards) > 1 else "Its tag is"
        yield CountingQuestion(prompt, sum(tags), f"{why} {signed(sum(tags))}.", cards)


def _deck(index_chart: IndexChart, source: Random) -> Iterator[CountingQuestion]:
    """A whole deck always comes to 0, so four cards are kept back."""
    cards = tuple(_one_deck(index_chart, source))[:-4]
    for at in range(0, len(cards), 2):
        yield CountingQuestion(f"{at + 2} of {len(cards)} cards.", cards=cards[at : at + 2])
    running = index_chart.analysis.system.tags_of(card.value for card in cards)
    yield CountingQuestion("What is the running count?", running, f"It is {signed(running)}.")


def _decks_left(index_chart: IndexChart, source: Random) -> Iterator[CountingQuestion]:
    decks, deck = index_chart.rules.decks, len(index_chart.rules.cards)
    for _ in range(QUESTIONS):
        discards = source.randrange(decks * deck * index_chart.analysis.penetration // 100)
        left = decks - discards / deck
        prompt = (
            f"Of {decks} decks, how many are left?"
            if decks > 1
            else "How much of the deck is left?"
        )
        near = 0.5 if decks > 2 else 0.25 if decks > 1 else 0.15
        yield CountingQuestion(
            prompt, left, f"{left:.1f} left.", discards=discards, near_enough=near
        )


def _true_count(index_chart: IndexChart, source: Random) -> Iterator[CountingQuestion]:
    decks, deck = index_chart.rules.decks, len(index_chart.rules.cards)
    step = deck // (2 if decks > 2 else 4)
    for _ in range(QUESTIONS):
        unseen = source.randrange(step, decks * deck + 1, step)
        reach = max(4, round(5 * unseen / deck))
        surplus = index_chart.analysis.system.surplus(index_chart.rules) * (decks * deck - unseen)
        count = Count(source.randint(-reach // 2, reach) + surplus // deck, unseen, deck, surplus)
        facts = f"Running count {signed(count.running)}, with {count.decks_left:g} decks left."
        spare = count.running - surplus / deck
        less = f"({count.running} - {surplus / deck:g})" if surplus else count.running
        why = f"{less} / {count.decks_left:g} is {spare / count.decks_left:z.2f}"
        yield CountingQuestion(
            f"{facts} True count?",
            count.true,
            f"{why}, which rounds down to {signed(count.true)}.",
            discards=decks * deck - unseen,
        )


def _index_plays(index_chart: IndexChart, source: Random) -> Iterator[CountingQuestion]:
    """Each at a count close to its index, on either side."""
    indices = [index_chart.analysis.insurance, *index_chart.analysis.indices[:LEARNT]]
    source.shuffle(indices)
    questions = (_asking(index_chart, index, source) for index in cycle(indices))
    return islice(filter(None, questions), QUESTIONS)


def _asking(index_chart: IndexChart, index: Index, source: Random) -> CountingQuestion | None:
    true_count = index.true_count + source.randint(-2, 1)
    for _ in range(_TRIES):
        position = in_cell(index_chart.rules, index.cell or (Row("hard", 15), ACE), source)
        if index.cell is None and len(position.hands[0].cards) == 2:
            position = position._replace(phase=Phase.INSURANCE, moves=MOVES_OF[Phase.INSURANCE])
        if index_chart.index_for(position, true_count) == index:
            prompt = f"The true count is {signed(true_count)}. Your move?"
            answer = index.move_at(true_count)
            return CountingQuestion(prompt, answer, f"{index_rule(index)}.", position=position)
    return None


def _lesson(name: str, questions: _Questions, **kind: bool) -> CountingLesson:
    words = read_asset("teaching")["counting"][name]
    introduction = words["introduction"].format(seconds=SECONDS_FOR_A_DECK)
    return CountingLesson(name, words["title"], introduction, questions, **kind)


COUNTING_LESSONS = [
    _lesson("tags", _tags, shows_tags=True),
    _lesson("deck", _deck, is_timed=True, shows_tags=True),
    _lesson("decks left", _decks_left),
    _lesson("true count", _true_count),
    _lesson("indices", _index_plays, shows_indices=True),
]
