"""Hands, results and positions in words."""

from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from typing import assert_never

from tui_blackjack.coach.judging.phrases import total_label
from tui_blackjack.config.boost_words import boost_effect_text, boost_label
from tui_blackjack.engine import (
    Cents,
    Hand,
    Move,
    Phase,
    Position,
    chips,
    sentence,
    signed_chips,
    value_name,
)
from tui_blackjack.engine.cards import format_cards
from tui_blackjack.engine.hands import Stake
from tui_blackjack.engine.playing import are_alike
from tui_blackjack.engine.settlement import HandResult
from tui_blackjack.engine.view import HandInPlay, RoundView
from tui_blackjack.strategy.neighbours import BY_THE_CHART, PLAYING_STYLES

RESULT_WIDTH = 17  # of the longest result in words


def in_display_order(moves: Iterable[Move]) -> list[Move]:
    """Sort moves as every button, key and prompt lists them, with keep before switch."""
    return sorted(moves, key=lambda move: move is not Move.KEEP)


def switch_question(dealt: tuple[Hand, ...], if_switched: tuple[Hand, ...]) -> str:
    if are_alike(dealt, if_switched):
        return "Keep or switch: it makes no difference here."
    return "Switch the second cards, or keep them?"


def total_text(hand: Hand) -> str:
    return f"bust {hand.total}" if hand.total > 21 else total_label(hand)


def short_total(hand: Hand) -> str:
    """Format a hand for a narrow column: 17, BJ, or the dealer's one card."""
    if len(hand.cards) == 1:
        return value_name(hand.cards[0].value)
    return "BJ" if hand.blackjack else str(hand.total)


def dealer_text(dealer: Hand) -> str:
    """Describe the dealer's up card or total.

    It never says "bust": whether 22 is a bust depends on the table, and each hand's result says.
    """
    if len(dealer.cards) == 1:
        return f"shows {value_name(dealer.cards[0].value)}"
    return str(dealer.total) if dealer.total > 21 else total_text(dealer)


def dealer_result_text(view: RoundView) -> str:
    """Return "bust" or "a push" for a dealer over 21 in a finished round, or else ""."""
    if not view.outcome or view.dealer.total <= 21:
        return ""
    return "a push" if any(each.result is HandResult.DEALER_22 for each in view.hands) else "bust"


NEIGHBOUR_NAMES = "Ann", "Ben", "Cal", "Dee", "Eli"  # in the order of their seats


def neighbour_name(number: int) -> str:
    """Label another player by their name and style of play."""
    manner = PLAYING_STYLES[number]
    return f"{NEIGHBOUR_NAMES[number]}, {'by the chart' if manner == BY_THE_CHART else manner}"


def hand_text(hand: Hand) -> str:
    return f"{format_cards(hand.cards)} ({total_text(hand)})"


def move_name(move: Move, free: Collection[Move]) -> str:
    return f"free {move}" if move in free else str(move)


def stake_text(stake: Stake) -> str:
    """Format a stake, showing the player's chips apart from the house's free bet."""
    own = chips(stake.own)
    if not stake.house:
        return own
    free = f"{chips(stake.house)} free"
    return f"{own} + {free}" if stake.own else free


def result_text(settled: HandInPlay, dealer: Hand) -> str:
    """Say how a hand ended, adding the odds if a win pays other than the words suggest."""
    if settled.bonus and not settled.fired:
        return str(settled.bonus)
    words = _outcome_text(settled, dealer)
    stake = settled.stake.total
    is_usual = settled.net == stake or (settled.hand.blackjack and not settled.fired)
    if settled.net <= 0 or is_usual:
        return words
    odds = Fraction(settled.net - stake + settled.bet, settled.bet)  # a double wins even money
    pays = f"{odds.numerator:,}:{odds.denominator}"
    return f"{words}, {pays}" if len(words + pays) + 2 <= RESULT_WIDTH else f"pays {pays}"


