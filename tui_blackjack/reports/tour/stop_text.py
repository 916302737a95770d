"""A stop of the Tour in words: where the player stands, the boss, hints and remarks."""

from collections.abc import Iterator, Mapping, Sequence

from tui_blackjack.coach.judging.phrases import join_with_and
from tui_blackjack.engine import Cents, Phase, chips, pluralise
from tui_blackjack.engine.settlement import FiredBoost, best_win, boosts_fired, net_of
from tui_blackjack.engine.tricks import Play, Trick
from tui_blackjack.play.tour.judging import JudgedMove, TourHint
from tui_blackjack.play.tour.state import Stage, TourState
from tui_blackjack.play.tour.steps import earnings
from tui_blackjack.reports.common.rounds import question_text
from tui_blackjack.reports.table.remarks import costliest_slip, remark
from tui_blackjack.reports.tour.choices import reward_text, tour_text, trick_name

WORKING = "Working it out…"
_LEAST_TRICK_GAIN = 0.25  # bets


def lesson_text(topic: str, keys: Mapping[str, str]) -> str:
    """Return a first-time tip on a topic, with the front end's key names filled in."""
    return str(tour_text("lessons").get(topic, "")).format(**keys)


def chance_text(chance: float) -> str:
    """Format a chance to the nearest 5%, but never as 0% or 100%."""
    if chance < 0.025 or chance >= 0.975:
        return "under 5%" if chance < 0.5 else "over 95%"
    return f"about {5 * round(20 * chance)}%"


def standing_text(toll: Cents, purse: Cents) -> str:
    """Say how far the purse is above or below the toll."""
    if purse == toll:
        return "Just enough"
    return f"{chips(toll - purse)} to go" if purse < toll else f"{chips(purse - toll)} to spare"


def potential_win(state: TourState) -> tuple[Cents, tuple[FiredBoost, ...]]:
    """Return the most that the hand in play could win as it is, and the boosts that would fire."""
    played = state.latest
    if not played or played.round_.phase is not Phase.PLAY:
        return 0, ()
    hand = played.round_.position().hands[0].facts
    rules, bet = played.record.rules, played.record.bet
    if not (result := best_win(rules, hand)):
        return 0, ()
    return net_of(rules, hand, result, bet), boosts_fired(rules, hand, result, bet)


def potential_win_text(state: TourState) -> str:
    won, fired = potential_win(state)
    if not won:
        return ""
    needs_bust = any(each.boost.dealer_bust for each in fired)
    return f"{'If they bust' if needs_bust else 'If it wins'}: {chips(won)}"


def prompt_text(state: TourState) -> str:
    """Say what the round is waiting for, including the choices that tricks add."""
    assert state.latest
    view = state.latest.round_.view()
    if view.active is None or not state.latest.default_play:
        return question_text(view)
    hand = view.hands[view.active].hand
    if view.in_sight:
        made = hand.plus(view.in_sight)
        effect = "bust you" if made.total > 21 else f"make {made.total}"
        return f"The next card would {effect}."
    return f"{'You bust with' if hand.total > 21 else 'You doubled to'} {hand.total}. Play a trick?"


def trick_warning(state: TourState) -> str:
    """Name the favours that Late Switch would stop from paying, while it can be played."""
    round_ = state.latest.round_ if state.latest else None
    if not round_ or Trick.SWAP not in round_.tricks:
        return ""
    if any(each.hand.past.switched for each in round_.hands):
        return ""
    lost = [boost.name for boost in round_.rules.boosts if boost.switched is False]
    if not lost:
        return ""
    return f"{trick_name(Trick.SWAP)} counts as a switch, so {join_with_and(lost)} would not pay."


def play_name(play: Play) -> str:
    return trick_name(play) if isinstance(play, Trick) else play.title()


def hint_text(hint: TourHint) -> str:
    sentences = []
    if len(hint.values) > 1:
        best = next(iter(hint.values))
        sentences.append(f"For most chips on average: {play_name(best)}.")
    sentences.append(hint.reason)
    trick = max(hint.gains, key=hint.gains.__getitem__, default=None)
    if trick and hint.gains[trick] >= _LEAST_TRICK_GAIN:
        sentences.append(f"{trick_name(trick)} would gain {hint.gains[trick]:.1f} bets.")
    return " ".join(filter(None, sentences)) or "No trick would gain much here."


def values_text(hint: TourHint, bet: Cents) -> str:
    values = (
        f"{play_name(play)} {value * bet / 100:+z,.2f}" for play, value in hint.values.items()
    )
    return f"In chips: {', '.join(values)}."


