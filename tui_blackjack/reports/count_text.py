"""A count at the table, in words."""

from collections.abc import Iterator

from tui_blackjack.coach.judging.phrases import index_rule
from tui_blackjack.coach.judging.prices import ByTheCount
from tui_blackjack.counting.systems import System
from tui_blackjack.engine.figures import signed
from tui_blackjack.engine.money import CHIP, chips
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.rules import Rules
from tui_blackjack.play.card_counter import ramps_bet
from tui_blackjack.play.count_view import CountView
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.strategy.chart import has_marks
from tui_blackjack.strategy.exact import Exact

SHUFFLED = "The dealer shuffles: the next round has a new shoe."
FRESH_SHOE = "You move to a table with a fresh shoe."
COUNT_QUESTION = "What is the running count?"


def count_figures(view: CountView) -> dict[str, str]:
    figures = {
        "Running count": signed(view.now.running),
        "Decks left": f"{view.now.decks_left:.1f}",
        "True count": signed(view.now.true),
    }
    return figures | ({"Ramp's bet": chips(view.ramps_bet)} if view.ramps_bet else {})


def advice_text(play: ByTheCount) -> str:
    if play.rule is None:
        guide = "points" if play.move.phase is Phase.SWITCH else "chart"
        return f"{play.move.title()}, by the {guide}."
    return f"{play.move.title()}. Index: {index_rule(play.rule).lower()}."


def count_lines(view: CountView) -> Iterator[str]:
    yield ". ".join(f"{name} {figure}" for name, figure in count_figures(view).items()) + "."
    if view.play:
        yield advice_text(view.play)


def inexact_text(exact: Exact) -> str:
    """Empty if every value is exact."""
    if exact.inexact == {Move.SPLIT}:
        return "Too few cards left: the split is a guess."
    return "Too few cards left: these are guesses." if exact.inexact else ""


def deck_note(rules: Rules, system: System) -> str:
    """Empty unless the table has changed the deck so that its tags do not add up to nothing."""
    if not (surplus := system.surplus(rules)):
        return ""
    change = f"take {surplus} off" if surplus > 0 else f"add {-surplus} to"
    return f"With this deck, {change} the running count for each deck dealt, before you divide."


def index_notes(rules: Rules, system: System) -> str:
    marks = "Where a mark on the chart says hit, hit at any count." * has_marks(rules)
    return f"{deck_note(rules, system)} {marks}".strip()


def check_text(is_right: bool, running: int) -> str:
    return f"{'Right: the' if is_right else 'The'} running count is {signed(running)}."


def sitting_down_text(sitting: Sitting) -> str:
    """What a counter must know first."""
    rules, counter = sitting.table_to_play.rules, sitting.counter
    if counter and not rules.penetration:
        return 'This table shuffles every round. To count a shoe, add "75%" to its name.'
    said = []
    if counter and any(sitting.seen):
        running = counter.system.count_of(rules, sitting.seen).running
        said.append(f"The shoe goes on, at a running count of {signed(running)}.")
    if counter and (top := max(counter.ramp.steps) * counter.unit // CHIP) > rules.max_bet:
        way_out = f'To raise it, add "{rules.min_bet}-{top}" to the table\'s name.'
        said.append(f"Your ramp stops at the limit of {rules.max_bet:,}. {way_out}")
    if counter and (note := deck_note(rules, counter.system)):
        said.append(note)
    return " ".join(said)


def off_the_ramp(sitting: Sitting) -> str:
    """The coach's word on the bet that has just been dealt, in the styles that have verdicts."""
    record = sitting.rounds.record
    if not (record and record.system and sitting.coach.gives_verdicts):
        return ""
    bet = ramps_bet(sitting.player, record)
    return (
        "" if bet == record.bet else f"Your ramp bets {chips(bet)} here, not {chips(record.bet)}."
    )
