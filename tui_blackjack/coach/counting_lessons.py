"""Five lessons in counting, each with its questions."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from tui_blackjack.coach.course import PASS_MARK
from tui_blackjack.coach.phrases import index_rule
from tui_blackjack.coach.topics import QUESTIONS, in_cell
from tui_blackjack.counting.book import Book
from tui_blackjack.counting.study import LEARNT, Index
from tui_blackjack.counting.systems import Count
from tui_blackjack.engine.cards import ACE, DECK, Card
from tui_blackjack.engine.figures import signed
from tui_blackjack.engine.moves import MOVES_OF, Move, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.shoe import shuffled
from tui_blackjack.store.records import Score
from tui_blackjack.strategy.chart import Row

SECONDS_FOR_A_DECK = 60
_TRIES = 50  # at dealing a hand that an index applies to


class Question(NamedTuple):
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


class CountingLesson(NamedTuple):
    name: str
    title: str
    introduction: str
    questions: Callable[[Book, Random], Iterator[Question]]
    is_timed: bool = False

    def passes(self, score: Score) -> bool:
        if self.is_timed:
            return score.correct == score.asked and score.seconds <= SECONDS_FOR_A_DECK
        return score.correct >= PASS_MARK


def _tags(book: Book, source: Random) -> Iterator[Question]:
    """Every value once, and then cards in twos."""
    system = book.study.system
    singles = {card.value: (card,) for card in shuffled(1, source)}
    twos = (tuple(source.sample(DECK, 2)) for _ in range(QUESTIONS - len(singles)))
    for cards in (*singles.values(), *twos):
        tags = [system.tags_of([card.value]) for card in cards]
        prompt = "What is this card's tag?" if len(cards) == 1 else "What do these two add up to?"
        why = f"{' and '.join(map(signed, tags))} make" if len(cards) > 1 else "Its tag is"
        yield Question(prompt, sum(tags), f"{why} {signed(sum(tags))}.", cards)


def _deck(book: Book, source: Random) -> Iterator[Question]:
    """A whole deck always comes to 0, so four cards are kept back."""
    cards = tuple(shuffled(1, source))[:-4]
    for at in range(0, len(cards), 2):
        yield Question(f"{at + 2} of {len(cards)} cards.", cards=cards[at : at + 2])
    running = book.study.system.tags_of(card.value for card in cards)
    yield Question("What is the running count?", running, f"It is {signed(running)}.")


def _decks_left(book: Book, source: Random) -> Iterator[Question]:
    decks = book.rules.decks
    for _ in range(QUESTIONS):
        discards = source.randrange(decks * len(DECK) * book.study.penetration // 100)
        left = decks - discards / len(DECK)
        prompt = (
            f"Of {decks} decks, how many are left?"
            if decks > 1
            else "How much of the deck is left?"
        )
        near = 0.5 if decks > 2 else 0.25 if decks > 1 else 0.15
        yield Question(prompt, left, f"{left:.1f} left.", discards=discards, near_enough=near)


def _true_count(book: Book, source: Random) -> Iterator[Question]:
    decks = book.rules.decks
    step = len(DECK) // (2 if decks > 2 else 4)
    for _ in range(QUESTIONS):
        unseen = source.randrange(step, decks * len(DECK) + 1, step)
        reach = max(4, round(5 * unseen / len(DECK)))
        count = Count(source.randint(-reach // 2, reach), unseen)
        facts = f"Running count {signed(count.running)}, with {count.decks_left:g} decks left."
        why = f"{count.running} / {count.decks_left:g} is {count.running / count.decks_left:z.2f}"
        yield Question(
            f"{facts} True count?",
            count.true,
            f"{why}, which rounds down to {signed(count.true)}.",
            discards=decks * len(DECK) - unseen,
        )


def _index_plays(book: Book, source: Random) -> Iterator[Question]:
    """Each at a count close to its index, on either side."""
    indices = [book.study.insurance, *book.study.indices[:LEARNT]]
    source.shuffle(indices)
    questions = (_asking(book, index, source) for index in cycle(indices))
    return islice(filter(None, questions), QUESTIONS)


def _asking(book: Book, index: Index, source: Random) -> Question | None:
    true_count = index.true_count + source.randint(-2, 1)
    for _ in range(_TRIES):
        position = in_cell(book.rules, index.cell or (Row("hard", 15), ACE), source)
        if index.cell is None and len(position.hands[0].cards) == 2:
            position = position._replace(phase=Phase.INSURANCE, moves=MOVES_OF[Phase.INSURANCE])
        if book.index_for(position, true_count) == index:
            prompt = f"The true count is {signed(true_count)}. Your move?"
            answer = index.move_at(true_count)
            return Question(prompt, answer, f"{index_rule(index)}.", position=position)
    return None


COUNTING_LESSONS = [
    CountingLesson(
        "tags",
        "The tags",
        "Tens and aces are good for you, and low cards for the dealer. So each card has a tag, "
        "which you add to a running count as it is dealt. A high count means that the low cards "
        "have gone. Learn the tags until you see two cards as one number.",
        _tags,
    ),
    CountingLesson(
        "deck",
        "Counting down a deck",
        "Most of a deck comes two cards at a time, as fast as you ask for them. Start from 0, and "
        f"keep the running count. To pass, get it right within {SECONDS_FOR_A_DECK} seconds; then "
        "try to halve your time.",
        _deck,
        is_timed=True,
    ),
    CountingLesson(
        "decks left",
        "Judging the decks left",
        "A count means more when fewer cards are left. A casino's shoe hides its cards, so look at "
        "the discards, and take them from the whole. Here a full tray is the whole shoe. Answer "
        "in decks, such as 2.5 or 0.75: close is good enough.",
        _decks_left,
    ),
    CountingLesson(
        "true count",
        "The true count",
        "Divide the running count by the decks left, and round down: +7 with 2 decks left is +3, "
        "and -1 with 4 left is -1. Bet by the true count before the deal. Play by the one with "
        "the cards on the table.",
        _true_count,
    ),
    CountingLesson(
        "indices",
        "The index plays",
        "At some true count, the best play for a hand changes. That count is its index. These gain "
        "the most at this table, and the first few are most of the gain.",
        _index_plays,
    ),
]
