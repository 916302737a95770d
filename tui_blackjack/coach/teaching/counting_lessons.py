"""The questions of the counting lessons, and of the counting drills, which have no end."""

from collections.abc import Callable, Iterator
from itertools import chain, cycle, islice
from random import Random
from typing import NamedTuple

from tui_blackjack.coach.judging.phrases import index_rule
from tui_blackjack.coach.teaching.course import PASS_MARK
from tui_blackjack.coach.teaching.topics import QUESTIONS, deal_in_cell
from tui_blackjack.config.files import read_asset
from tui_blackjack.counting.analysis import CountIndex
from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.counting.systems import Count, CountingSystem
from tui_blackjack.engine import (
    ACE,
    CHIP,
    BadInput,
    Card,
    Cents,
    Move,
    Phase,
    Position,
    Round,
    chips,
    pluralise,
    shuffled,
    signed,
)
from tui_blackjack.engine.moves import MOVES_OF
from tui_blackjack.engine.round import play_out
from tui_blackjack.store.entries import DrillScore
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart_rows import ChartRow
from tui_blackjack.strategy.simulation import with_an_exact_bet

_TRIES = 50  # at dealing a hand that an index applies to
SECONDS_FOR_A_DECK = 60
WHOLE_ROUNDS = 0
GROUPS = {1: "in ones", 2: "in twos", WHOLE_ROUNDS: "in whole rounds"}
CARDS_A_MINUTE = 40, 60, 90, 120, 180, 240, 300
_RUN_LENGTH = 14, 30  # cards between one question and the next


class CountingQuestion(NamedTuple):
    """One step of a counting lesson or drill: a question, or only cards to look at."""

    prompt: str
    answer: float | Move | None = None  # None if there is only something to look at
    why: str = ""
    hands: tuple[tuple[Card, ...], ...] = ((),)
    dealer: tuple[Card, ...] = ()
    discards: int | None = None  # the cards in the tray, if it is shown
    position: Position | None = None
    near_enough: float = 0.0
    seconds: float = 0.0  # for which it is flashed; otherwise it waits for a key

    def is_right(self, given: float | Move) -> bool:
        if isinstance(given, Move) or not isinstance(self.answer, int | float):
            return given == self.answer
        return abs(given - self.answer) <= self.near_enough


_Questions = Callable[[IndexChart, Random], Iterator[CountingQuestion]]

Problem = tuple[CountingQuestion, ...]  # what is shown, and last the question about it


