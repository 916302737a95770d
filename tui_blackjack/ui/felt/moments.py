"""The moments of a round that are worth stopping for."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from tui_blackjack.config.boost_words import effect_of, label_of
from tui_blackjack.engine.events import CardsSwitched, Event, UpCardDealt
from tui_blackjack.engine.money import chips
from tui_blackjack.engine.settlement import Fired, Result
from tui_blackjack.engine.view import View

_BIG_SIDE_WIN = 5  # to one
_BIG_WINS = {60: "COLOSSAL", 30: "HUGE WIN", 12: "BIG WIN"}  # from so many bets


class Flourish(Enum):
    """How the words move."""

    SPARKLE = auto()
    CROSS = auto()
    TWIN = auto()
    COLLAPSE = auto()
    SHOVE = auto()
    RAIN = auto()
    STILL = auto()


class Moment(NamedTuple):
    words: str
    caption: str
    ink: str
    flourish: Flourish


SHUFFLE = Moment("SHUFFLE", "The cut card is out: a new shoe", "sky", Flourish.CROSS)


def hand_moment(view: View, events: Sequence[Event]) -> Moment | None:
    """For the cards that the player has just been dealt, or has switched."""
    blackjacks = sum(each.hand.blackjack for each in view.hands)
    if any(isinstance(event, UpCardDealt) for event in events):
        if view.side_bet and view.side_result and view.side_result.pays >= _BIG_SIDE_WIN:
            caption = f"{view.side_bet.title}: {view.side_result.name}"
            return Moment(f"{view.side_result.pays} TO 1", caption, "violet", Flourish.RAIN)
        if blackjacks:
            caption = "Two of them!" if blackjacks > 1 else "Twenty-one in two cards!"
            return Moment("BLACKJACK", caption, "gold", Flourish.SPARKLE)
    if any(isinstance(event, CardsSwitched) and event.blackjacks_made for event in events):
        return Moment("BLACKJACK", "Switched into it!", "gold", Flourish.CROSS)
    return None


def result_moment(view: View) -> Moment | None:
    """The best of them, if a round has ended in several."""
    results = {each.result for each in view.hands}
    for each in sorted(view.hands, key=lambda each: -each.net):
        won = f"you win {chips(each.net)}"
        if each.bonus:
            return Moment("BONUS", f"{each.bonus}: {won}", "gold", Flourish.RAIN)
        if each.result is Result.CHARLIE:
            caption = f"{len(each.hand.cards)} cards and no bust: {won}"
            return Moment("CHARLIE", caption, "violet", Flourish.SPARKLE)
    if any(each.hand.past.doubled and each.net > 0 for each in view.hands):
        return Moment("DOUBLE", "The double wins!", "green", Flourish.TWIN)
    if Result.DEALER_22 in results:
        return Moment("22 PUSH", "The dealer's 22 is no bust, but a tie", "sky", Flourish.SHOVE)
    if Result.DEALER_BUST in results:
        caption = f"The dealer busts with {view.dealer.total}"
        return Moment("BUST", caption, "flame", Flourish.COLLAPSE)
    return None


def boost_moment(fired: Fired) -> Moment:
    caption = f"{chips(fired.before)}, and {label_of(fired.boost)} {effect_of(fired.boost)}"
    if fired.boost.times > 1:
        return Moment(chips(fired.after), caption, "gold", Flourish.SPARKLE)
    return Moment(chips(fired.after), caption, "green", Flourish.STILL)


def big_win(view: View) -> Moment | None:
    """For a round that boosts have paid many times over."""
    net, is_boosted = sum(each.net for each in view.hands), any(each.fired for each in view.hands)
    names = (name for bets, name in _BIG_WINS.items() if net >= bets * view.hands[0].bet)
    name = next(names, None) if is_boosted else None
    return Moment(name, f"You win {chips(net)}", "violet", Flourish.RAIN) if name else None
