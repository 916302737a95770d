"""How a favour or a twist of the Tour changes the right play."""

from collections import defaultdict
from collections.abc import Iterator

from tui_blackjack.coach.judging.phrases import up_cards
from tui_blackjack.config.rule_words import NUMBERS
from tui_blackjack.engine.cards import UP_CARDS
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.position import Position, play_position
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart_rows import ROWS, Cell, Row, deal_chance, positions_in

_WORTH_SAYING = 0.005  # of a bet


def what_changed_it(advisor: Advisor, position: Position) -> str:
    """The latest change before which another move was best; empty if there is none."""
    values, earlier = advisor.move_values(position), advisor
    best = max(values.values())
    while earlier.made_by:
        name, earlier = earlier.made_by
        move = _best_at(earlier, position)
        if move and move in values and best - values[move] >= _WORTH_SAYING:
            return f"{name} changes this: before, you would {move}."
    return ""


def _best_at(advisor: Advisor, position: Position) -> Move | None:
    """None where the other table could not have such a position."""
    rules, hands, up = advisor.rules, position.hands, position.up
    if not all(deal_chance(rules, hand, up.value) for hand in hands):
        return None
    if position.phase is not Phase.PLAY:
        return advisor.best_move(position)
    if hands[0].past.split or hands[0].past.doubled:
        return None
    return advisor.best_move(play_position(rules, hand_of(*hands[0].cards), up))


def new_play(before: Advisor, after: Advisor, in_force: Advisor) -> str:
    """The one that gains most by a change of the rules, such as "hit soft 18 against 2".

    It is right under the rules in force too. Empty if no play changes.
    """
    gains: dict[tuple[Row, Move], dict[int, float]] = defaultdict(dict)
    # A new Charlie shows most in the hands that are one card short of it.
    cards = max(after.rules.charlie - 1, 0) * (after.rules.charlie != before.rules.charlie)
    for cell in ((row, up) for row in ROWS for up in UP_CARDS):
        old, new, now = (dict(_values_in(each, cell, cards)) for each in (before, after, in_force))
        if old and new and now:
            was, move = (max(each, key=each.__getitem__) for each in (old, new))
            if move is not was and was in new and move is max(now, key=now.__getitem__):
                gains[cell[0], move][cell[1]] = new[move] - new[was]
    if not gains:
        return ""
    (row, move), ups = max(gains.items(), key=lambda each: sum(each[1].values()))
    length = f"a {NUMBERS[cards - 1]}-card " if cards else ""
    hand = row.label if row.section == "hard" else row
    against = "anything" if len(ups) == len(UP_CARDS) else up_cards(list(ups))
    return f"{move}{' on' * (move is Move.STAND)} {length}{hand} against {against}"


def _values_in(advisor: Advisor, cell: Cell, cards: int) -> Iterator[tuple[Move, float]]:
    """Each move's, weighted by the chance of the hands in the cell."""
    positions = positions_in(advisor.rules, cell, cards)
    for move in next(iter(positions)).moves if positions else ():
        yield move, sum(advisor.move_values(p)[move] * chance for p, chance in positions.items())
