"""Every claim in every reason for the switch, checked against the solver."""

import re
from collections import Counter
from functools import cache
from itertools import product
from math import prod
from textwrap import wrap

import pytest

from tests.helpers import TABLES, deal
from tui_blackjack.coach.judging.phrases import hand_label
from tui_blackjack.coach.judging.switch_reasons import switch_reason
from tui_blackjack.engine import UP_CARDS, VALUES, Move, Phase, Position
from tui_blackjack.engine.cards import card_of_value, value_name
from tui_blackjack.engine.hands import hand_of, total_of
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.engine.view import play_position
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.odds import odds_of

HAND = r"(blackjack|soft \d+|(?:A|\d),(?:A|\d)|\d+)"
A = "(?:an? )?"
STRONG, POOR = 0.2, -0.15  # as docs/mathematics.md defines the words


class Facts:
    """What the solver says of one deal. A hand is looked up by its label, in the pair meant."""

    def __init__(self, advisor, position):
        self.advisor, self.position, self.up = advisor, position, position.up
        best, other = advisor.hint(position)
        self.move, self.margin = best.move, best.value - other.value
        self.better, self.worse = (sorted(r.hands, key=lambda h: -h[1]) for r in (best, other))

    def labels(self, pair):
        return [hand_label(hand) for hand, _ in pair]

    def value(self, pair, label):
        return dict(zip(self.labels(pair), (value for _, value in pair), strict=True))[label]

    def hand(self, pair, label):
        return pair[self.labels(pair).index(label)][0]

    def blackjacks(self, pair):
        return sum(hand.blackjack for hand, _ in pair)

    def best_play(self, hand):
        if hand.total == 21:
            return Move.STAND
        return self.advisor.best_move(play_position(self.advisor.rules, hand, self.up))

    def is_poor(self, hand, value):
        return value <= POOR and hand.total >= 12 and not hand.soft

    def usually_loses(self, pair, label):
        hand = self.hand(pair, label)
        return chance_of_losing(self.advisor, hand.values, self.up.value) > 0.5

    def is_as_described(self, pair, words):
        """Such as "a strong 19"."""
        kinds = {
            "a blackjack": lambda hand, value: hand.blackjack,
            f"a strong {HAND}": lambda hand, value: value >= STRONG,
            f"a (?:poor|weak) {HAND}": self.is_poor,
            f"{A}{HAND} to double": lambda hand, value: self.best_play(hand) is Move.DOUBLE,
            f"{HAND} to split": lambda hand, value: self.best_play(hand) is Move.SPLIT,
            f"{A}{HAND} that cannot bust": lambda hand, value: cannot_bust(hand),
            f"{A}{HAND}": lambda hand, value: True,
        }
        found, holds = next((f, h) for p, h in kinds.items() if (f := re.fullmatch(p, words)))
        label = found[1] if found.groups() else "blackjack"
        return holds(self.hand(pair, label), self.value(pair, label))

    def is_the_better_pair(self, words):
        if safe := re.fullmatch(f"{HAND} and {HAND}, which cannot bust", words):
            is_safe = all(cannot_bust(hand) for hand, _ in self.better)
            return is_safe and list(safe.groups()) == self.labels(self.better)
        words = re.sub(
            "(.*), twice", r"\1 and \1", words.replace("two blackjacks", "a blackjack, twice")
        )
        parts = re.split(",? and ", words)
        named = [re.search(HAND, part)[1] for part in parts]
        are_true = all(self.is_as_described(self.better, part) for part in parts)
        return are_true and named == self.labels(self.better)

    def up_cards_that_differ(self):
        moves = {
            up: self.advisor.best_move(self.position._replace(up=card_of_value(up)))
            for up in UP_CARDS
        }
        return [value_name(up) for up in UP_CARDS if moves[up] is not self.move]


def cannot_bust(hand):
    return all(total_of((*hand.values, value))[0] <= 21 for value in VALUES)