def decks_left_questions(index_chart: IndexChart, source: Random) -> Iterator[CountingQuestion]:
    """Yield endless questions on how many decks are left, judged from the discard tray."""
    decks = index_chart.rules.decks
    deck = len(index_chart.rules.cards)
    prompt = f"Of {decks} decks, how many are left?" if decks > 1 else "How much is left?"
    tolerance = {1: 0.15, 2: 0.25}.get(decks, 0.5)
    while True:
        discards = source.randrange(decks * deck * index_chart.analysis.penetration // 100)
        left = decks - discards / deck
        why = f"With {discards / deck:.1f} in the tray, {left:.1f} are left."
        yield CountingQuestion(prompt, left, why, discards=discards, near_enough=tolerance)


def true_count_questions(index_chart: IndexChart, source: Random) -> Iterator[CountingQuestion]:
    """Yield endless questions on turning a running count into a true count.

    The tray holds whole halves or quarters of a deck, so that it can be judged by eye.
    """
    rules, system = index_chart.rules, index_chart.analysis.system
    deck = len(rules.cards)
    step = deck // (2 if rules.decks > 2 else 4)
    while True:
        unseen = source.randrange(step, rules.shoe_size, step)
        reach = max(4, round(5 * unseen / deck))
        drift = -Count(system, rules, 0, unseen).excess
        count = Count(system, rules, source.randint(-reach // 2, reach) + round(drift), unseen)
        less = f"({count.running:g} - {drift:g})" if drift else f"{count.running:g}"
        share = f"{less} / {count.decks_left:g} left is {count.excess / count.decks_left:z.2f}"
        yield CountingQuestion(
            f"The running count is {signed(count.running)}. True count?",
            count.true,
            f"{share}, which rounds to {signed(count.true)}.",
            discards=rules.shoe_size - unseen,
        )


def index_play_questions(index_chart: IndexChart, source: Random) -> Iterator[CountingQuestion]:
    """Yield endless questions on index plays, each at a count just above or below its index."""
    analysis = index_chart.analysis
    indices = [analysis.insurance, *analysis.indices[: analysis.learnt]]
    if not analysis.learnt and analysis.insurance.is_never:
        raise BadInput("you have chosen no indices, so there are none to ask")
    source.shuffle(indices)
    yield from filter(
        None, (_index_question(index_chart, index, source) for index in cycle(indices))
    )


def _index_question(
    index_chart: IndexChart, index: CountIndex, source: Random
) -> CountingQuestion | None:
    system = index_chart.analysis.system
    near = 0 if index.is_never else index.true_count
    count = near + source.randint(-2, 1)
    for _ in range(_TRIES):
        position = deal_in_cell(
            index_chart.rules, index.cell or (ChartRow("hard", 15), ACE), source
        )
        if index.cell is None and len(position.hands[0].cards) == 2:
            position = position._replace(phase=Phase.INSURANCE, moves=MOVES_OF[Phase.INSURANCE])
        if index_chart.index_for(position, count) == index:
            prompt = f"The {system.count_name} is {signed(count)}. Your move?"
            why = f"{index_rule(index)}."
            return CountingQuestion(prompt, index.move_at(count), why, position=position)
    return None


class CountingLesson(NamedTuple):
    """A lesson of the counting course, with its source of questions."""

    name: str
    title: str
    introduction: str
    questions: _Questions
    is_timed: bool = False
    shows_tags: bool = False
    shows_indices: bool = False
    divides: bool = False  # so it is of no use with an unbalanced system

    def passes(self, score: DrillScore) -> bool:
        if self.is_timed:
            return score.correct == score.asked and score.seconds <= SECONDS_FOR_A_DECK
        return score.correct >= PASS_MARK


def _one_deck(index_chart: IndexChart, source: Random) -> Iterator[Card]:
    return shuffled(index_chart.rules._replace(decks=1), source)


def _tag_questions(index_chart: IndexChart, source: Random) -> Iterator[CountingQuestion]:
    """Yield questions on tags: every card value once, and then cards in twos."""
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


def _deck_questions(index_chart: IndexChart, source: Random) -> Iterator[CountingQuestion]:
    """Yield a deck in twos, and then ask for the running count.

    A whole deck always adds up to the same, so four cards are kept back.
    """
    cards = tuple(_one_deck(index_chart, source))[:-4]
    for at in range(0, len(cards), 2):
        yield CountingQuestion(f"{at + 2} of {len(cards)} cards.", hands=(cards[at : at + 2],))
    running = index_chart.analysis.system.tags_of(cards)
    yield CountingQuestion("What is the running count?", running, f"It is {signed(running)}.")


def _limit_to_lesson(questions: _Questions) -> _Questions:
    return lambda index_chart, source: islice(questions(index_chart, source), QUESTIONS)


def _load_lesson(name: str, questions: _Questions, **kind: bool) -> CountingLesson:
    words = read_asset("teaching")["counting"][name]
    introduction = words["introduction"].format(seconds=SECONDS_FOR_A_DECK)
    return CountingLesson(name, words["title"], introduction, questions, **kind)


COUNTING_LESSONS = [
    _load_lesson("tags", _tag_questions, shows_tags=True),
    _load_lesson("deck", _deck_questions, is_timed=True, shows_tags=True),
    _load_lesson("decks left", _limit_to_lesson(decks_left_questions), divides=True),
    _load_lesson("true count", _limit_to_lesson(true_count_questions), divides=True),
    _load_lesson("indices", _limit_to_lesson(index_play_questions), shows_indices=True),
]


def lessons_for(system: CountingSystem) -> list[CountingLesson]:
    return [each for each in COUNTING_LESSONS if system.is_balanced or not each.divides]


class FlashSettings(NamedTuple):
    """The options of the drill that flashes cards: how many at once, how fast, how many decks."""

    group: int = 2
    cards_a_minute: int = 90
    decks: int = 1

    def __str__(self) -> str:
        decks = pluralise(self.decks, "deck")
        return f"{decks} {GROUPS[self.group]}, at {self.cards_a_minute} cards a minute"


class CountingSetup(NamedTuple):
    """What a counting drill needs to make its problems."""

    index_chart: IndexChart  # with the player's ramp
    unit: Cents
    source: Random
    flashes: FlashSettings = FlashSettings()


class CountingDrill(NamedTuple):
    """A counting drill, with its endless source of problems."""

    title: str
    about: str
    problems: Callable[[CountingSetup], Iterator[Problem]]
    divides: bool = False  # so it is of no use with an unbalanced system


def _flash_problems(setup: CountingSetup) -> Iterator[Problem]:
    """Yield runs of flashed cards, each followed by a question on the running count.

    Each run says where its count starts, so that a missed one can be repeated alone.
    """
    rules = setup.index_chart.rules._replace(decks=setup.flashes.decks)
    system = setup.index_chart.analysis.system
    source = setup.source
    while True:
        # A round of many splits may outlast one deck.
        shoe = chain(shuffled(rules, source), shuffled(rules, source))
        running = system.first_count(rules)
        dealt = 0
        while dealt + _RUN_LENGTH[0] < rules.shoe_size * 3 // 4:
            start = running
            shown: list[CountingQuestion] = []
            cards: list[Card] = []
            length = min(source.randint(*_RUN_LENGTH), rules.shoe_size * 7 // 8 - dealt)
            while len(cards) < length:
                hands, dealer = _next_flash(setup, shoe)
                new = [*chain(*hands), *dealer]
                cards += new
                seconds = 60 * len(new) / setup.flashes.cards_a_minute
                prompt = f"Card {len(cards)}."
                shown.append(CountingQuestion(prompt, hands=hands, dealer=dealer, seconds=seconds))
            running += system.tags_of(cards)
            ranks = " ".join(card.rank for card in cards)
            why = f"From {signed(start)}, these make {signed(running)}: {ranks}."
            new_shoe = "" if dealt else "A new shoe. "
            yield (
                CountingQuestion(f"{new_shoe}Count on from {signed(start)}."),
                *shown,
                CountingQuestion("What is the running count?", running, why),
            )
            dealt += len(cards)


def _next_flash(
    setup: CountingSetup, shoe: Iterator[Card]
) -> tuple[tuple[tuple[Card, ...], ...], tuple[Card, ...]]:
    """Deal the next cards to flash, and return the players' hands and the dealer's."""
    if setup.flashes.group != WHOLE_ROUNDS:
        return (tuple(islice(shoe, setup.flashes.group)),), ()
    rules, bet = with_an_exact_bet(setup.index_chart.rules)
    round_ = Round(rules, bet, shoe, quiet=True, spots=2 // rules.hands)
    play_out(round_, advisor_for(setup.index_chart.rules).best_move)
    return tuple(each.hand.cards for each in round_.hands), round_.dealer.cards


def _bet_problems(setup: CountingSetup) -> Iterator[Problem]:
    ramp = setup.index_chart.ramp
    name = setup.index_chart.analysis.system.count_name
    while True:
        count = setup.source.randint(ramp.steps[0][0] - 1, ramp.steps[-1][0] + 1)
        bet = ramp.bet_at(count).in_cents(setup.unit)
        spots = " on two spots" if ramp.spots(count) > 1 else ""
        said = f"you bet {chips(bet)}{spots}" if bet else "you sit out: 0"
        prompt = f"The {name} is {signed(count)}. Your bet on a hand?"
        yield (CountingQuestion(prompt, bet // CHIP, f"At {signed(count)} {said}."),)


def _as_problems(questions: _Questions) -> Callable[[CountingSetup], Iterator[Problem]]:
    """Turn a source of questions into a source of one-question problems."""
    return lambda setup: zip(questions(setup.index_chart, setup.source))


FLASHED = "flashes"
_DRILLS = {
    FLASHED: CountingDrill(
        "Keep the count", "Cards are flashed at the speed you set.", _flash_problems
    ),
    "discards": CountingDrill(
        "Judge the discards",
        "How many decks are left?",
        _as_problems(decks_left_questions),
        divides=True,
    ),
    "true count": CountingDrill(
        "The true count",
        "From the running count and the tray.",
        _as_problems(true_count_questions),
        divides=True,
    ),
    "bets": CountingDrill("Your bets", "What your ramp bets at each count.", _bet_problems),
    "indices": CountingDrill(
        "The index plays", "Hands close to an index.", _as_problems(index_play_questions)
    ),
}


def drills_for(system: CountingSystem) -> dict[str, CountingDrill]:
    return {name: each for name, each in _DRILLS.items() if system.is_balanced or not each.divides}
