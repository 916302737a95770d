"""What stands around a table's cards: the title, the panels, the trays and the notice."""

from collections.abc import Iterator

from textual.content import Content
from textual.widget import Widget

from tui_blackjack.engine import Move, Phase, chips
from tui_blackjack.engine.view import RoundView
from tui_blackjack.play.counting.count_view import CountView, count_view
from tui_blackjack.play.table.session import TableSession
from tui_blackjack.reports.common.rounds import extra_payout_lines
from tui_blackjack.reports.counting.count_text import SHUFFLED, count_question, counter_greeting
from tui_blackjack.reports.records.achievements_report import milestones_text
from tui_blackjack.reports.records.review_text import bankroll_loss_lines
from tui_blackjack.reports.table.remarks import NO_SWITCH, remark, table_change_text
from tui_blackjack.ui.felt.fittings import Trays
from tui_blackjack.ui.screens.table.betting import BetControls
from tui_blackjack.ui.widgets.bars import ACCENT, CHOSEN, TitleBar, lines_of, with_unsaved_mark
from tui_blackjack.ui.widgets.count_panel import CountPanel
from tui_blackjack.ui.widgets.hint_panel import HintPanel
from tui_blackjack.ui.widgets.session_panel import SessionPanel

_SHORTEST_STREAK_SHOWN = 3


class TablePanels:
    """The title bar's figures and the panels beside the felt.

    They do not update until an animation ends, so as not to reveal its result.
    """

    def __init__(self, session: TableSession, title_bar: TitleBar) -> None:
        self._session, self._title_bar, self._streak = session, title_bar, 0
        self._count, self.hints = CountPanel(), HintPanel()
        self.hints.shows_points = session.player.has_seen_points()
        links = () if session.coach.is_unaided else ("stats", "history")
        self._session_panel = SessionPanel("This session", links)
        self.panels: list[Widget] = [self._count] if session.counter else []
        self.panels += [self.hints, self._session_panel]

    def show(self, note: str, view: RoundView | None, is_moving: bool) -> None:
        session = self._session
        if not is_moving:
            self._streak = 0 if session.coach.is_unaided else session.scorer.run
            self._session_panel.show(session.scorer.tally, self._figures(), session.chips.bankroll)
        self._show_title(note, view if session.rounds.in_round or is_moving else None)
        self._show_help(count_view(session), is_moving)

    def _show_title(self, note: str, unsettled: RoundView | None) -> None:
        """Update the title bar. A round's chips are "in play" until its last card is shown."""
        session, title_bar = self._session, self._title_bar
        staked = unsettled.staked if unsettled else 0
        unpaid = unsettled.outcome.net if unsettled and unsettled.outcome else 0
        title_bar.heading = session.table.title
        title_bar.note = with_unsaved_mark(note, session.player.is_saved)
        streak = (
            [("Streak", f"{self._streak:,} right")]
            if self._streak >= _SHORTEST_STREAK_SHOWN
            else []
        )
        title_bar.figures = (
            *streak,
            ("Bankroll", chips(session.chips.bankroll - unpaid - staked)),
            ("In play", chips(staked)),
        )

    def _show_help(self, count: CountView | None, is_moving: bool) -> None:
        session, record = self._session, self._session.rounds.record
        bet = record.bet if record else session.chips.bet
        if count:
            self._count.prepare(count)
        self._count.display = session.coach.hints_on and count is not None
        self.hints.display = session.coach.hints_on and count is None
        if count and is_moving:
            self._count.hold()
        elif count:
            self._count.show(count, bet)
        elif is_moving:
            self.hints.say("")
        elif position := session.rounds.position:
            self.hints.advise(session.advisor, position, bet)
        elif session.rounds.round and session.coach.decisions is not None:
            self.hints.show_last_round(session.advisor, session.decisions_to_remark_on)
        else:
            self.hints.say("Deal, and each decision gets a hint here.")

    def _figures(self) -> dict[str, str]:
        session = self._session
        if session.coach.is_unaided:  # the count would be a verdict
            return {}
        account = session.scorer.account
        right = account.decisions - account.mistakes
        return {"Right decisions": f"{right:,} of {account.decisions:,}"}


