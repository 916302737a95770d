"""The text shown to a card counter: the count, advice, checks and warnings."""

from collections.abc import Iterator

from tui_blackjack.coach.judging.phrases import index_rule
from tui_blackjack.coach.judging.prices import CountAdvice
from tui_blackjack.counting.analysis import CountAnalysis
from tui_blackjack.counting.system_files import INDEX_LISTS
from tui_blackjack.counting.systems import USUAL_INDICES, CountingSystem, CustomIndex
from tui_blackjack.engine import CHIP, Cents, Move, Phase, Rules, chips, signed, value_name
from tui_blackjack.play.counting.card_counter import Wager, ramp_wager
from tui_blackjack.play.counting.count_checks import ACES, DECKS, TRUE, CountCheckResult
from tui_blackjack.play.counting.count_view import CountView
from tui_blackjack.play.table.session import TableSession
from tui_blackjack.strategy.chart import has_marks
from tui_blackjack.strategy.exact import ExactValues

SHUFFLED = "The dealer shuffles: the next round has a new shoe."
FRESH_SHOE = "You move to a table with a fresh shoe."


def count_question(session: TableSession) -> str:
    """Return the question that the count check asks."""
    kind = session.coach.checks.kind(session.count)
    counted = {DECKS: "How many decks are left?", ACES: "How many aces have you seen?"}
    return counted.get(kind, f"What is the {kind}?")


def wager_text(bet: Cents, spots: int) -> str:
    if not bet:
        return "sit out"
    return f"2 x {chips(bet)}" if spots > 1 else chips(bet)


def count_figures(view: CountView) -> dict[str, str]:
    """Return the count panel's figures, by label."""
    figures = {"Running count": signed(view.now.running)}
    if view.system.is_balanced:
        figures |= {"Decks left": f"{view.now.decks_left:.1f}", "True count": signed(view.now.true)}
    if view.system.ace_count:
        figures["Aces seen"] = str(view.now.aces)
        if not view.play:
            figures["Betting count"] = signed(view.now.betting.true)
    if view.wager:
        figures["Ramp's bet"] = wager_text(*view.wager)
    return figures


def advice_text(play: CountAdvice) -> str:
    """Name the advised move, and the index or strategy that it comes from."""
    if play.rule is None:
        guide = "the switch points" if play.move.phase is Phase.SWITCH else "basic strategy"
        return f"{play.move.title()}, by {guide}."
    return f"{play.move.title()}. Index: {index_rule(play.rule).lower()}."


def count_lines(view: CountView) -> Iterator[str]:
    """Yield the count panel's figures and advice as sentences."""
    yield ". ".join(f"{name} {figure}" for name, figure in count_figures(view).items()) + "."
    if view.play:
        yield advice_text(view.play)


def inexact_text(exact: ExactValues) -> str:
    """Warn that some values are estimates, or return "" if all are exact."""
    if exact.inexact == {Move.SPLIT}:
        return "Too few cards left: the split is a guess."
    return "Too few cards left: these are guesses." if exact.inexact else ""


def deck_note(rules: Rules, system: CountingSystem) -> str:
    """Say how to correct a balanced count for a changed deck, or return "" if there is no need."""
    surplus = system.surplus(rules) if system.is_balanced else 0
    if not surplus:
        return ""
    change = f"take {surplus:g} off" if surplus > 0 else f"add {-surplus:g} to"
    return f"With this deck, {change} the running count for each deck dealt, before you divide."


def ace_note(system: CountingSystem) -> str:
    """Explain or suggest a side count of aces, or return "" for a system that tags the ace."""
    if system.ace_count:
        return (
            f"To bet, add {-system.tags[-1]:g} to the running count for each ace left over, and "
            "take that off for each one short. Plays go by the count without that."
        )
    if not system.can_count_aces:
        return ""
    no_tag = f"{system.title} gives the ace no tag, which is good for plays and poor for bets."
    return f"{no_tag} A side count of aces mends that: --ace-count."


def indices_text(use: str) -> str:
    """Describe the list of indices that is in use."""
    return INDEX_LISTS.get(use, f"insurance and the best {use}")


