"""The course for a table: its lessons, in the order of what they save."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tui_blackjack.coach.teaching.rules_of_thumb import (
    PARTS,
    differences,
    rules_of_thumb,
    rules_with_rows,
)
from tui_blackjack.coach.teaching.topics import Topic, cells_of
from tui_blackjack.config.files import read_asset
from tui_blackjack.config.rule_words import DESCRIPTIONS, applicable_rules
from tui_blackjack.engine import ACE, TEN, UP_CARDS, Move, Phase, Rules, sentence, settlement
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.hands import BLACKJACK
from tui_blackjack.engine.rules import RULE_IMPACTS, RuleImpact
from tui_blackjack.engine.shoe import cards_by_value
from tui_blackjack.engine.view import play_position
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import Chart, chart_for
from tui_blackjack.strategy.chart_rows import (
    ROWS,
    Cell,
    deal_chance,
    positions_in,
    starting_positions,
)
from tui_blackjack.strategy.odds import insurance_value, ten_chance
from tui_blackjack.strategy.unusual_plays import usual_advisor

PASS_MARK = 16  # of twenty questions, in a counting lesson or a score from version 7


class Skill(NamedTuple):
    """Something that a lesson tests: a rule's hands that share an answer, or a kind of decision."""

    needs: int  # right answers
    cells: tuple[Cell, ...] = ()
    phase: Phase | None = None
    clear_move: Move | None = None  # for a switch that is no close call: the answer
    rule: str = ""

    @property
    def key(self) -> str:
        """A name that tells it from the other skills of its lesson."""
        return f"{self.rule} {self.clear_move} {[f'{row} {up}' for row, up in self.cells[:1]]}"


class Lesson(NamedTuple):
    """A lesson of the strategy course: its rules of thumb, and the topic that tests them."""

    topic: Topic
    saves: float | None  # of the bets; None for what only this kind of game has
    introduction: str
    rules: list[str]
    differences: list[str] | None  # from the ordinary six-deck game, if that has such a lesson
    skills: tuple[Skill, ...] = ()
    untaught: tuple[Move, ...] = ()  # moves that its questions do not offer

    @property
    def summary(self) -> str:
        """The text to show in place of a saving, for a lesson that has none."""
        return str(_LESSONS[self.name]["summary"])

    @property
    def name(self) -> str:
        return self.topic.name.removeprefix("lesson ")


_LESSONS = read_asset("teaching")["lessons"]
BASIC_PARTS = "hard", "double", "soft", "pair", "surrender"
_VARIANT_RULES = {
    *("free_doubles", "free_splits", "player_21_wins", "bonus_21"),
    *("double_any_cards", "rescue", "charlie", "deck"),
}
_SWITCH_RULES = [
    "Switch to make a strong hand: 20, 21, or a 10 or 11 to draw to",
    "Switch to be rid of 12 to 16, the hands that lose most",
    "Keep your cards if a switch would break up a strong hand and make none",
]
_SWITCH_SKILLS = (
    Skill(2, phase=Phase.SWITCH, clear_move=Move.SWITCH, rule="clear switches"),
    Skill(1, phase=Phase.SWITCH, clear_move=Move.KEEP, rule="clear switches"),
    Skill(3, phase=Phase.SWITCH, rule="close switches"),
)
_UNTAUGHT = {
    "hard": (Move.DOUBLE, Move.SURRENDER),
    "double": (Move.SURRENDER,),
    "soft": (Move.SURRENDER,),
    "pair": (Move.SURRENDER,),
}
_QUESTIONS_ON_DIFFERENCES = 8
# The right answers that show a rule is known. Rules that come up more often are asked more.
_FEWEST_ANSWERS = 2
_ANSWERS_TO_KNOW = {"hard": 4, "double": 3}


@lru_cache(maxsize=8)
def course_for(advisor: Advisor) -> list[Lesson]:
    """Return a table's lessons, in order of what they save.

    Hard totals come ahead of the lessons that build on them. A lesson on a move that never pays at
    this table is left out.
    """
    savings = sorted(_savings(advisor).items(), key=lambda each: (each[0] != "hard", -each[1]))
    course = [_build_differences_lesson(advisor)] if _is_variant(advisor.rules) else []
    worthwhile = [(name, saves) for name, saves in savings if saves > 0 or name in ("hard", "soft")]
    course += [_build_lesson(advisor, *each) for each in worthwhile]
    course += [_build_lesson(advisor, name, None) for name in ("free", "cards", "rescue")]
    return [each for each in course if each.rules and each.skills]


def is_played_as_usual(advisor: Advisor, cell: Cell) -> bool:
    """Return whether a cell's move is the same as in the ordinary six-deck game."""
    return chart_for(advisor).code(*cell)[:1] == chart_for(usual_advisor()).code(*cell)[:1]


def cost_of_usual_play(advisor: Advisor, cell: Cell) -> float:
    """Return the bets lost by playing a cell's commonest hand as in the six-deck game."""
    if is_played_as_usual(advisor, cell):
        return 0.0
    ways = positions_in(advisor.rules, cell)
    values = advisor.move_values(max(ways, key=ways.__getitem__))
    usual = next((move for move in chart_for(usual_advisor()).ranked[cell] if move in values), None)
    return max(values.values()) - (values[usual] if usual else min(values.values()))


