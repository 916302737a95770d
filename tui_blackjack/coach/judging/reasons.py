"""The best move, and why. Every claim is worked out from the position itself."""

from collections.abc import Mapping
from typing import assert_never

from tui_blackjack.coach.judging.boost_reasons import boost_reason
from tui_blackjack.coach.judging.phrases import a_card, hand_label, join_with_and
from tui_blackjack.coach.judging.switch_reasons import switch_reason
from tui_blackjack.config.rule_words import rule_text
from tui_blackjack.engine import TEN, Hand, Move, Phase, Position, Rules, percent, sentence
from tui_blackjack.engine.hands import BLACKJACK, facts_of, trio_card
from tui_blackjack.engine.settlement import INSURANCE_PAYS, bets_won_against
from tui_blackjack.engine.view import free_moves
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.strategy.odds import Odds, odds_of, ten_chance, unseen_cards

SMALL_LOSS = 0.04  # bets
_CLOSE = 0.1  # bets: a double or a split that is this near to the best move is answered unasked


def explain_move(advisor: Advisor, position: Position, chosen: Move | None = None) -> str:
    """Return the best move with its full explanation, which also answers the `chosen` move."""
    best = advisor.best_move(position)
    why = hint_reason(advisor, position, chosen)
    is_on_the_chart = position.phase is Phase.PLAY and taught_move(advisor, position) is best
    note = _unusual_play_note(advisor, position) if is_on_the_chart else ""
    return f"{best.title()}. {why} {note}".strip()


def hint_reason(advisor: Advisor, position: Position, chosen: Move | None = None) -> str:
    """Return why the best move is best, and what the chart says if that differs."""
    why = plain_reason(advisor, position, chosen)
    if position.phase is not Phase.PLAY or advisor.rules.boosts:  # a chart cannot show boosts
        return why
    values = advisor.move_values(position)
    taught = taught_move(advisor, position)
    loss = max(values.values()) - values[taught]
    if not loss:
        return why
    if loss < SMALL_LOSS:
        return f"{why} The chart says {taught}, which is almost as good."
    return f"{why} The chart says {taught}, but it cannot see your exact cards."


def plain_reason(advisor: Advisor, position: Position, chosen: Move | None = None) -> str:
    """Return why the best move is best, without mentioning the chart."""
    if position.phase is Phase.INSURANCE:
        return _insurance_reason(advisor.rules, position)
    if position.phase is Phase.SWITCH:
        return switch_reason(advisor, position)
    odds = odds_of(advisor.rules, position)
    return play_reason(advisor.rules, position, advisor.move_values(position), odds, chosen)


def _insurance_reason(rules: Rules, position: Position) -> str:
    unseen = unseen_cards(rules, position)
    return (
        f"{unseen[TEN]} of the {sum(unseen.values())} unseen cards are tens, or "
        f"{percent(ten_chance(rules, position), 1)}. "
        f"Insurance needs over {percent(1 / (INSURANCE_PAYS + 1), 1)}."
    )


def play_reason(
    rules: Rules,
    position: Position,
    values: Mapping[Move, float],
    odds: Odds,
    chosen: Move | None = None,
) -> str:
    """Return the reason for the best move on a hand, from its `odds` and `values` (best first)."""
    hand = position.hands[0]
    up = a_card(position.up.value)
    best = next(iter(values))
    tempting = _tempting_move(values, chosen)
    if rules.boosts and (boosted := boost_reason(rules, hand, best)):
        return boosted
    if special := _special_rule_reason(rules, position, best, odds):
        return special
    match best:
        case Move.HIT | Move.STAND if tempting is Move.DOUBLE and hand.total <= 11:
            but = _why_not_raise(hand, up, tempting, values)
            return f"No card can bust {hand.total}, but {but}."
        case Move.HIT | Move.STAND:
            explain = _hit_reason if best is Move.HIT else _stand_reason
            why = explain(rules, hand, up, odds)
            if tempting:
                return f"{why} {sentence(_why_not_raise(hand, up, tempting, values))}"
            return why
        case Move.DOUBLE:
            ahead = f"{hand_label(hand)} beats {up} more often than it loses"
            return f"With one more card, {ahead}, so raise the bet."
        case Move.SPLIT:
            fare = "win more" if values[best] > 0 else "lose less"
            halves = f"two hands that start with {a_card(hand.drawn[0])}"
            return f"Against {up}, {halves} {fare} than one {hand.total}."
        case Move.SURRENDER:
            return f"Against {up}, playing on loses more than half the bet on average."
        case Move.RESCUE:
            return f"{hand.total} is so far behind {up} that you should take the double back."
        case Move.INSURE | Move.DECLINE | Move.SWITCH | Move.KEEP:
            raise ValueError(f"{best} is not a move on a hand")
        case _:
            assert_never(best)