@cache
def chance_of_losing(advisor, values, up):
    """With the solver's choice of hit or stand."""
    hand, rules = hand_of(*map(card_of_value, values)), advisor.rules
    if hand.total > 21:
        return 1.0
    position = play_position(rules, hand, card_of_value(up))
    moves = advisor.move_values(position) if hand.total < 17 else {}
    if moves and moves[Move.HIT] > moves[Move.STAND]:
        shoe = cards_by_value(rules, [*values, up])
        lost = (
            n * chance_of_losing(advisor, tuple(sorted((*values, v))), up) for v, n in shoe.items()
        )
        return sum(lost) / sum(shoe.values())
    odds = odds_of(rules, position)
    return odds.dealer_blackjack + odds.dealer_between(hand.total + 1, 21)


def listed_up_cards(words):
    names, found = [value_name(up) for up in UP_CARDS], []
    for part in re.split(", | or ", words):
        first, _, last = part.partition(" to ")
        found += names[names.index(first) : names.index(last or first) + 1]
    return found


def both_lose(f, pair, *labels):
    return list(labels) == f.labels(pair) and all(f.usually_loses(pair, each) for each in labels)


def has_the_fate(f, label, fate):
    if fate == "usually loses":
        return f.usually_loses(f.worse, label)
    return f.value(f.worse, label) < 0


def is_all_playable(f):
    return not any(f.is_poor(*each) for each in f.better)


def is_poor_either_way(f):
    return f.is_poor(*f.better[1]) and f.is_poor(*f.worse[1])


def gives_up_nothing(f):
    return all(ours[1] >= theirs[1] for ours, theirs in zip(f.better, f.worse, strict=True))


def are_the_worse_pair(f, first, second):
    return [first, second or first] == f.labels(f.worse)


FATE = "(usually loses|loses more than it wins)"
BY_VALUE = f"Against an? (?:ace|\\d+), {HAND} and {HAND} are worth more than {HAND} and {HAND}"
ONLY_COMPARES = BY_VALUE, f"Both hands usually lose either way, but {HAND} and {HAND} lose less"
# Each sentence that may be said, and what must then be true.
CLAIMS = {
    "Switching would make the same two hands": lambda f: (
        sorted(h.values for h, _ in f.better) == sorted(h.values for h, _ in f.worse)
        and not f.margin
    ),
    "Switching gains nothing": lambda f: f.margin == 0,
    "A close call": lambda f: f.margin < 0.03,
    "Switching makes (.*)": lambda f, w: f.move is Move.SWITCH and f.is_the_better_pair(w),
    "You have (.*)": lambda f, w: f.move is Move.KEEP and f.is_the_better_pair(w),
    f"Switching would give up a blackjack for {HAND} and {HAND}": lambda f, *hands: (
        are_the_worse_pair(f, *hands) and f.blackjacks(f.worse) < f.blackjacks(f.better)
    ),
    "That is worth giving up (.*)": lambda f, w: f.is_as_described(f.worse, w),
    "That beats a blackjack and (.*), as a blackjack pays only 1:1": lambda f, w: (
        f.blackjacks(f.worse) > f.blackjacks(f.better) and f.is_as_described(f.worse, w)
    ),
    f"{HAND} and {HAND} both usually lose": lambda f, *hands: (
        f.move is Move.SWITCH and both_lose(f, f.worse, *hands)
    ),
    f"Switching would make {HAND} and {HAND}, which both usually lose": lambda f, *hands: (
        f.move is Move.KEEP and both_lose(f, f.worse, *hands)
    ),
    ONLY_COMPARES[1]: lambda f, *hands: (
        both_lose(f, f.better, *hands) and both_lose(f, f.worse, *f.labels(f.worse))
    ),
    f"Two playable hands beat (.*) and {A}{HAND} that {FATE}": lambda f, w, hand, fate: (
        is_all_playable(f) and f.is_as_described(f.worse, w) and has_the_fate(f, hand, fate)
    ),
    f"That gets rid of the {HAND}, which {FATE}": lambda f, hand, fate: (
        is_all_playable(f) and has_the_fate(f, hand, fate)
    ),
    f"Switching would leave {A}{HAND}, which {FATE}": lambda f, hand, fate: (
        f.move is Move.KEEP and has_the_fate(f, hand, fate)
    ),
    f"One hand is poor either way, so play for the other: {HAND} beats {HAND}": lambda f, a, b: (
        is_poor_either_way(f) and f.value(f.better, a) > f.value(f.worse, b)
    ),
    f"One hand is poor either way, and {HAND} loses less than {HAND}": lambda f, a, b: (
        is_poor_either_way(f) and 0 > f.value(f.better, a) > f.value(f.worse, b)
    ),
    f"One strong hand beats two middling ones, {HAND} and {HAND}": lambda f, *hands: (
        are_the_worse_pair(f, *hands)
        and f.better[0][1] >= STRONG
        and all(f.better[1][1] < value < STRONG for _, value in f.worse)
    ),
    f"Neither {HAND}(?: nor {HAND})? is strong against an? (?:ace|\\d+)": lambda f, *hands: (
        are_the_worse_pair(f, *hands) and f.worse[0][1] < STRONG
    ),
    f"Neither {HAND}(?: nor {HAND})? is worth a second bet": lambda f, *hands: (
        are_the_worse_pair(f, *hands)
        and all(f.best_play(hand) in (Move.HIT, Move.STAND) for hand, _ in f.worse)
    ),
    "Neither hand gets worse|Switching would improve neither": gives_up_nothing,
    BY_VALUE: lambda f, *hands: list(hands) == f.labels(f.better + f.worse) and f.margin > 0,
    "Against a dealer (.*) you would (keep|switch)": lambda f, ups, move: (
        move != f.move and listed_up_cards(ups) == f.up_cards_that_differ()
    ),
}