def remark_text(moves: Sequence[JudgedMove]) -> str:
    """Comment on a round's costliest mistake, or return "" if it had none."""
    decisions = [each.decision for each in moves]
    return remark(decisions) if costliest_slip(decisions) else ""


def tip_text(play: str) -> str:
    return f"New here: {play}." if play else ""


def boss_says(state: TourState, when: str) -> str:
    """Return one of the boss's lines in quotes, or "" if there is no boss.

    `when` is "reads", "greets", "wins" or "loses".
    """
    place, aim = state.config.stops[-1].roads[0], state.aim
    favour = aim.favour if aim and aim.favour else "you"
    return f'"{place.boss.says[when].format(favour=favour)}"' if place.boss else ""


def aim_text(state: TourState) -> str:
    """Describe the boss's twist and the favour that it aims at, or return "" until it chooses."""
    if not (aim := state.aim):
        return ""
    boss = state.config.stops[-1].roads[0].name
    is_silenced = aim.favour in aim.twist.silences
    if any(each.name == aim.favour for each in state.held.favours):
        twist = "It will do nothing there." if is_silenced else aim.twist.sentence
        return f"{boss} aims at {aim.favour}: {twist}"
    if is_silenced:
        return f"{boss} will find nothing to take: you gave up {aim.favour}."
    return f"{boss}'s twist: {aim.twist.sentence}"


def reward_summary(state: TourState) -> str:
    """List the rewards for paying the latest toll.

    Return "" at the last stop, after which there is nothing to spend them on.
    """
    if state.attempts[-1].number == len(state.config.stops) - 1:
        return ""
    coins = earnings(state)
    prize = reward_text(state.attempts[-1].place.reward)
    parts = [pluralise(coins["stop"], "coin")] if coins["stop"] else []
    if coins["spare"]:
        parts.append(f"{coins['spare']} more for spare rounds")
    if prize:
        parts.append(f"a prize of {prize}")
    return join_with_and(parts)


def shortfall_text(state: TourState) -> str:
    """Say why the player failed the latest stop."""
    attempt = state.attempts[-1]
    if attempt.is_paid or (attempt.is_broke and attempt.rounds_left):
        return f"Your chips ran out at {attempt.place.name}."
    if attempt.rounds_left:
        return f"The toll at {attempt.place.name} is out of reach."
    short = chips(attempt.stop.toll - attempt.purse)
    return f"You are {short} short of the toll at {attempt.place.name}."


def continue_label(state: TourState) -> str:
    """Return the label for the step that needs no choice, such as "Deal"."""
    attempt, played = state.attempts[-1], state.latest
    if state.stage is Stage.TOLL:
        return f"Pay the toll of {chips(attempt.stop.toll)}"
    if state.stage is Stage.SHORT:
        return "Try again" if attempt.number == len(state.config.stops) - 1 else "Continue"
    if state.stage is Stage.MOVE and played:
        if played.default_play is Trick.LEAVE:
            return "Leave it"
        total = played.round_.position().hands[0].total
        return "Take the bust" if total > 21 else f"Stand on {total}"
    return "Your score" if state.is_over else "Deal"


def help_topics(state: TourState) -> Iterator[tuple[str, str]]:
    """Yield each topic of the Tour's help, with its text for this edition."""
    config = state.config
    goal = f"{len(config.stops)} stops, with {config.rounds} rounds of Switch to win each"
    yield "Aim", f"Pay the toll at {goal}. None of your own chips are at stake."
    yield "Switch", "You play two hands, and may trade their second cards. A dealer 22 is a push."
    if not config.pays_early:
        yield "Tolls", "Your purse goes from stop to stop. If you cannot pay, you are out."
        yield "Favours", "Pick one before each stop. A twist overrules any favour, at its own stop."
        return
    yield "Tolls", "Each stop gives you a fresh purse, and you move on as soon as you can pay."
    yield "Lives", "Fall short, and you lose one. Only the last stop must be won."
    paying = "A + adds bets to a win, and then each × multiplies."
    yield "Favours", f"You can hold {config.most_favours}. {paying}"
    yield "Coins", "For passing, for rounds to spare, and for sharp moves. Spend them in the shop."
    yield "Sharp", "The best move, found without a hint, where the ordinary chart would lose by it."
    playing = "Play one by its number, in the middle of a hand."
    yield "Tricks", f"You can hold {config.most_tricks}. {playing}"
    yield "Boss", "Two stops ahead, it picks the twist that costs your favours most."
