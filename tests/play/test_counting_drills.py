from random import Random

import pytest

from tests.helpers import TABLES, on_disk
from tui_blackjack.coach.teaching.counting_lessons import (
    FLASHED,
    GROUPS,
    CountingSetup,
    FlashSettings,
    drills_for,
)
from tui_blackjack.counting.index_chart import index_chart_for
from tui_blackjack.counting.system_files import find_system
from tui_blackjack.engine import CHIP, Move
from tui_blackjack.play.counting.quiz import EndlessDrill


def drill_of(name, system="hi-lo", table="six-deck", flashes=()):
    index_chart = index_chart_for(TABLES[table].rules, find_system(system))
    setup = CountingSetup(index_chart, 100 * CHIP, Random(1), FlashSettings(*flashes))
    return EndlessDrill(on_disk(), setup, name)


def shown_until_asked(drill):
    shown = []
    while drill.go_on() or drill.question.answer is None:
        shown.append(drill.question)
    return shown


def answer(drill, rightly=True):
    right = drill.question.answer
    if isinstance(right, Move):
        return drill.answer(right if rightly else Move.SURRENDER)
    return drill.answer(f"{round(right + 5 * (not rightly), 1):,}")


@pytest.mark.parametrize("name", drills_for(find_system("hi-lo")))
def test_a_miss_comes_back_and_the_best_run_is_kept(name):
    drill, asked = drill_of(name), []
    for number in range(30):
        asked.append((shown_until_asked(drill), drill.question))
        assert answer(drill, number != 7) == (number != 7)
    assert asked[11] == asked[7]
    assert (drill.missed, drill.right, drill.asked) == ([asked[7][1]], 29, 30)
    assert drill_of(name).best().correct == 22


@pytest.mark.parametrize("group", GROUPS)
@pytest.mark.parametrize(
    ("system", "table", "decks", "start"),
    [("halves", "switch", 1, 0), ("red-7", "six-deck", 8, -16), ("ko", "spanish-21", 2, -4)],
)
def test_the_count_asked_for_is_that_of_the_cards_shown(system, table, decks, start, group):
    drill, shoes = drill_of(FLASHED, system, table, (group, 120, decks)), 0
    for _ in range(20):
        first, *flashes = shown_until_asked(drill)
        if "new shoe" in first.prompt:
            running, shoes = start, shoes + 1
        cards = [card for each in flashes for hand in (*each.hands, each.dealer) for card in hand]
        running += find_system(system).tags_of(cards)
        assert drill.question.answer == running
        assert sum(each.seconds for each in flashes) == pytest.approx(len(cards) / 2)
    assert shoes > 1


def test_the_true_count_is_asked_from_the_tray_alone():
    drill = drill_of("true count")
    for _ in range(20):
        drill.go_on()
        running = int(drill.question.prompt.split(" is ")[1].split(".")[0])
        assert "deck" not in drill.question.prompt
        assert drill.question.answer == running * 52 // (312 - drill.question.discards)


def test_an_unbalanced_system_never_divides():
    assert list(drills_for(find_system("ko"))) == [FLASHED, "bets", "indices"]
