"""What a finished stop does to the favours that are held: they grow, give, or run out."""

from tui_blackjack.play.tour.favours import Favour
from tui_blackjack.play.tour.inventory import Inventory
from tui_blackjack.play.tour.stop_attempt import StopAttempt
from tui_blackjack.play.tour.tour_config import TourConfig

MOST_INTEREST = 4  # coins


def after_stop(config: TourConfig, held: Inventory, attempt: StopAttempt) -> Inventory:
    """Return the inventory as the player leaves a stop, whether or not it was passed."""
    for favour in held.favours:
        if favour.interest:
            interest = min(held.coins // favour.interest, MOST_INTEREST)
            held = held.rewarded(config, {"coins": interest})
        if favour.restores and favour.restores not in held.tricks:
            has_room = len(held.tricks) < config.most_tricks
            held = held.rewarded(config, {"trick": favour.restores} if has_room else {})
    return held._replace(
        favours=tuple(_aged(config, each, attempt) for each in held.favours if each.lasts != 1),
        spare_rounds=attempt.rounds_left if attempt.is_paid else 0,
        spare_chips=max(attempt.purse - attempt.stop.toll, 0),
    )


def _aged(config: TourConfig, favour: Favour, attempt: StopAttempt) -> Favour:
    paid = attempt.paid_by_favours[favour.name]
    favour = favour._replace(paid=favour.paid + paid, lasts=max(favour.lasts - 1, 0))
    if not favour.streak:
        return favour.grown() if paid and favour.grows else favour
    for each in (hand for played in attempt.rounds for hand in played.round_.hands):
        if each.hand.total > 21:
            favour = favour._replace(boost=config.favours[favour.name].boost)
        elif any(fired.boost.name == favour.name for fired in each.fired):
            favour = favour.grown()
    return favour
