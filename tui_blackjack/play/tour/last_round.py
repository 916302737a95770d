"""Each play's chance of passing a stop, in its last round."""

from tui_blackjack.engine import Move, Phase, Round, playing
from tui_blackjack.engine.shoe import NONE_SEEN, unseen
from tui_blackjack.engine.tricks import Play, Trick
from tui_blackjack.play.tour.state import TourState


def play_chances(state: TourState) -> dict[Play, float]:
    """Return the chance of passing after each legal play, counting on no further trick.

    It is empty before a stop's last round, and where there are too many hands to work it out.
    """
    from tui_blackjack.solver.calculation.target import MOST_HANDS, TargetSolver, UnfinishedHand

    attempt, played = state.attempts[-1], state.latest
    if not played or attempt.rounds_left or not state.config.pays_early:
        return {}
    round_, rules = played.round_, attempt.rules
    view = round_.view()
    target = (attempt.stop.toll - attempt.purse) / round_.bet
    solver = TargetSolver(rules, round_.up, unseen(rules, round_.seen(NONE_SEEN)), target)
    spare = (attempt.purse - round_.staked) // round_.bet
    finished = [each.hand for each in view.hands[: view.active or 0]]
    first, *later = (
        UnfinishedHand(each.hand, _split_hands(round_, each.origin))
        for each in view.hands[len(finished) :]
    )

    def best_chance(*hands: UnfinishedHand, spare_bets: int = spare) -> float:
        return max(solver.move_chances(finished, hands, spare_bets).values())

    if round_.phase is Phase.SWITCH:
        switched = map(UnfinishedHand, view.if_switched)
        return {Move.KEEP: best_chance(first, *later), Move.SWITCH: best_chance(*switched)}
    if 1 + len(later) + (Move.SPLIT in round_.moves) > MOST_HANDS:
        return {}
    by_move = solver.move_chances(finished, [first, *later], spare)
    chances: dict[Play, float] = {move: by_move[move] for move in round_.moves}
    if card := view.in_sight:
        chances[Trick.LEAVE] = max(by_move.values())
        hand = first.hand
        chances[Move.HIT] = best_chance(first._replace(hand=hand.plus(card)), *later)
        if Move.DOUBLE in round_.moves:
            doubled = hand.with_past(playing.after_double(rules, hand.facts)).plus(card)
            left = spare - playing.extra_bet(rules, hand.facts, Move.DOUBLE).own
            chances[Move.DOUBLE] = best_chance(
                first._replace(hand=doubled), *later, spare_bets=left
            )
    return chances


def _split_hands(round_: Round, origin: int) -> int:
    return sum(each.origin == origin for each in round_.hands)
