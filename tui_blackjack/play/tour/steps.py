"""The steps of a tour, and the state that each leads to.

No step asks the solver. What the solver decides for the house is saved as a step, like any other.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from itertools import islice
from typing import TypeVar

from tui_blackjack.engine import BadInput, IllegalMove, parse_chips, quoted
from tui_blackjack.engine.tricks import HELD_TRICKS, Trick, parse_play
from tui_blackjack.play.tour.favours import Favour, Twist
from tui_blackjack.play.tour.growth import after_stop
from tui_blackjack.play.tour.inventory import Inventory, read_ware
from tui_blackjack.play.tour.state import BossChoice, Pick, Stage, TourState
from tui_blackjack.play.tour.stop_attempt import StopAttempt, TourRound
from tui_blackjack.play.tour.tour_config import TourConfig

OFFERS = 3
GIVE_UP = "give-up"
DRIVE_ON = "drive"
STEP_SEPARATOR = "|"  # between the names in a step
_Choice = TypeVar("_Choice")


def apply_step(state: TourState, step: str) -> TourState:
    """Return the state after one step, such as "deal 10". Raise if the step is not allowed now."""
    kind, _, words = step.partition(" ")
    stage, take = _STEPS.get(kind, (Stage.MOVE, None))
    if step == GIVE_UP and not state.is_over:
        state = state._replace(stage=Stage.OUT)
    elif stage is not state.stage:
        raise IllegalMove(state.stage.value)
    else:
        state = take(state, words) if take else _play(state, step)
    return state._replace(steps=(*state.steps, step))


def initial_state(config: TourConfig) -> TourState:
    held = Inventory(config.lives, config.coins, config.hints, tuple(config.starts_with))
    state = TourState(config, Stage.OFFER, held)
    return _begin_road_choice(state, "") if config.opens_with_a_stop else _begin_offers(state)


def replay_steps(config: TourConfig, steps: Iterable[str]) -> TourState:
    return reduce(apply_step, steps, initial_state(config))


# Between two stops, in the order that they come.


def _advance_to_next_stop(state: TourState) -> TourState:
    """Move on from a stop that is over. A failed boss is tried again, after the shop."""
    state = state._replace(stage=Stage.BOSS)
    if state.is_retrying and not state.config.picks_between_tries:
        return _open_shop(state)
    is_boss_choosing = len(state.attempts) == state.config.boss_reads_after
    return state if is_boss_choosing else _begin_offers(state)


def _set_boss_twist(state: TourState, words: str) -> TourState:
    number, _, favour = words.partition(STEP_SEPARATOR)
    boss = state.config.stops[-1].roads[0].boss
    twists = {str(n): each for n, each in enumerate(boss.twists if boss else ())}
    twist = aim_twist(_look_up(twists, number), favour)
    return _begin_offers(state._replace(aim=BossChoice(twist, favour)))


def aim_twist(twist: Twist, favour: str) -> Twist:
    """Return the twist aimed at this favour, if it is one that silences a single favour."""
    if "*" not in twist.silences:
        return twist
    texts = {key: getattr(twist, key).format(favour=favour) for key in ("sentence", "brief")}
    return twist._replace(silences=[favour], **texts)


def _begin_offers(state: TourState) -> TourState:
    state = state._replace(stage=Stage.OFFER)
    if state.config.house_uses_the_solver:
        return state
    offers = tuple(islice(state.candidate_favours(), OFFERS))
    return state._replace(stage=Stage.PICK, offers=offers)


def _offer_favours(state: TourState, names: str) -> TourState:
    offers = tuple(_look_up(state.config.favours, name) for name in names.split(STEP_SEPARATOR))
    return state._replace(stage=Stage.PICK, offers=offers)


def _pick(state: TourState, words: str) -> TourState:
    name, _, dropped = words.partition(STEP_SEPARATOR)
    favour = _look_up({each.name: each for each in state.offers}, name)
    return _record_pick(state, state.held.taking(state.config, favour, dropped), favour, dropped)


def _pass(state: TourState, _: str) -> TourState:
    if not state.config.may_pass:
        raise IllegalMove(Stage.PICK.value)
    return _record_pick(state, state.held, None)


def _record_pick(
    state: TourState, held: Inventory, taken: Favour | None, dropped: str = ""
) -> TourState:
    pick = Pick(state.number, state.held, state.offers, taken, dropped)
    state = state._replace(held=held, picks=(*state.picks, pick), offers=())
    is_due_another = len(state.picks) < state.config.first_picks
    return _begin_offers(state) if is_due_another else _open_shop(state)


def _open_shop(state: TourState) -> TourState:
    prices = [price for ware, price in state.config.prices.items() if ware != "restock"]
    has_enough = state.attempts and prices and state.held.coins >= min(prices)
    return state._replace(stage=Stage.STOCK) if has_enough else _begin_road_choice(state, "")


def _stock(state: TourState, words: str) -> TourState:
    wares = tuple(map(read_ware, words.split(STEP_SEPARATOR)))
    for ware in wares:
        names = {"favour": state.config.favours, "trick": HELD_TRICKS}.get(ware.kind, [ware.what])
        if ware.kind not in state.config.prices or ware.what not in names:
            raise BadInput(f"{quoted(ware)} is no ware")
    stocked = state._replace(wares=wares, sold=frozenset(), stockings=state.stockings + 1)
    can_buy = any(not state.held.refusal(state.config, ware) for ware in wares)
    return stocked._replace(stage=Stage.SHOP) if can_buy else _begin_road_choice(stocked, "")


def _buy(state: TourState, words: str) -> TourState:
    name, _, dropped = words.partition(STEP_SEPARATOR)
    ware = _look_up({str(each): each for each in state.wares}, name)
    if ware in state.sold:
        raise IllegalMove("that is sold")
    held = state.held.buying(state.config, ware, dropped)
    stage = Stage.STOCK if ware.kind == "restock" else Stage.SHOP
    purchase = None
    if ware.kind == "favour":
        favour = state.config.favours[ware.what]
        purchase = Pick(
            state.number, state.held._replace(coins=held.coins), (favour,), favour, dropped
        )
    return state._replace(stage=stage, held=held, sold=state.sold | {ware}, purchase=purchase)


def _sell(state: TourState, name: str) -> TourState:
    if not state.config.sale_price:
        raise IllegalMove("this shop buys nothing")
    _look_up({each.name: each for each in state.held.favours}, name)
    held = state.held.without(name).rewarded(state.config, {"coins": state.config.sale_price})
    return state._replace(held=held, purchase=None)


def _begin_road_choice(state: TourState, _: str) -> TourState:
    state = state._replace(stage=Stage.ROAD, wares=(), purchase=None)
    only, *others = state.roads(state.number)
    if not others:
        return _take_road(state, only.name)
    return state._replace(stage=Stage.FORK) if state.config.house_lays_the_forks else state


def _lay_fork(state: TourState, names: str) -> TourState:
    fork = tuple(_look_up(state.config.places, name) for name in names.split(STEP_SEPARATOR))
    return state._replace(stage=Stage.ROAD, fork=fork)


def _take_road(state: TourState, name: str) -> TourState:
    attempt = state.attempt_at(_look_up({p.name: p for p in state.roads(state.number)}, name))
    return state._replace(stage=Stage.DEAL, attempts=(*state.attempts, attempt), fork=())


# At a stop.


def _deal(state: TourState, stake: str) -> TourState:
    attempt = state.attempts[-1]
    name = f"tour {state.config.seed} {len(state.attempts)}"
    played = attempt.dealt(state.config, name, parse_chips(stake, "the stake"), state.held.tricks)
    return _with_round(state, attempt.rounds, played)


def _spend_hint(state: TourState, _: str) -> TourState:
    if not state.held.hints:
        raise IllegalMove("you have used all of your hints")
    *earlier, played = state.attempts[-1].rounds
    played = played._replace(hinted=played.hinted | {len(played.record.moves)})
    held = state.held._replace(hints=state.held.hints - 1)
    return _with_round(state._replace(held=held), earlier, played)


def _play_sharp(state: TourState, word: str) -> TourState:
    *earlier, played = state.attempts[-1].rounds
    played = played._replace(
        sharp=played.sharp | {len(played.record.moves)},
        sharp_hands=played.sharp_hands | {played.hand_in_play},
    )
    held = state.held.rewarded(state.config, {"coins": state.config.earnings["sharp"]})
    return _with_round(state._replace(held=held), earlier, played.after(parse_play(word)))


def _play(state: TourState, word: str) -> TourState:
    *earlier, played = state.attempts[-1].rounds
    play = parse_play(word)
    played = played.after(play)
    tricks = list(state.held.tricks)
    if isinstance(play, Trick) and play in tricks:
        tricks.remove(play)
    held = state.held._replace(tricks=tuple(tricks))
    return _with_round(state._replace(held=held), earlier, played)


def _with_round(state: TourState, earlier: Iterable[TourRound], played: TourRound) -> TourState:
    """Put a round into the latest attempt, and work out the stage that follows."""
    attempt = state.attempts[-1]._replace(rounds=(*earlier, played))
    state = _with_attempt(state, attempt)
    pays_early = state.config.pays_early
    if not played.round_.outcome:
        return state._replace(stage=Stage.MOVE)
    if attempt.purse >= attempt.stop.toll and (pays_early or not attempt.rounds_left):
        return state._replace(stage=Stage.TOLL)
    if pays_early:
        can_continue = attempt.is_in_reach
    else:
        can_continue = bool(attempt.rounds_left) and not attempt.is_broke
    if can_continue:
        return state._replace(stage=Stage.DEAL)
    held = state.held._replace(lives=state.held.lives - 1)
    return state._replace(stage=Stage.SHORT if held.lives else Stage.OUT, held=held)


def earnings(state: TourState) -> dict[str, int]:
    """Return the coins earned by paying the latest toll, besides its place's reward."""
    attempt = state.attempts[-1]
    counts = {"stop": 1, "spare": attempt.rounds_left, "big_win": attempt.doublings}
    return {name: int(n * state.config.earnings.get(name, 0)) for name, n in counts.items()}


