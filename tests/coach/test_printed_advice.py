"""Whatever is printed as advice, the coach accepts. The pages are read as a player reads them."""

import re
from html import unescape
from itertools import product
from types import SimpleNamespace

import pytest

from tests.helpers import TABLES, random_rules
from tui_blackjack.coach.judging.prices import count_advice, follows_strategy, price_move
from tui_blackjack.config.tables import find_table
from tui_blackjack.counting.index_chart import index_chart_for
from tui_blackjack.counting.system_files import all_systems, find_system
from tui_blackjack.engine import UP_CARDS, Move, Table, value_name
from tui_blackjack.engine.hands import trio_card
from tui_blackjack.engine.shoe import NONE_SEEN
from tui_blackjack.engine.view import play_position
from tui_blackjack.reports.learning.pocket_card import pocket_card
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import has_marks, is_marked
from tui_blackjack.strategy.chart_rows import EVERY_ROW, ROWS, positions_in

pytestmark = pytest.mark.slow

LETTERS = {"H": "hit", "S": "stand", "P": "split", "D": "double", "R": "surrender"}
UPS = {value_name(up): up for up in UP_CARDS}


def positions_of(rules, row, up):
    """With two cards and with more, and after a split."""
    for cards in range(2, 6 if rules.charlie or rules.bonus_21 else 4):
        for position in list(positions_in(rules, (row, up), cards))[: 9 if cards == 2 else 2]:
            yield position
            if rules.split_to > 1 and not row.free:
                half = play_position(rules, position.hands[0], position.up, split_hands=2)
                if (Move.SPLIT in half.moves) == (row.section == "pair") and Move.HIT in half.moves:
                    yield half


def moves_read_from(code, hand):
    letters, cards, trio = re.fullmatch(r"([A-Za-z]+)(\d?)(.?)", code).groups()
    is_marked = (cards and len(hand.cards) >= int(cards)) or (trio == "*" and trio_card(hand.drawn))
    return [Move.HIT] * bool(is_marked) + [Move(LETTERS[letter]) for letter in letters.upper()]


@pytest.mark.parametrize(
    "rules", [*(t.rules for t in TABLES.values()), *map(random_rules, range(4))]
)
def test_every_cell_of_the_pocket_card(rules):
    advisor = advisor_for(rules)
    card = unescape(pocket_card(Table("", "", rules), advisor))
    lines = re.findall(r"<tr><th>([\w ,]+)</th>(<td class.*)", card)
    codes = [re.findall(r">([^<]*)</td>", cells) for _, cells in lines]
    own = dict(zip(ROWS, codes, strict=False))
    if_free = {lines[at][0]: codes[at] for at in range(len(ROWS), len(lines))}
    read = own | {row._replace(free=True): if_free.get(str(row), own[row]) for row in ROWS}
    for row, up in product(read, UP_CARDS):
        code = read[row][UP_CARDS.index(up)]
        for position in positions_of(rules, row, up):
            moves = moves_read_from(code, position.hands[0])
            if move := next((move for move in moves if move in position.moves), None):
                assert not price_move(advisor, position, move, 1000).is_mistake, (position, code)
            else:
                assert position.hands[0].past.split or len(position.hands[0].cards) > 2


def move_read_from(line, position, true_count):
    for part in line.split("; if you cannot: "):
        steps = [step.split(" from ") for step in part.split(", else ")]
        if all(move in position.moves for move, *_ in steps):
            return next(Move(move) for move, *at in steps if not at or true_count >= int(at[0]))
    return None  # the line leaves this hand to the chart


def assert_every_index_is_accepted(table, system, monkeypatch):
    rules, rows = table.rules, {str(row): row for row in EVERY_ROW}
    advisor, index_chart = advisor_for(rules), index_chart_for(rules, system)
    card = pocket_card(table, advisor, index_chart.analysis)
    lines = re.findall(r"<div>([\w ,]+) against (\w+): <b>(.*?)</b>", card)
    assert ("hit at any count" in card) == has_marks(rules)
    assert len({line[:2] for line in lines}) == len(lines) >= 15
    for row, up, line in lines:
        positions = [
            p for p in positions_of(rules, rows[row], UPS[up]) if not is_marked(advisor, p)
        ]
        indices = [int(index) for index in re.findall(r"from ([-+\d]+)", line)]
        for true_count in {-20, 20, *indices, *(index - 1 for index in indices)}:
            count = SimpleNamespace(true=true_count, rough=true_count)
            monkeypatch.setattr(index_chart, "count", lambda seen, count=count: count)
            for position in {each.moves: each for each in positions}.values():
                if move := move_read_from(line, position, true_count):
                    counted = count_advice(advisor, index_chart, position, NONE_SEEN)
                    assert follows_strategy(advisor, position, counted, move), (position, line)
    return {f"{row} against {up}": line for row, up, line in lines}


@pytest.mark.parametrize("name", TABLES)
def test_every_index_at_a_built_in_table(name, monkeypatch):
    for system in all_systems().values():
        assert_every_index_is_accepted(TABLES[name], system, monkeypatch)


@pytest.mark.parametrize(
    ("text", "first"), [("6D LS", "surrender"), ("1D ENHC ES SP2", "surrender.*")]
)
def test_every_index_at_a_surrender_table(run, text, first, monkeypatch):
    monkeypatch.setattr("tui_blackjack.counting.analysis_cache._OWN_SURVEY", 5_000)
    lines = assert_every_index_is_accepted(find_table(text), find_system("hi-lo"), monkeypatch)
    assert re.fullmatch(f"{first}; if you cannot: stand from .*", lines["hard 16 against 10"])
    assert run("count", text).out.count("hard 15 against 10") == 1
    sixteen = [i for i in run("count", text, "--json").json["indices"] if i["hand"] == "hard 16"]
    assert {
        i["unless_you_can"] for i in sixteen if (i["dealer"], i["move"]) == ("10", "stand")
    } == {"surrender"}