def _build_lesson(advisor: Advisor, name: str, saves: float | None) -> Lesson:
    chart = chart_for(advisor)
    topic = _lesson_topic(name)
    changes: list[str] | None = None
    skills: tuple[Skill, ...]
    if name == "switch":
        topic = topic._replace(phase=Phase.SWITCH)
        rules, skills = _SWITCH_RULES, _SWITCH_SKILLS
    elif name == "insurance":
        topic = topic._replace(phase=Phase.INSURANCE)
        skills = (Skill(2, phase=Phase.INSURANCE, rule="insurance"),)
        rules = ["Always decline insurance"]
        changes = []
        if settlement.is_even_money(advisor.rules, [BLACKJACK]):
            rules.append('Decline "even money" too: it is the same bet')
        else:
            changes = [_even_money_advice(advisor)]
    else:
        topic = topic._replace(cells=_cells_to_ask(advisor, name), asks_marks=name == "cards")
        rules = list(rules_of_thumb(chart, PARTS[name]))
        skills = tuple(_skills_in(chart, name, topic.cells))
        if saves is not None:
            changes = list(differences(chart, chart_for(usual_advisor()), PARTS[name]))
    introduction = _LESSONS[name]["introduction"].format(insurance_pays=settlement.INSURANCE_PAYS)
    return Lesson(topic, saves, introduction, rules, changes, skills, _UNTAUGHT.get(name, ()))


def _skills_in(chart: Chart, name: str, cells: Sequence[Cell]) -> Iterator[Skill]:
    """Yield a skill for each answer of each rule, so that every side of a rule is asked.

    A rule's right answers are shared among its sides, starting with the rarest, which is the one
    that has to be remembered.
    """
    part = PARTS[name]
    for rule, rows in rules_with_rows(chart, part):
        by_answer: dict[str, list[Cell]] = {}
        for cell in cells:
            if cell[0] in rows and chart.ranked[cell][0] not in _UNTAUGHT.get(name, ()):
                by_answer.setdefault(part.play(chart, *cell), []).append(cell)
        sides = sorted(by_answer.values(), key=len)
        needs = max(_ANSWERS_TO_KNOW.get(name, _FEWEST_ANSWERS), len(sides))
        for number, alike in enumerate(sides):
            yield Skill(len(range(number, needs, len(sides))), tuple(alike), rule=rule)


def _lesson_topic(name: str) -> Topic:
    return Topic(f"lesson {name}", _LESSONS[name]["title"], is_lesson=True, asks_marks=False)


def _is_variant(rules: Rules) -> bool:
    """Return whether the rules need a lesson on how they differ from ordinary blackjack.

    The switch does not count, since its own lesson covers it.
    """
    return any(key in _VARIANT_RULES for key in rules.to_data()) or settlement.pays_short(rules)


def _build_differences_lesson(advisor: Advisor) -> Lesson:
    """Build the lesson on how this game differs from ordinary blackjack.

    It asks the plays that differ, or any plays if none does.
    """
    rules = advisor.rules
    chart = chart_for(advisor)
    usual = chart_for(usual_advisor())
    said: dict[str, list[str]] = {}
    # The rules that define a variant are listed last, and should be taught first.
    for key, words in reversed(applicable_rules(rules).items()):
        if (
            key in rules.unlike(usual_advisor().rules)
            and RULE_IMPACTS[key] is not RuleImpact.NOTHING
        ):
            about = said.setdefault(DESCRIPTIONS[key].topic, [])
            about.append(words.in_full or sentence(words.phrase))
    changes = [f"{about}: {' '.join(each)}".removesuffix(".") for about, each in said.items()]
    cells = cells_of(rules, ROWS)
    changed = tuple(cell for cell in cells if not is_played_as_usual(advisor, cell))
    plays = [line for name in BASIC_PARTS for line in differences(chart, usual, PARTS[name])]
    topic = _lesson_topic("differences")._replace(cells=changed or cells)
    skills = (Skill(_QUESTIONS_ON_DIFFERENCES, topic.cells, rule="what differs"),)
    introduction = _LESSONS["differences"]["introduction"]
    return Lesson(topic, None, introduction, changes, plays or None, skills)


def _even_money_advice(advisor: Advisor) -> str:
    """Return advice on even money, for a table where insuring a blackjack is not the same bet."""
    rules = advisor.rules
    ace = card_of_value(ACE)
    worth = advisor.values.starting_value(BLACKJACK, ACE)
    if rules.peeks_under(ACE):  # the offer comes before the peek
        tens = ten_chance(rules, play_position(rules, BLACKJACK, ace))
        worth += tens * (settlement.bets_won_against(rules, BLACKJACK.facts, BLACKJACK) - worth)
    advice = "take" if worth < 1 else "decline"
    return (
        'Insuring a blackjack is not "even money" here. If a casino offers you real even money, '
        f"{advice} it: it wins 1.00 bets, against {worth:.2f} on average"
    )


def _cells_to_ask(advisor: Advisor, name: str) -> tuple[Cell, ...]:
    chart = chart_for(advisor)
    part = PARTS[name]
    cells = cells_of(advisor.rules, part.rows)
    if name == "hard":
        return tuple(cell for cell in cells if chart.code(*cell) in ("H", "S"))
    if name == "cards":
        return tuple(cell for cell in cells if part.play(chart, *cell))
    named = {row for row in part.rows if any(part.play(chart, row, up) for up in UP_CARDS)}
    ups = UP_CARDS[-4:] if name == "surrender" else UP_CARDS
    return tuple((row, up) for row, up in cells if row in named and up in ups)


def _savings(advisor: Advisor) -> dict[str, float]:
    """Return what each lesson saves, compared with playing like the dealer and insuring.

    Only the first decision of each hand is counted.
    """
    rules = advisor.rules
    shoe = cards_by_value(rules)
    saved = dict.fromkeys((*BASIC_PARTS, "insurance", "switch"), 0.0)
    for position in starting_positions(rules):
        hand, up = position.hands[0], position.up.value
        values = advisor.move_values(position)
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