def _tempting_move(values: Mapping[Move, float], chosen: Move | None) -> Move | None:
    """Return a double or a split to argue against: the one chosen, or a close second best."""
    best, runner_up, *_ = values
    rival = chosen if chosen and chosen is not best else runner_up
    is_tempting = rival is chosen or values[best] - values[rival] < _CLOSE
    return rival if is_tempting and rival in (Move.DOUBLE, Move.SPLIT) else None


def _special_rule_reason(rules: Rules, position: Position, best: Move, odds: Odds) -> str:
    """Return the reason if a free bet, a bonus or a rescue decides the move, and else ""."""
    hand = position.hands[0]
    up = a_card(position.up.value)
    if best in free_moves(rules, position):
        return f"The house pays for this {best}, so it adds nothing to what you can lose."
    if hand.past.doubled and best is Move.STAND:
        return f"Against {up}, playing {hand.total} out is worth more than a rescue."
    if hand.past.is_free and best is Move.HIT and hand.total >= 17:
        return f"A free hand gets nothing for a push, and {hand.total} too seldom beats {up}."
    if best is Move.DOUBLE and (hand.past.is_free or rules.rescue):
        way_back = " A poor card can be rescued." if rules.rescue else ""
        return f"One card, for a larger bet, does best against {up}.{way_back}"
    if best is not Move.HIT or hand.total < 12:
        return ""
    if len(hand.cards) + 1 == rules.charlie:
        safe = percent(1 - odds.bust)
        return f"One more card makes a Charlie, and {safe} of cards would not bust you."
    if rules.bonus_21 and (value := trio_card(hand.drawn)):
        trio = facts_of((*hand.drawn, value)).trio
        return f"A card does best here, and {a_card(value)} would make {trio} for a bonus."
    if rules.bonus_21 and len(hand.cards) >= 4:
        return "A 21 of five cards or more pays a bonus, so a card is worth more than usual."
    return ""


def _why_not_raise(hand: Hand, up: str, move: Move, values: Mapping[Move, float]) -> str:
    if move is Move.SPLIT:
        return f"two hands that start with {a_card(hand.drawn[0])} would do worse"
    if values[move] < 0:
        return f"with only one card it is behind {up}, so do not double"
    return "a double gains less than it gives up by taking just one card"


def _hit_reason(rules: Rules, hand: Hand, up: str, odds: Odds) -> str:
    total = hand.total
    if total >= 17:
        safe = "and a soft hand cannot bust" if hand.soft else "so a card is worth the risk"
        if _is_behind(rules, hand, odds):
            return f"{total} loses to {up} more often than it wins, {safe}."
        return f"A card does {total} more good than harm here, {safe}."
    if not odds.bust:
        return f"No card can bust you, and standing on {total} wins only if the dealer busts."
    busts = f"{up} busts just {_dealer_bust_percent(rules, odds)} of the time"
    return f"Standing on {total} wins only if the dealer busts, and {busts}."


def _stand_reason(rules: Rules, hand: Hand, up: str, odds: Odds) -> str:
    total = hand.total
    risk = f"{percent(odds.bust)} of cards would bust you"
    if total < 17:
        busts = _dealer_bust_percent(rules, odds)
        waiting = f"Let the dealer take the risk: {up} busts {busts} of the time"
        return f"{waiting}, and {risk}." if odds.bust else f"{waiting}."
    if not _is_behind(rules, hand, odds):
        return f"{total} beats {up} more often than it loses, so leave it alone."
    if hand.soft:
        risk = f"only {percent(odds.higher)} of cards would help"
    return f"{total} loses to {up} more often than it wins, but {risk}."


def _is_behind(rules: Rules, hand: Hand, odds: Odds) -> bool:
    """Return whether standing loses more often than it wins."""
    rules = rules.unboosted
    endings = [(Hand(total=total), chance) for total, chance in odds.dealer_totals.items()]
    endings.append((BLACKJACK, odds.dealer_blackjack))
    return sum(chance * bets_won_against(rules, hand.facts, end) for end, chance in endings) < 0


def _dealer_bust_percent(rules: Rules, odds: Odds) -> str:
    """Return how often the dealer busts, as a percentage. A 22 that pushes is not counted."""
    return percent(odds.dealer_between(23 if rules.dealer_22_pushes else 22))


def _unusual_play_note(advisor: Advisor, position: Position) -> str:
    """Return a note on the rules that make this play differ from the usual one, or ""."""
    from tui_blackjack.strategy.unusual_plays import find_unusual_play

    if found := find_unusual_play(advisor, position):
        because = join_with_and([rule_text(advisor.rules, key).phrase for key in found.rules])
        return f"Usually a {found.usual}, but here {because}."
    return ""