def _outcome_text(settled: HandInPlay, dealer: Hand) -> str:
    match result := settled.result:
        case None:
            return ""
        case HandResult.BUST:
            return "you bust"
        case HandResult.DEALER_BLACKJACK:
            return "dealer blackjack"
        case HandResult.DEALER_22:
            return "22 is a push"
        case HandResult.BLACKJACK:
            return "blackjack wins"
        case HandResult.DEALER_BUST:
            return "dealer busts"
        case HandResult.HIGHER:
            return f"beats {dealer.total}"
        case HandResult.TIE:
            return "tie loses" if settled.net else "a push"
        case HandResult.LOWER:
            return f"loses to {dealer.total}"
        case HandResult.SURRENDER:
            return "surrendered"
        case HandResult.RESCUE:
            return "rescued"
        case HandResult.TWENTY_ONE:
            return "21 always wins"
        case HandResult.CHARLIE:
            return f"{len(settled.hand.cards)} cards win"
        case _:
            assert_never(result)


def net_text(net: Cents) -> str:
    if not net:
        return "You break even."
    return f"You {'win' if net > 0 else 'lose'} {chips(abs(net))}."


def boosts_text(settled: HandInPlay) -> str:
    """Trace a win through its boosts: "10, Long Way +2 makes 30, Bullseye ×3 makes 90"."""
    steps = [chips(settled.fired[0].before)]
    for boost, _, after in settled.fired:
        steps.append(f"{boost_label(boost)} {boost_effect_text(boost)} makes {chips(after)}")
    if settled.hand.past.doubled:
        steps.append(f"the double makes {chips(settled.net)}")
    return ", ".join(steps)


def extra_payout_lines(view: RoundView) -> Iterator[str]:
    """Yield a line for each extra payout: boosts, insurance and the side bet."""
    outcome = view.outcome
    for number, each in enumerate(view.hands, 1):
        if each.fired:
            label = f"Hand {number}" if len(view.hands) > 1 else "Boosted"
            yield f"{label}: {boosts_text(each)}."
    if view.insurance and view.phase is not Phase.INSURANCE:
        amount = signed_chips(outcome.insurance_net) if outcome else chips(view.insurance)
        yield f"Insurance {amount}."
    if view.side_bet and view.side_result:
        net = f", {signed_chips(outcome.side_net)}" if outcome else ""
        yield f"{view.side_bet.title}: {view.side_result.name}{net}."


def drill_question(position: Position, traded: tuple[Hand, ...]) -> str:
    """Ask for the move in a position outside any round. `traded` is the switched hands."""
    if position.phase is Phase.INSURANCE:
        return "Take insurance?"
    if position.phase is Phase.SWITCH:
        return switch_question(position.hands, traded)
    past = position.hands[0].past
    origin = "a free hand" if past.is_free else "after a split"
    done = [words for words, is_so in ((origin, past.split), ("doubled", past.doubled)) if is_so]
    return sentence(f"{', '.join(done)}: your move?" if done else "your move?")


def question_text(view: RoundView, hides_totals: bool = False) -> str:
    """Say what the table is waiting for, or how the round ended."""
    if view.outcome:
        return net_text(view.outcome.net) if view.hands else "You sit this round out."
    if view.phase is Phase.INSURANCE and view.even_money:
        bets = sum(each.stake.total for each in view.hands)
        return f"Even money? Insure, and win {chips(bets)} either way."
    if view.phase is Phase.INSURANCE:
        return f"Insurance for {chips(view.insurance)}?"
    if view.phase is Phase.SWITCH:
        traded = () if hides_totals else view.if_switched
        return switch_question(tuple(each.hand for each in view.hands), traded)
    active = view.active or 0
    which = f"Hand {active + 1} of {len(view.hands)}" if len(view.hands) > 1 else ""
    if hides_totals:
        return f"{which}: your move." if which else "Your move."
    whose = f"{which} has" if which else "You have"
    hand = view.hands[active].hand
    return f"{whose} {total_text(hand)}{', doubled' if hand.past.doubled else ''}."


def position_text(position: Position) -> str:
    """Describe a decision, such as "8,8 against 10 after a split"."""
    hands = " and ".join(",".join(value_name(c.value) for c in h.cards) for h in position.hands)
    past = position.hands[0].past
    text = f"{hands} against {value_name(position.up.value)}"
    if past.is_free:
        text += " on a free hand"
    elif past.split:
        text += " after a split"
    if past.doubled:
        text += ", doubled"
    return text


def round_text(view: RoundView) -> str:
    """Describe a finished round on one line."""
    hands = "; ".join(f"{hand_text(each.hand)} {signed_chips(each.net)}" for each in view.hands)
    dealer = f"dealer {format_cards(view.dealer.cards)} ({total_label(view.dealer)})"
    return " ".join([f"{hands}; {dealer}.", *extra_payout_lines(view)])
