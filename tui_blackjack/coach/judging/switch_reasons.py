"""Why to switch or to keep: what the better pair of hands gains, and what it gives up.

Each hand is first rated by its value and its best move. The first lesson that fits the four
ratings is the one that is taught.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from tui_blackjack.coach.judging.phrases import a_card, a_or_an, format_up_cards, hand_label
from tui_blackjack.engine import UP_CARDS, Hand, Move, Position
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.playing import are_alike
from tui_blackjack.engine.view import play_position
from tui_blackjack.strategy.advisor import Advisor, HintRow
from tui_blackjack.strategy.odds import unseen_cards

# In bets.
STRONG = 0.2  # the least value of a strong hand
POOR = -0.15  # the most of a poor one
CLOSE_CALL = 0.03  # between the two pairs


class HandRating(Enum):
    """What a player would say of a starting hand, against one up card."""

    BLACKJACK = auto()
    DOUBLE = auto()
    SPLIT = auto()
    STRONG = auto()
    STIFF = auto()  # a hard 12 to 16 that is poor
    WEAK = auto()  # a hard 17 or more that is poor
    SAFE = auto()  # no card can bust it
    FAIR = auto()


class RatedHand(NamedTuple):
    """A starting hand with its value in bets, and its rating."""

    hand: Hand
    value: float
    rating: HandRating

    def __str__(self) -> str:
        return hand_label(self.hand)

    @property
    def described(self) -> str:
        """The hand with its rating, such as "a strong 19" or "an 11 to double"."""
        return {
            HandRating.BLACKJACK: "a blackjack",
            HandRating.DOUBLE: f"{a_or_an(str(self))} to double",
            HandRating.SPLIT: f"{self} to split",
            HandRating.STRONG: f"a strong {self}",
            HandRating.STIFF: f"a poor {self}",
            HandRating.WEAK: f"a weak {self}",
            HandRating.SAFE: f"{a_or_an(str(self))} that cannot bust",
            HandRating.FAIR: a_or_an(str(self)),
        }[self.rating]

    @property
    def is_strong(self) -> bool:
        return self.value >= STRONG

    @property
    def is_stiff(self) -> bool:
        return self.rating is HandRating.STIFF

    @property
    def is_playable(self) -> bool:
        """Whether the hand cannot bust, or is not poor."""
        return self.hand.total <= 11 or self.hand.soft or self.value > POOR


class SwitchComparison(NamedTuple):
    """The better pair of hands and the worse one, each with its best hand first."""

    move: Move  # that gives the better pair
    up: int
    better: tuple[RatedHand, RatedHand]
    worse: tuple[RatedHand, RatedHand]

    @property
    def gain(self) -> str:
        """The sentence that says what the better pair is."""
        first, second = self.better
        if first.rating is second.rating is HandRating.SAFE:
            hands = f"{first} and {second}, which cannot bust"
        elif first.described == second.described:
            hands = "two blackjacks" if first.hand.blackjack else f"{first.described}, twice"
        elif HandRating.SAFE in (first.rating, second.rating):
            hands = f"{first.described}, and {second.described}"
        else:
            hands = f"{first.described} and {second.described}"
        return f"{'Switching makes' if self.move is Move.SWITCH else 'You have'} {hands}."

    @property
    def worse_hands(self) -> str:
        return " and ".join(map(str, self.worse))

    @property
    def neither(self) -> str:
        """The start of a sentence on the worse pair, such as "Neither 9 nor 8 is"."""
        first, second = map(str, self.worse)
        return f"Neither {first} is" if first == second else f"Neither {first} nor {second} is"

    @property
    def blackjacks_gained(self) -> int:
        gained = sum(each.hand.blackjack for each in self.better)
        return gained - sum(each.hand.blackjack for each in self.worse)


def switch_reason(advisor: Advisor, position: Position, rows: Sequence[HintRow] = ()) -> str:
    """Return why it is best to switch, or to keep.

    `rows` are the two moves' values, if they are not the advisor's own.
    """
    best, other = rows or advisor.hint(position)
    if best.value == other.value:
        is_same = are_alike(*advisor.switch_options(position).values())
        return "Switching would make the same two hands." if is_same else "Switching gains nothing."
    pairs = (_rate_pair(advisor, position, row) for row in (best, other))
    comparison = SwitchComparison(best.move, position.up.value, *pairs)
    # Boosts pay hands that the usual words would misdescribe.
    lesson = (
        "" if advisor.rules.boosts else _pick_lesson(comparison, str(advisor.rules.blackjack_pays))
    )
    said = [lesson or _explain_by_value(comparison)]
    if best.value - other.value < CLOSE_CALL:
        said.insert(0, "A close call.")
    if not rows and (ups := _up_cards_that_differ(advisor, position, best.move)):
        cards = " or ".join(format_up_cards(ups).rsplit(", ", 1))
        said.append(f"Against a dealer {cards} you would {other.move}.")
    return " ".join(said)


def _pick_lesson(c: SwitchComparison, blackjack_pays: str) -> str:
    """Return the first lesson that fits, or "" if one pair is simply worth more."""
    (best, second), (rival, worst) = c.better, c.worse
    is_switch = c.move is Move.SWITCH
    if c.blackjacks_gained > 0 and not is_switch:
        return f"{c.gain} Switching would give up a blackjack for {c.worse_hands}."
    if c.blackjacks_gained == 2 or (c.blackjacks_gained > 0 and rival.is_strong):
        return f"{c.gain} That is worth giving up {rival.described}."
    if c.blackjacks_gained < 0:
        why = ", as a blackjack pays only 1:1" if blackjack_pays == "1:1" else ""
        return f"{c.gain} That beats a blackjack and {worst.described}{why}."
    if rival.is_stiff and worst.is_stiff:
        return _explain_two_stiffs(c)
    if best.is_playable and second.is_playable and not worst.is_playable:
        return _explain_avoiding_poor_hand(c)
    if not (second.is_playable or worst.is_playable):
        return _explain_poor_hand_either_way(c)
    if best.is_strong and not rival.is_strong:
        is_middling = worst.is_playable and max(rival.hand.total, worst.hand.total) < 19
        if is_middling and second.value < worst.value:
            return f"{c.gain} One strong hand beats two middling ones, {c.worse_hands}."
        return f"{c.gain} {c.neither} strong against {a_card(c.up)}."
    if _raises_the_bet(c.better) and not _raises_the_bet(c.worse):
        return f"{c.gain} {c.neither} worth a second bet."
    if best.value >= rival.value and second.value >= worst.value:
        nothing_lost = "Neither hand gets worse" if is_switch else "Switching would improve neither"
        return f"{c.gain} {nothing_lost}."
    return ""


def _explain_poor_hand_either_way(c: SwitchComparison) -> str:
    (best, second), (rival, worst) = c.better, c.worse
    if best.value > rival.value:
        return f"{c.gain} One hand is poor either way, so play for the other: {best} beats {rival}."
    return f"{c.gain} One hand is poor either way, and {second} loses less than {worst}."


def _explain_two_stiffs(c: SwitchComparison) -> str:
    if all(each.is_stiff for each in c.better):
        first, second = c.better
        return f"Both hands usually lose either way, but {first} and {second} lose less."
    if c.move is Move.SWITCH:
        return f"{c.worse_hands} both usually lose. {c.gain}"
    return f"{c.gain} Switching would make {c.worse_hands}, which both usually lose."


def _explain_avoiding_poor_hand(c: SwitchComparison) -> str:
    rival, worst = c.worse
    outcome = "usually loses" if worst.is_stiff else "loses more than it wins"
    poor = a_or_an(str(worst))
    if rival.is_strong and rival.value > c.better[0].value:
        return f"{c.gain} Two playable hands beat {rival.described} and {poor} that {outcome}."
    if c.move is Move.SWITCH:
        return f"{c.gain} That gets rid of the {worst}, which {outcome}."
    return f"{c.gain} Switching would leave {poor}, which {outcome}."


def _explain_by_value(c: SwitchComparison) -> str:
    better = " and ".join(map(str, c.better))
    return f"Against {a_card(c.up)}, {better} are worth more than {c.worse_hands}."


def _raises_the_bet(hands: Sequence[RatedHand]) -> bool:
    return any(each.rating in (HandRating.DOUBLE, HandRating.SPLIT) for each in hands)


def _up_cards_that_differ(advisor: Advisor, position: Position, best: Move) -> list[int]:
    left = unseen_cards(advisor.rules, position)
    others = (position._replace(up=card_of_value(up)) for up in UP_CARDS if left[up] > 0)
    return [each.up.value for each in others if advisor.best_move(each) is not best]


def _rate_pair(advisor: Advisor, position: Position, row: HintRow) -> tuple[RatedHand, RatedHand]:
    hands = (RatedHand(*each, _rate_hand(advisor, position, *each)) for each in row.hands)
    first, second = sorted(hands, key=lambda each: -each.value)
    return first, second


def _rate_hand(advisor: Advisor, position: Position, hand: Hand, value: float) -> HandRating:
    if hand.blackjack:
        return HandRating.BLACKJACK
    if hand.total < 21:
        values = advisor.move_values(play_position(advisor.rules, hand, position.up))
        # The values differ if the player has no chips for the move, or the shoe is another.
        for move, rating in ((Move.DOUBLE, HandRating.DOUBLE), (Move.SPLIT, HandRating.SPLIT)):
            if values.get(move) == value:
                return rating
    if hand.total >= 17 and value >= STRONG:
        return HandRating.STRONG
    if hand.total <= 11 or (hand.soft and hand.total <= 17):
        return HandRating.SAFE
    if value <= POOR and not hand.soft:
        return HandRating.STIFF if hand.total <= 16 else HandRating.WEAK
    return HandRating.FAIR