@cache
def claim_in(sentence):
    found = ((re.fullmatch(pattern, sentence), pattern) for pattern in CLAIMS)
    return next((pattern, match.groups()) for match, pattern in found if match)


def every_deal(rules):
    """Each with its chance. A deal also stands for those whose hands or cards only change sides."""
    shoe, chances = cards_by_value(rules, []), Counter()
    for a, b, c, d, up in product(VALUES, repeat=5):
        dealt = a, b, c, d, up
        ways = prod(shoe[value] - dealt[:at].count(value) for at, value in enumerate(dealt))
        chances[min((a, b, c, d), (c, d, a, b), (b, a, d, c), (d, c, b, a)), up] += ways
    total = chances.total()
    for (values, up), ways in chances.items():
        a, b, c, d = map(card_of_value, values)
        hands, moves = (hand_of(a, b), hand_of(c, d)), (Move.KEEP, Move.SWITCH)
        yield Position(Phase.SWITCH, hands, card_of_value(up), moves, 1, 2), ways / total


@pytest.mark.slow
@pytest.mark.parametrize("table", ["switch", "switch-vegas"])
def test_every_claim_is_true_and_few_reasons_only_compare_values(table):
    advisor, said = advisor_for(TABLES[table].rules), Counter()
    for position, chance in every_deal(advisor.rules):
        reason, facts = switch_reason(advisor, position), Facts(advisor, position)
        assert len(wrap(reason, 22)) <= 11, reason  # under the values, in the panel at 80x24
        for sentence in reason.removesuffix(".").split(". "):
            pattern, words = claim_in(sentence)
            assert CLAIMS[pattern](facts, *words), (position, reason)
            said[pattern] += chance
        if facts.margin and "you would" not in reason:
            assert not facts.up_cards_that_differ(), (position, reason)
    assert sum(said[each] for each in ONLY_COMPARES) <= 0.1


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        (
            "9 4 6 3 T",
            "12 and 14 both usually lose. Switching makes a strong 19, and a 7 that cannot bust.",
        ),
        (
            "A T T 5 T",
            "Switching makes a blackjack and a poor 15. That is worth giving up a strong 20. "
            "Against a dealer 7 to 9 you would keep.",
        ),
        (
            "3 5 3 6 2",
            "Switching makes an 11 to double, and a 5 that cannot bust. "
            "One strong hand beats two middling ones, 9 and 7.",
        ),
    ],
)
def test_a_reason_says_what_is_gained_and_what_is_given_up(cards, reason):
    round_ = deal("switch", cards)
    assert switch_reason(advisor_for(round_.rules), round_.position()) == reason


def test_no_double_is_promised_to_a_player_who_cannot_afford_it():
    round_ = deal("switch", "5 T 6 T 6", bankroll=20)
    assert "double" not in switch_reason(advisor_for(round_.rules), round_.position())