def advised_at_the_switch(session: TableSession) -> Move | None:
    """Return the move to mark on the felt at the switch, which is what the open panel advises."""
    position = session.rounds.position
    if not (session.coach.hints_on and position and position.phase is Phase.SWITCH):
        return None
    count = count_view(session)
    return count.play.move if count and count.play else session.advisor.best_move(position)


def trays_at(
    session: TableSession, view: RoundView | None, hides_the_cards_left: bool
) -> Trays | None:
    """Return how full the discard tray and the shoe are, or None if the table has no cut card.

    During a round, the cards on the felt are in neither.
    """
    if not (rules := session.table_to_play.rules).penetration:
        return None
    size, out = rules.shoe_size, sum(session.seen)
    on_felt = 0
    if view and session.rounds.in_round:
        hands = sum(view.others, view.hands)
        on_felt = len(view.dealer.cards) + sum(len(each.hand.cards) for each in hands)
    left = None if hides_the_cards_left else size - out
    return Trays(size, max(out - on_felt, 0), left, rules.penetration)


def greeting(session: TableSession) -> Content:
    """Return the message that is shown on sitting down."""
    lines = [table_change_text(session), counter_greeting(session)]
    if session.rounds.in_round:
        lines.insert(0, f"Back in your unfinished round at {session.table.title}.")
    return Content.styled("\n".join(filter(None, lines)), ACCENT)


def notice(
    session: TableSession, news: Content, feedback: Content, betting: BetControls, remarks: bool
) -> Content:
    """Return the text under the felt.

    `news` replaces the usual text, but never that of a shuffle or a question. `feedback` is a short
    note on the last move, which goes before the usual text.
    """
    if session.rounds.in_round:
        return news or _notice_in_round(session, feedback)
    questions = list(_questions(session, betting.typed.text))
    round_remark = remark(session.decisions_to_remark_on) if remarks else ""
    if news:
        lines: list[Content | str] = [
            news,
            SHUFFLED if session.has_just_shuffled else "",
            *questions,
        ]
        if not any(lines[1:]) and "\n" not in news.plain:  # so there is a line to spare
            lines.insert(0, Content.styled(round_remark, "$faint"))
        return lines_of(*lines)
    if round_remark:
        feedback = Content.styled(f"{round_remark} ", "$faint")
    if session.new_milestones:
        feedback = Content.styled(f"{milestones_text(session.new_milestones)} ", ACCENT)
    if change := table_change_text(session):
        feedback = Content.styled(f"{change} ", ACCENT)
    said = feedback + " ".join(_after_round_lines(session))
    if session.chips.recent_loss and not said:  # it needs the line
        return Content("\n").join(questions)
    return Content("\n").join([said, *(questions or [betting.line()])])


def _notice_in_round(session: TableSession, feedback: Content) -> Content:
    if session.coach.awaits_retry:
        return Content("Choose again. Your first choice is the one that counts in the review.")
    view = session.rounds.view
    assert view
    peek = ["The dealer has checked, and has no blackjack."] if view.peeked else []
    if session.rounds.has_just_skipped_the_switch:
        feedback += Content(f"{NO_SWITCH} ")
    return feedback + Content.styled(" ".join([*peek, *extra_payout_lines(view)]), "$faint")


def _after_round_lines(session: TableSession) -> Iterator[str]:
    if view := session.rounds.view:
        yield from extra_payout_lines(view)
    if session.has_just_shuffled:
        yield SHUFFLED
    if session.chips.bet_was_lowered and not session.chips.broke:
        yield "Your bet is lowered to what you can afford here."


def _questions(session: TableSession, typed: str) -> Iterator[Content]:
    if session.coach.checks.is_due:
        yield Content.assemble(f"{count_question(session)} ", (f" {typed}_ ", CHOSEN))
    if session.chips.recent_loss:
        lasted, bars, parts = bankroll_loss_lines(session.chips.recent_loss)
        yield Content.assemble(f"{lasted} ", (bars, "$error"), f"\n{parts}")
    if session.chips.can_take_new_chips:
        amount = chips(session.chips.on_offer)
        offer = f"Your bankroll is too small for this table. Take {amount} new chips?"
        yield Content.styled(offer, ACCENT)