def system_text(system: CountingSystem) -> str:
    """Name a system, with any options that differ from the defaults."""
    aces = " + aces" if system.ace_count else ""
    use = f", {system.use}" if system.use != USUAL_INDICES else ""
    return system.title + aces + use


def insurance_text(analysis: CountAnalysis) -> str:
    index = analysis.insurance
    return "Never insure" if index.is_never else f"Insure from {signed(index.true_count)}"


def system_warnings(rules: Rules, system: CountingSystem) -> list[str]:
    """List the problems with a player's own system at this table, once it has been analysed."""
    if not system.is_own:
        return []
    from tui_blackjack.counting.analysis_cache import cached_analysis
    from tui_blackjack.counting.ramp_stats import rotated_tags

    if not (analysis := cached_analysis(rules, system)):
        return []
    warnings = []
    if tags := rotated_tags(rules, analysis):
        meant = ", ".join(f"{tag:g}" for tag in tags)
        warnings.append(
            f"Your tags seem to be in the order 2 to ace. The ace comes first: [{meant}]."
        )
    if unplayable := [_own_index_name(own) for own in analysis.skipped if own.move]:
        warnings.append(f"Index skipped, as this table cannot play it: {'; '.join(unplayable)}.")
    if unnamed := [_own_index_name(own) for own in analysis.skipped if not own.move]:
        warnings.append(
            f'Index skipped until you name its move, as "stand 2": {"; ".join(unnamed)}.'
        )
    return warnings


def _own_index_name(own: CustomIndex) -> str:
    assert own.cell
    return f"{own.move or ''} {own.cell[0]} against {value_name(own.cell[1])}".strip()


def index_notes(rules: Rules, system: CountingSystem) -> str:
    """Join the notes and warnings that go with a system's indices."""
    marks = "Where a mark on the chart says hit, hit at any count." if has_marks(rules) else ""
    notes = deck_note(rules, system), ace_note(system), marks, *system_warnings(rules, system)
    return " ".join(filter(None, notes))


def check_text(checked: CountCheckResult) -> str:
    """Give the verdict on a count check, with the right answer."""
    kind, is_right, count, cards = checked
    answer = f"The running count is {signed(count.running)}."
    if kind == DECKS:
        answer = f"There are {count.decks_left:.1f} decks left."
    elif kind == ACES:
        over = f"{abs(count.surplus_aces):.1f} {'over' if count.surplus_aces >= 0 else 'short'}"
        answer = f"You have seen {count.aces}, so the rest of the shoe is {over}."
    elif kind == TRUE:
        left = f"{signed(count.running)} with {count.decks_left:.1f} decks left"
        answer = f"The true count is {signed(count.true)}: {left}."
    if is_right is False:
        return f"No. {answer} Since the last check: {' '.join(card.rank for card in cards)}."
    return f"Right. {answer}" if is_right else answer


def counter_greeting(session: TableSession) -> str:
    """Say what a counter must know on sitting down, such as the count so far."""
    rules, counter = session.table_to_play.rules, session.counter
    if not counter:
        return ""
    if not rules.penetration:
        return 'This table shuffles every round. To count a shoe, add "75%" to its name.'
    notes = []
    if any(session.seen) or session.count.running:
        goes = "goes on" if any(session.seen) else "starts"
        notes.append(f"The shoe {goes}, at a running count of {signed(session.count.running)}.")
    notes += system_warnings(rules, counter.system)
    top = max(counter.ramp.bets).in_cents(counter.unit) // CHIP
    if top > rules.max_bet:
        remedy = f'To raise it, add "{rules.min_bet}-{top}" to the table\'s name.'
        notes.append(f"Your ramp stops at the limit of {rules.max_bet:,}. {remedy}")
    return " ".join(filter(None, [*notes, deck_note(rules, counter.system)]))


def wrong_bet_text(session: TableSession) -> str:
    """Point out a bet just dealt that was off the ramp, in the styles that give verdicts."""
    record = session.rounds.record
    if not (record and record.system and session.coach.gives_verdicts):
        return ""
    asked = ramp_wager(session.player, record)
    made = Wager(record.bet, record.spots)
    if asked == made:
        return ""
    return f"Your ramp says {wager_text(*asked)} here, not {wager_text(*made)}."
