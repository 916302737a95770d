"""A stop of the Tour in words: where the player stands, the boss, hints and remarks."""

from collections.abc import Iterator, Mapping, Sequence

from tui_blackjack.coach.judging.phrases import join_with_and
from tui_blackjack.engine import Cents, Move, Phase, chips, pluralise
from tui_blackjack.engine.settlement import FiredBoost, best_win, boosts_fired, net_of
from tui_blackjack.engine.tricks import Play, Trick
from tui_blackjack.play.tour.judging import JudgedMove, TourHint
from tui_blackjack.play.tour.state import Stage, TourState
from tui_blackjack.play.tour.steps import earnings
from tui_blackjack.reports.common.rounds import question_text
from tui_blackjack.reports.table.remarks import costliest_slip, remark
from tui_blackjack.reports.tour.amounts import short_chips
from tui_blackjack.reports.tour.choices import reward_text, tour_text, trick_name

WORKING = "Working it out…"
_EARNED_FOR = {"stop": "passing", "spare": "spare rounds", "big_win": "a big win"}
_LEAST_TRICK_GAIN = 0.25  # bets


def lesson_text(topic: str, keys: Mapping[str, str]) -> str:
    """Return a first-time tip on a topic, with the front end's key names filled in."""
    return str(tour_text("lessons").get(topic, "")).format(**keys)


def standing_text(toll: Cents, purse: Cents) -> str:
    """Say how far the purse is above or below the toll."""
    if purse == toll:
        return "Just enough"
    return f"{short_chips(abs(toll - purse))} {'to go' if purse < toll else 'to spare'}"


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
    return f"{'If they bust' if needs_bust else 'If it wins'}: {short_chips(won)}"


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
    if len(hint.chances) > 1:
        sentences.append(_chances_text(hint.chances))
    elif len(hint.values) > 1:
        best = next(iter(hint.values))
        sentences += [f"For most chips on average: {play_name(best)}.", hint.reason]
    trick = max(hint.gains, key=hint.gains.__getitem__, default=None)
    if trick and hint.gains[trick] >= _LEAST_TRICK_GAIN:
        sentences.append(f"{trick_name(trick)} would gain {hint.gains[trick]:.1f} bets.")
    return " ".join(filter(None, sentences)) or "No trick would gain much here."


def _chances_text(chances: Mapping[Play, float]) -> str:
    if not any(chances.values()):
        return "No move can pass this stop now, without a trick."
    best, second, *_ = chances.values()
    places = 1 if best != second and f"{best:.0%}" == f"{second:.0%}" else 0
    each = (f"{play_name(play)} {_percent(chance, places)}" for play, chance in chances.items())
    return f"Most likely to pass: {play_name(next(iter(chances)))}. {', '.join(each)}."


def _percent(chance: float, places: int) -> str:
    """Format a chance as a percentage, keeping 0% and 100% for what is certain."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.{places}%}"


def double_note(state: TourState) -> str:
    """Warn that boosts skip a double's extra bet, on a hand that a player might double."""
    round_ = state.latest.round_ if state.latest else None
    if not (round_ and Move.DOUBLE in round_.moves and round_.rules.boosts and state.held.favours):
        return ""
    hand, bet = round_.position().hands[0], chips(round_.bet)
    is_tempting = hand.soft or hand.total <= 11 or any(each.doubled for each in round_.rules.boosts)
    return (
        f"Favours pay on the first bet only: a double's extra {bet} wins just {bet}."
        if is_tempting
        else ""
    )


def values_text(hint: TourHint, bet: Cents) -> str:
    values = (
        f"{play_name(play)} {value * bet / 100:+z,.2f}" for play, value in hint.values.items()
    )
    return f"Chips on average: {', '.join(values)}."


def remark_text(moves: Sequence[JudgedMove]) -> str:
    """Comment on a round's costliest mistake, or return "" if it had none."""
    decisions = [each.decision for each in moves]
    return remark(decisions) if costliest_slip(decisions) else ""


def tip_text(play: str) -> str:
    return f"With your favours, it pays to {play}." if play else ""


def boss_says(state: TourState, when: str) -> str:
    """Return one of the boss's lines in quotes, or "" if there is no boss.

    `when` is "reads", "greets", "wins" or "loses".
    """
    place, aim = state.roads(state.config.last_stop)[0], state.aim
    favour = next(iter(place.twist.silences), aim and aim.favour) or "you"
    return f'"{place.boss.says[when].format(favour=favour)}"' if place.boss else ""


