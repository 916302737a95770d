"""The moments of a round that are worth stopping for, and the ribbon that shows one."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from random import Random
from typing import NamedTuple, assert_never

from tui_blackjack.config.boost_words import effect_of, label_of
from tui_blackjack.engine import chips
from tui_blackjack.engine.events import CardsSwitched, Event, UpCardDealt
from tui_blackjack.engine.settlement import Fired, Result
from tui_blackjack.engine.view import View
from tui_blackjack.ui.felt.art.pixels import Drawing, Pixels, enlarged, written
from tui_blackjack.ui.felt.canvas import Canvas

_BIG_SIDE_WIN = 5  # to one
_BIG_WINS = {60: "COLOSSAL", 30: "HUGE WIN", 12: "BIG WIN"}  # from so many bets
_STAR = (".#.", "###", ".#.")
_COIN = ("##", "##")
_Placed = tuple[float, float, Drawing]  # from where the words would stand at rest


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
        return Moment("22 PUSH", "The dealer's 22 is no bust, but a push", "sky", Flourish.SHOVE)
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


def ribbon_rows(scale: int, pixels: bool) -> int:
    return 3 * scale + 2 if pixels else 3


def draw_ribbon(
    canvas: Canvas, bottom: int, moment: Moment, progress: float, pixels: bool, scale: int = 0
) -> None:
    """It ends at `bottom`, and so hides the foot of the dealer's cards and none of the ranks."""
    ink = f"ink.{moment.ink}"
    if not pixels:
        stars = "*" * round(1 + 4 * progress)
        lines = ["", f"{stars}  {' '.join(moment.words)}  {stars}", moment.caption]
        for row, line in enumerate(lines, bottom - len(lines)):
            canvas.put(0, row, (line.center(canvas.width), f"ribbon.{moment.ink}"))
        return
    scale = scale or (2 if canvas.height >= 30 and canvas.width >= 80 else 1)
    rows = ribbon_rows(scale, pixels) - 1
    ribbon = Pixels(canvas.width, rows, "ink.night")
    words = written(moment.words)
    left = (canvas.width // scale - len(words[0])) / 2
    for x, y, drawing in _figures(moment, words, progress, left):
        large = enlarged(drawing, scale)
        ribbon.draw(round((left + x) * scale), round(y * scale) + scale + 1, large, {"#": ink})
    top = max(bottom - rows - 1, 0)
    canvas.stamp(0, top, ribbon.sprite())
    canvas.put(0, top + rows, (moment.caption.center(canvas.width), f"ribbon.{moment.ink}"))


def _figures(moment: Moment, words: Drawing, progress: float, margin: float) -> Iterator[_Placed]:
    width, to_come = len(words[0]), max(1 - 3 * progress, 0) ** 2
    match moment.flourish:
        case Flourish.STILL:
            yield 0, 0, words
        case Flourish.SPARKLE:
            yield 0, 0, words
            yield from _stars(width, margin, progress)
        case Flourish.CROSS:  # the two halves of the word trade places
            half = (width // 8 + 1) * 4  # between two letters
            yield to_come * (width - half), -2 * to_come, [row[:half] for row in words]
            yield (1 - to_come) * half, 2 * to_come, [row[half:] for row in words]
            yield from () if to_come else _stars(width, margin, progress)
        case Flourish.TWIN:
            for side in (-1, 1):
                yield side * (1 - to_come) * (width / 2 + 2), 0, words
        case Flourish.COLLAPSE:
            for letter in range(0, width, 4):
                late = max(progress - 0.5 - letter / 80, 0)
                yield letter, 60 * late**2, [row[letter : letter + 3] for row in words]
        case Flourish.SHOVE:  # the 22 runs into the other word, and pushes it along
            pushed = 6 * min(max(3 * progress - 1, 0), 1) - 6
            yield pushed - to_come * margin, 0, [row[:7] for row in words]
            yield pushed + 7, 0, [row[7:] for row in words]
        case Flourish.RAIN:
            yield 0, 0, words
            for x, height in _beside(width, margin, seed=0):
                yield x, (height + 3 * progress) % 1 * 10 - 4, _COIN
        case _:
            assert_never(moment.flourish)


def _stars(width: int, margin: float, progress: float) -> Iterator[_Placed]:
    for x, height in _beside(width, margin, seed=int(progress * 5)):
        yield x, 5 * height - 2, _STAR if height > 0.4 else ("#",)


def _beside(width: int, margin: float, seed: int) -> Iterator[tuple[float, float]]:
    """Places on both sides of the words, each with a number from 0 to 1."""
    random = Random(seed).random
    for away in range(4, int(margin), 5):
        yield from ((-away - 2, random()), (width + away - 1, random()))