def _pay(state: TourState, _: str) -> TourState:
    config, attempt = state.config, state.attempts[-1]._replace(is_paid=True)
    state = _with_attempt(state, attempt)
    if attempt.number == config.last_stop:
        won = state._replace(stage=Stage.WON)
        return won if won.may_drive_on else _take_earnings(won)  # or they wait for the drive
    state = _take_earnings(state)
    is_broke = config.purse and attempt._replace(rounds=(), opening=state.purse).is_broke
    return state._replace(stage=Stage.OUT) if is_broke else _leave_stop(state, "")


def _drive_on(state: TourState, _: str) -> TourState:
    if not state.may_drive_on:
        raise IllegalMove(Stage.WON.value)
    return _leave_stop(_take_earnings(state), "")


def _take_earnings(state: TourState) -> TourState:
    held = state.held.rewarded(state.config, {"coins": sum(earnings(state).values())})
    return state._replace(held=held.rewarded(state.config, state.attempts[-1].place.reward))


def _leave_stop(state: TourState, _: str) -> TourState:
    held = after_stop(state.config, state.held, state.attempts[-1])
    return _advance_to_next_stop(state._replace(held=held))


def _with_attempt(state: TourState, attempt: StopAttempt) -> TourState:
    return state._replace(attempts=(*state.attempts[:-1], attempt))


def _look_up(choices: Mapping[str, _Choice], name: str) -> _Choice:
    if name not in choices:
        raise BadInput(f"{quoted(name)} is not on offer")
    return choices[name]


# A step is one of these words with what follows it, or a move or a trick.
_STEPS: dict[str, tuple[Stage, Callable[[TourState, str], TourState]]] = {
    "boss": (Stage.BOSS, _set_boss_twist),
    "offer": (Stage.OFFER, _offer_favours),
    "pick": (Stage.PICK, _pick),
    "pass": (Stage.PICK, _pass),
    "stock": (Stage.STOCK, _stock),
    "buy": (Stage.SHOP, _buy),
    "sell": (Stage.SHOP, _sell),
    "done": (Stage.SHOP, _begin_road_choice),
    "fork": (Stage.FORK, _lay_fork),
    "road": (Stage.ROAD, _take_road),
    "deal": (Stage.DEAL, _deal),
    "hint": (Stage.MOVE, _spend_hint),
    "sharp": (Stage.MOVE, _play_sharp),
    "pay": (Stage.TOLL, _pay),
    "go": (Stage.SHORT, _leave_stop),
    DRIVE_ON: (Stage.WON, _drive_on),
}
