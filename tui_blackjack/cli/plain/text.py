"""What plain mode says: whole lines, with nothing that depends on columns or colour."""

from collections.abc import Iterator
from itertools import groupby

from tui_blackjack.coach.judging.reasons import explain_move
from tui_blackjack.coach.teaching.first_visit import etiquette_questions, reminder
from tui_blackjack.coach.teaching.rules_of_thumb import marks_in_words
from tui_blackjack.engine import UP_CARDS, Move, Position, Table, chips, signed_chips, value_name
from tui_blackjack.engine.amounts import chips_with_unit
from tui_blackjack.engine.cards import format_cards
from tui_blackjack.engine.moves import MOVE_WORDS
from tui_blackjack.engine.side_bets import side_bet_at
from tui_blackjack.engine.view import RoundView
from tui_blackjack.play.table.session import TableSession
from tui_blackjack.reports.common import rounds
from tui_blackjack.reports.common.rules_text import rules_in_full
from tui_blackjack.reports.counting.count_text import SHUFFLED, count_question
from tui_blackjack.reports.learning.hints import hint_lines
from tui_blackjack.reports.records.achievements_report import milestones_text
from tui_blackjack.reports.records.review_text import bankroll_loss_lines
from tui_blackjack.reports.table.remarks import remark, table_change_text
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import chart_for
from tui_blackjack.strategy.chart_rows import EVERY_ROW


def table_lines(session: TableSession, remarks: bool = False) -> Iterator[str]:
    """Yield the current round, then any remark, milestone, shuffle or change of table."""
    if view := session.rounds.view:
        yield from view_lines(view, session.coach.hides_totals and not view.outcome)
    if remarks and (said := remark(session.decisions_to_remark_on)):
        yield said
    if session.new_milestones:
        yield milestones_text(session.new_milestones, "New milestone,")
    if session.has_just_shuffled:
        yield SHUFFLED
    if not session.rounds.in_round and (change := table_change_text(session)):
        yield change


def view_lines(view: RoundView, hides_totals: bool = False) -> Iterator[str]:
    """Yield a line for each hand in a round, and the result once it is over."""
    shown = len(view.dealer.cards) == 1
    hole = ", and a card face down" if view.has_hole_card and not view.outcome else ""
    total = "" if shown else f" ({rounds.dealer_text(view.dealer)})"
    peek = " The peek found no blackjack." if view.peeked and not view.outcome else ""
    yield f"Dealer: {format_cards(view.dealer.cards)}{total}{hole}.{peek}"
    for number, hands in enumerate(view.others):
        held = " and ".join(rounds.hand_text(each.hand) for each in hands)
        yield f"{rounds.neighbour_name(number)}: {held}."
    for number, each in enumerate(view.hands, 1):
        name = f"Hand {number}" if len(view.hands) > 1 else "You"
        held = format_cards(each.hand.cards) if hides_totals else rounds.hand_text(each.hand)
        line = f"{name}: {held}, bet {rounds.stake_text(each.stake)}"
        if each.result:
            words = rounds.result_text(each, view.dealer)
            line += f": {words}, {signed_chips(each.net)}"
        yield f"{line}."
    if view.if_switched and not hides_totals:
        yield f"Switched, they would be {' and '.join(map(rounds.hand_text, view.if_switched))}."
    yield from rounds.extra_payout_lines(view)
    if view.outcome:
        yield rounds.question_text(view)


def hint_text_lines(advisor: Advisor, position: Position) -> Iterator[str]:
    yield f"Hint: {explain_move(advisor, position)}"
    yield "What each move wins on average, in bets:"
    yield from hint_lines(advisor.hint(position), places=3)


def move_prompt(view: RoundView, hides_totals: bool = False) -> str:
    """Return the prompt for a move, with the key for each legal one."""
    names = {move: rounds.move_name(move, view.free_moves) for move in view.moves}
    keys = ", ".join(f"{m.letter.upper()} {names[m]}" for m in rounds.in_display_order(view.moves))
    return f"{rounds.question_text(view, hides_totals)} {keys}."


def prompt(session: TableSession) -> str:
    """Return the prompt for what the session needs next: a move, the count or a bet."""
    view, rules = session.rounds.view, session.chosen_table.rules
    if view and session.rounds.in_round:
        again = "Choose again. " if session.coach.awaits_retry else ""
        return again + move_prompt(view, session.coach.hides_totals)
    if session.coach.checks.is_due:
        return count_question(session)
    have = f"You have {chips_with_unit(session.chips.bankroll)}"
    if session.chips.broke:
        recent_loss = session.chips.recent_loss
        offer = chips(session.chips.on_offer)
        lasted, _, parts = bankroll_loss_lines(recent_loss) if recent_loss else ("", "", "")
        too_few = f"{have}, too few for this table. Y takes {offer} new chips."
        return f"{lasted} {parts}\n{too_few}".lstrip()
    bet = chips(session.chips.bet) + (" a hand" if rules.hands * session.chips.spots > 1 else "")
    stake = session.chips.side_stake
    if stake and (side_bet := side_bet_at(rules)):
        bet += f" and {chips(stake)} on {side_bet.title}"
    if session.counter and not session.coach.hints_on:  # as the felt would show them
        have += f", and {sum(session.seen) / len(rules.cards):.1f} decks are in the discards"
    return f"{have}. Enter deals at {bet}; or type a bet."


def help_lines(table: Table) -> Iterator[str]:
    yield from (f"{topic}: {rule}" for topic, rule in rules_in_full(table))
    moves = [move for move in Move if move is not Move.RESCUE or table.rules.rescue]
    yield "Type a letter and Enter: " + ", ".join(f"{m.letter.upper()} {m}" for m in moves) + "."
    yield "An empty line deals; a number, min or max sets the bet too. X doubles it, / halves it."
    yield "T hints, C chart, Q quit."
    yield "O takes two spots or one, Z sits a round out, and F leaves for a fresh shoe."
    yield 'Type "etiquette" for what to do at a real table.'
    yield 'Type "words" for what hit, soft, push and the rest mean.'
    if side_bet := side_bet_at(table.rules):
        yield f'M turns {side_bet.title} on or off, and "m 5" bets 5 on it.'


def first_visit_lines(table: Table) -> Iterator[str]:
    """Yield the etiquette lesson: each question with its right answer."""
    for each in etiquette_questions(table.rules):
        yield f"{each.topic}. {each.asked} {each.answers[each.right - 1]}. {each.why}"
    yield reminder()


def chart_lines(advisor: Advisor) -> Iterator[str]:
    """Yield the strategy chart as one sentence for each row."""
    chart = chart_for(advisor)
    for row in EVERY_ROW:
        parts = []
        codes = {up: (chart.code(row, up), chart.marks[row, up]) for up in UP_CARDS}
        for (code, marks), run in groupby(codes, codes.__getitem__):
            first, *others = map(value_name, run)
            play = " or ".join(MOVE_WORDS[letter] for letter in code.lower())
            if row.section == "doubled":
                play = play.replace("surrender or stand", "rescue")
            but = "".join(f", but {words}" for words in marks_in_words(marks))
            if code:
                parts.append(f"{play} against {' to '.join([first, *others[-1:]])}{but}")
        if parts:
            yield f"{row}: {'; '.join(parts)}."