def aim_text(state: TourState) -> str:
    """Describe the boss's twist and the favour that it aims at, or return "" until it chooses."""
    if not (aim := state.aim) or state.has_won:
        return ""
    (place,) = state.roads(state.config.last_stop)
    boss = place.name
    if place.boss and len(place.boss.twists) == 1:
        now = "".join(f" Now: {name}." for name in place.twist.silences)
        return f"{boss}: {place.twist.sentence}{now}"
    is_silenced = aim.favour in aim.twist.silences
    if any(each.name == aim.favour for each in state.held.favours):
        twist = "It will do nothing there." if is_silenced else aim.twist.sentence
        return f"{boss} aims at {aim.favour}: {twist}"
    if is_silenced:
        return f"{boss} will find nothing to take: you gave up {aim.favour}."
    return f"{boss}'s twist: {aim.twist.sentence}"


def reward_lines(state: TourState) -> list[str]:
    """List the rewards for passing the latest stop. There are none to spend after the boss."""
    if state.attempts[-1].number == state.config.last_stop:
        return []
    coins = earnings(state)
    reasons = [f"{number} for {_EARNED_FOR[name]}" for name, number in coins.items() if number]
    earned = f"You get {pluralise(sum(coins.values()), 'coin')}: {join_with_and(reasons)}."
    prize = reward_text(state.attempts[-1].place.reward)
    return [
        line for line, is_due in ((earned, reasons), (f"Your prize is {prize}.", prize)) if is_due
    ]


def shortfall_text(state: TourState) -> str:
    """Say why the player failed the latest stop."""
    attempt = state.attempts[-1]
    if attempt.is_paid or (attempt.is_broke and attempt.rounds_left):
        return f"Your chips ran out at {attempt.place.name}."
    if attempt.rounds_left:
        return f"The toll at {attempt.place.name} is out of reach."
    short = short_chips(attempt.stop.toll - attempt.purse)
    return f"You are {short} short of the toll at {attempt.place.name}."


def continue_label(state: TourState) -> str:
    """Return the label for the step that needs no choice, such as "Deal"."""
    attempt, played = state.attempts[-1], state.latest
    if state.stage is Stage.TOLL:
        return "Move on" if attempt.stop.purse else f"Pay the toll of {chips(attempt.stop.toll)}"
    if state.stage is Stage.SHORT:
        return "Try again" if attempt.number >= state.config.last_stop else "Continue"
    if state.stage is Stage.MOVE and played:
        if played.default_play is Trick.LEAVE:
            return "Leave it"
        total = played.round_.position().hands[0].total
        return "Take the bust" if total > 21 else f"Stand on {total}"
    return "Your score" if state.is_over else "Deal"


def help_topics(state: TourState) -> Iterator[tuple[str, str]]:
    """Yield each topic of the Tour's help, with its text for this edition."""
    config = state.config
    goal = f"{len(config.stops)} stops, with {config.rounds} rounds of Switch for each"
    yield "Aim", f"Win the toll at {goal}. None of your own chips are at stake."
    yield "Switch", "You play two hands, and may trade their second cards. A dealer 22 is a push."
    if not config.pays_early:
        yield "Tolls", "Your purse goes from stop to stop. If you cannot pay, you are out."
        yield "Favours", "Pick one before each stop. A twist overrules any favour, at its own stop."
        return
    yield (
        "Tolls",
        "Each stop lends you fresh chips, and stakes rise. Get ahead by its toll to move on.",
    )
    yield "Lives", "Fall short, and you lose one. Only the last stop must be won."
    paying = "A + adds bets to a win, and then each × multiplies. They pay on the first bet only."
    yield "Favours", f"You can hold {config.most_favours}. {paying}"
    big_wins = ", big wins (twice the toll or more)" if "big_win" in config.earnings else ""
    yield "Coins", f"For passing, spare rounds{big_wins} and sharp moves. Spend them in the shop."
    yield (
        "Sharp",
        "The best move, found without a hint, where your favours make the usual one worse.",
    )
    playing = "Play one by its number, in the middle of a hand."
    yield "Tricks", f"You can hold {config.most_tricks}. {playing}"
    (place,) = state.roads(config.last_stop)
    if place.boss and len(place.boss.twists) == 1:
        yield "Boss", f"{place.name} waits at the last stop. {place.twist.sentence}"
    else:
        yield "Boss", "Two stops ahead, it picks the twist that costs your favours most."
