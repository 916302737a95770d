"""How the other players play. Each seat has a style: by the chart, timid or reckless."""

from collections.abc import Sequence
from functools import partial

from tui_blackjack.engine import Move, Phase, Position, Round
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.round import play_out
from tui_blackjack.engine.rules import most_points_used
from tui_blackjack.engine.seat import Chooser
from tui_blackjack.engine.seating import shoe_points
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import taught_move

BY_THE_CHART = "chart"
PLAYING_STYLES = BY_THE_CHART, "timid", "reckless", BY_THE_CHART, "timid"


def choosers(advisor: Advisor, manners: Sequence[str], may_split: bool = True) -> list[Chooser]:
    """Return a function that chooses moves for each of these playing styles."""
    return [partial(_choose, advisor, manner, may_split) for manner in manners]


def _choose(advisor: Advisor, manner: str, may_split: bool, position: Position) -> Move:
    if not may_split:
        position = position.without(Move.SPLIT)
    if manner == BY_THE_CHART:
        return taught_move(advisor, position)
    if position.phase is Phase.SWITCH:
        return Move.KEEP if manner == "timid" else Move.SWITCH
    hand = position.hands[0]
    if manner == "timid":  # never risks a bust, or a second bet
        wants = {Move.HIT: hand.total < (18 if hand.soft else 12)}
    else:
        is_tempting = 8 <= hand.total <= 12 or (hand.soft and hand.total < 20)
        wants = {Move.SPLIT: True, Move.DOUBLE: is_tempting, Move.HIT: hand.total < 17}
    return next((move for move in wants if wants[move] and move in position.moves), Move.STAND)


def with_others(record: RecordedRound, advisor: Advisor, manners: Sequence[str]) -> RecordedRound:
    """Return the record with the other players' moves filled in.

    None of the player's moves affects them. They split nothing in a round where that could leave
    the player short of cards.
    """
    rules = record.rules
    if not manners:
        return record
    for may_split in (True, False):
        others = choosers(advisor, manners, may_split)
        round_ = Round(rules, record.bet, iter(record.cards), None, 0, True, record.spots, others)
        if round_.phase is Phase.INSURANCE:
            round_.play(Move.DECLINE)
        record = record._replace(others=tuple(tuple(each.made) for each in round_.others))
        used = sum(sum(each.hand.drawn) for other in round_.others for each in other.hands)
        if shoe_points(rules) - used > most_points_used(record.hands * rules.split_to):
            break
    return record


def swing_of_bad_moves(record: RecordedRound, advisor: Advisor) -> int | None:
    """Return what the others' mistakes won or lost for a chart player, on this exact shoe.

    None if they all followed the chart. The record must hold its whole shoe.
    """
    by_chart = with_others(record, advisor, [BY_THE_CHART] * len(record.others))
    if by_chart.others == record.others:
        return None
    return _chart_players_net(record, advisor) - _chart_players_net(by_chart, advisor)


def _chart_players_net(record: RecordedRound, advisor: Advisor) -> int:
    round_ = record._replace(moves=(), first_choices=()).replay()
    return play_out(round_, partial(taught_move, advisor))
