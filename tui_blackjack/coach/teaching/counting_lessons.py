"""The lessons in counting, each with its questions."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from tui_blackjack.coach.teaching.counting_questions import (
    CountingQuestion,
    decks_left,
    index_plays,
    true_counts,
)
from tui_blackjack.coach.teaching.course import PASS_MARK
from tui_blackjack.coach.teaching.topics import QUESTIONS
from tui_blackjack.config.files import read_asset
from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.counting.systems import System
from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.figures import signed
from tui_blackjack.engine.shoe import shuffled
from tui_blackjack.store.entries import Score

SECONDS_FOR_A_DECK = 60

_Questions = Callable[[IndexChart, Random], Iterator[CountingQuestion]]


class CountingLesson(NamedTuple):
    name: str
    title: str
    introduction: str
    questions: _Questions
    is_timed: bool = False
    shows_tags: bool = False
    shows_indices: bool = False
    divides: bool = False  # so it is of no use with an unbalanced system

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
        tags = list(map(system.tag, cards))
        prompt = "What is this card's tag?" if len(cards) == 1 else "What do these two add up to?"
        why = f"{' and '.join(map(signed, tags))} make" if len(cards) > 1 else "Its tag is"
        yield CountingQuestion(prompt, sum(tags), f"{why} {signed(sum(tags))}.", (cards,))


def _deck(index_chart: IndexChart, source: Random) -> Iterator[CountingQuestion]:
    """A whole deck always comes to the same, so four cards are kept back."""
    cards = tuple(_one_deck(index_chart, source))[:-4]
    for at in range(0, len(cards), 2):
        yield CountingQuestion(f"{at + 2} of {len(cards)} cards.", hands=(cards[at : at + 2],))
    running = index_chart.analysis.system.tags_of(cards)
    yield CountingQuestion("What is the running count?", running, f"It is {signed(running)}.")


def _some(questions: _Questions) -> _Questions:
    return lambda index_chart, source: islice(questions(index_chart, source), QUESTIONS)


def _lesson(name: str, questions: _Questions, **kind: bool) -> CountingLesson:
    words = read_asset("teaching")["counting"][name]
    introduction = words["introduction"].format(seconds=SECONDS_FOR_A_DECK)
    return CountingLesson(name, words["title"], introduction, questions, **kind)


COUNTING_LESSONS = [
    _lesson("tags", _tags, shows_tags=True),
    _lesson("deck", _deck, is_timed=True, shows_tags=True),
    _lesson("decks left", _some(decks_left), divides=True),
    _lesson("true count", _some(true_counts), divides=True),
    _lesson("indices", _some(index_plays), shows_indices=True),
]


def lessons_for(system: System) -> list[CountingLesson]:
    return [each for each in COUNTING_LESSONS if system.is_balanced or not each.divides]
