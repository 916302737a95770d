"""The course for a table: its lessons, in the order of what they save."""

from functools import lru_cache
from typing import NamedTuple

from tui_blackjack.coach.teaching.rules_of_thumb import PARTS, differences, rules_of_thumb
from tui_blackjack.coach.teaching.topics import Topic, cells_of
from tui_blackjack.config.files import read_asset
from tui_blackjack.engine.cards import ACE, TEN, UP_CARDS, card_valued
from tui_blackjack.engine.hands import BLACKJACK
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.position import play_position
from tui_blackjack.engine.settlement import INSURANCE_PAYS, bets_won_against, is_even_money
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import (
    SECTIONS,
    Cell,
    Chart,
    Row,
    chart_for,
    deal_chance,
    starting_positions,
)
from tui_blackjack.strategy.odds import insurance_value, ten_chance
from tui_blackjack.strategy.unusual_plays import usual_advisor

PASS_MARK = 16  # of a lesson's twenty questions


class Lesson(NamedTuple):
    topic: Topic
    saves: float  # of the bets
    introduction: str
    rules: list[str]
    differences: list[str]  # from the ordinary six-deck game


_LESSONS = read_asset("teaching")["lessons"]
_SWITCH_RULES = [
    "Add the points of the two hands as they are",
    "Add the points of the two hands as they would be",
    "Switch only if that gives more points",
]


@lru_cache(maxsize=8)
def course_for(advisor: Advisor) -> list[Lesson]:
    """A lesson on a move that never pays at this table is left out."""
    savings = sorted(_savings(advisor).items(), key=lambda each: -each[1])
    return [
        _lesson(advisor, name, saves)
        for name, saves in savings
        if saves > 0 or name in ("hard", "soft")
    ]


def _lesson(advisor: Advisor, name: str, saves: float) -> Lesson:
    chart, title = chart_for(advisor), _LESSONS[name]["title"]
    topic = Topic(f"lesson {name}", title, is_lesson=True)
    changes: list[str] = []
    if name == "switch":
        topic, rules = topic._replace(phase=Phase.SWITCH), _SWITCH_RULES
    elif name == "insurance":
        aces = tuple(cell for cell in cells_of(SECTIONS["hard"]) if cell[1] == ACE)
        topic = topic._replace(cells=aces, phase=Phase.INSURANCE)
        rules = ["Always decline insurance"]
        if is_even_money(advisor.rules, [BLACKJACK]):
            rules.append('Decline "even money" too: it is the same bet')
        else:
            changes = [_even_money(advisor)]
    else:
        topic = topic._replace(cells=_cells_to_ask(chart, name))
        rules = list(rules_of_thumb(chart, PARTS[name]))
        changes = list(differences(chart, chart_for(usual_advisor()), PARTS[name]))
    introduction = _LESSONS[name]["introduction"].format(insurance_pays=INSURANCE_PAYS)
    return Lesson(topic, saves, introduction, rules, changes)


def _even_money(advisor: Advisor) -> str:
    """Where it is not what insuring a blackjack comes to."""
    rules, ace = advisor.rules, card_valued(ACE)
    worth = advisor.values.starting_value(BLACKJACK, ACE)
    if rules.peeks_under(ACE):  # the offer comes before the peek
        tens = ten_chance(rules, play_position(rules, BLACKJACK, ace))
        worth += tens * (bets_won_against(rules, BLACKJACK.facts, BLACKJACK) - worth)
    advice = "take" if worth < 1 else "decline"
    return (
        'Insuring a blackjack is not "even money" here. If a casino offers you real even money, '
        f"{advice} it: it wins 1.00 bets, against {worth:.2f} on average"
    )


def _cells_to_ask(chart: Chart, name: str) -> tuple[Cell, ...]:
    part = PARTS[name]
    if name == "hard":
        return tuple(cell for cell in cells_of(part.rows) if chart.code(*cell) in ("H", "S"))
    # The rows that the lesson names, and for contrast the row below each.
    named = {row for row in part.rows if any(part.play(chart, row, up) for up in UP_CARDS)}
    below = {Row(row.section, row.number - 1) for row in named}
    cells = cells_of(row for row in part.rows if row in named | below)
    return tuple(c for c in cells if c[1] in UP_CARDS[-4:]) if name == "surrender" else cells


def _savings(advisor: Advisor) -> dict[str, float]:
    """On the first decision of each hand, beside playing like the dealer and insuring."""
    rules, shoe = advisor.rules, cards_by_value(advisor.rules)
    saved = dict.fromkeys(_LESSONS, 0.0)
    for position in starting_positions(rules):
        hand, up, values = position.hands[0], position.up.value, advisor.move_values(position)
        chance = deal_chance(rules, hand, up) * shoe[up] / sum(shoe.values())
        level = values[Move.HIT if hand.total < 17 else Move.STAND]
        for name, moves in (
            ("soft" if hand.soft else "hard", (Move.HIT, Move.STAND)),
            ("soft" if hand.soft else "double", (Move.DOUBLE,)),
            ("pair", (Move.SPLIT,)),
            ("surrender", (Move.SURRENDER,)),
        ):
            reached = max([level, *(values[move] for move in moves if move in values)])
            saved[name] += chance * (reached - level)
            level = reached
    tens = shoe[TEN] / (sum(shoe.values()) - 1)
    saved["insurance"] = (
        -insurance_value(rules, tens) / rules.hands * shoe[ACE] / sum(shoe.values())
    )
    if rules.can_switch:
        saved["switch"] = advisor.solution.never_switch_cost - advisor.point_list.cost
    return saved
