"""What stands around a table's cards: the title, the panels, the trays and the notice."""

from collections.abc import Iterator

from textual.content import Content
from textual.widget import Widget

from tui_blackjack.engine import Move, Phase, chips
from tui_blackjack.engine.view import View
from tui_blackjack.play.counting.count_view import CountView, count_view
from tui_blackjack.play.table.sitting import Sitting
from tui_blackjack.reports.common.rounds import extras
from tui_blackjack.reports.counting.count_text import SHUFFLED, count_question, sitting_down_text
from tui_blackjack.reports.records.honours_report import milestone_news
from tui_blackjack.reports.records.review_text import downfall_lines
from tui_blackjack.reports.table.remarks import NO_SWITCH, remark, table_change
from tui_blackjack.ui.felt.fittings import Trays
from tui_blackjack.ui.screens.table.betting import Betting
from tui_blackjack.ui.widgets.bars import ACCENT, CHOSEN, TitleBar, lines_of, with_unsaved_mark
from tui_blackjack.ui.widgets.count_panel import CountPanel
from tui_blackjack.ui.widgets.hint_panel import HintPanel
from tui_blackjack.ui.widgets.session_panel import SessionPanel

_RUN_WORTH_SHOWING = 3


class Surroundings:
    """While cards move, they give nothing away."""

    def __init__(self, sitting: Sitting, title_bar: TitleBar) -> None:
        self._sitting, self._title_bar, self._run = sitting, title_bar, 0
        self._count, self.hints = CountPanel(), HintPanel()
        self.hints.shows_points = sitting.player.knows_the_points()
        links = () if sitting.guidance.is_unaided else ("stats", "history")
        self._session = SessionPanel("This session", links)
        self.panels: list[Widget] = [self._count] if sitting.counter else []
        self.panels += [self.hints, self._session]

    def show(self, note: str, view: View | None, is_moving: bool) -> None:
        sitting = self._sitting
        if not is_moving:
            self._run = 0 if sitting.guidance.is_unaided else sitting.scorer.run
            self._session.show(sitting.scorer.tally, self._figures(), sitting.chips.bankroll)
        self._show_title(note, view if sitting.rounds.in_round or is_moving else None)
        self._show_help(count_view(sitting), is_moving)

    def _show_title(self, note: str, unsettled: View | None) -> None:
        """A round's chips stay on the felt until its last card has been shown."""
        sitting, title_bar = self._sitting, self._title_bar
        staked = unsettled.staked if unsettled else 0
        unpaid = unsettled.outcome.net if unsettled and unsettled.outcome else 0
        title_bar.heading = sitting.table.title
        title_bar.note = with_unsaved_mark(note, sitting.player.is_saved)
        title_bar.figures = (
            *[("Streak", f"{self._run:,} right")] * (self._run >= _RUN_WORTH_SHOWING),
            ("Bankroll", chips(sitting.chips.bankroll - unpaid - staked)),
            ("In play", chips(staked)),
        )

    def _show_help(self, count: CountView | None, is_moving: bool) -> None:
        sitting, record = self._sitting, self._sitting.rounds.record
        bet = record.bet if record else sitting.chips.bet
        if count:
            self._count.prepare(count)
        self._count.display = sitting.guidance.hints_on and count is not None
        self.hints.display = sitting.guidance.hints_on and count is None
        if count and is_moving:
            self._count.hold()
        elif count:
            self._count.show(count, bet)
        elif is_moving:
            self.hints.say("")
        elif position := sitting.rounds.position:
            self.hints.advise(sitting.advisor, position, bet)
        elif sitting.rounds.round and sitting.guidance.decisions is not None:
            self.hints.look_back(sitting.advisor, sitting.decisions_to_remark_on)
        else:
            self.hints.say("Deal, and each decision gets a hint here.")

    def _figures(self) -> dict[str, str]:
        sitting = self._sitting
        if sitting.guidance.is_unaided:  # the count would be a verdict
            return {}
        account = sitting.scorer.account
        right = account.decisions - account.mistakes
        return {"Right decisions": f"{right:,} of {account.decisions:,}"}


def advised_at_the_switch(sitting: Sitting) -> Move | None:
    """The side to mark on the felt, which is the one that the open panel advises."""
    position = sitting.rounds.position
    if not (sitting.guidance.hints_on and position and position.phase is Phase.SWITCH):
        return None
    count = count_view(sitting)
    return count.play.move if count and count.play else sitting.advisor.best_move(position)


def trays_at(sitting: Sitting, view: View | None, hides_the_cards_left: bool) -> Trays | None:
    """In a round, the cards on the felt are in neither."""
    if not (rules := sitting.table_to_play.rules).penetration:
        return None
    size, out, on_felt = rules.shoe_size, sum(sitting.seen), 0
    if view and sitting.rounds.in_round:
        hands = sum(view.others, view.hands)
        on_felt = len(view.dealer.cards) + sum(len(each.hand.cards) for each in hands)
    left = None if hides_the_cards_left else size - out
    return Trays(size, max(out - on_felt, 0), left, rules.penetration)


def greeting(sitting: Sitting) -> Content:
    back = f"Back in your unfinished round at {sitting.table.title}." * sitting.rounds.in_round
    said = back, table_change(sitting), sitting_down_text(sitting)
    return Content.styled("\n".join(filter(None, said)), ACCENT)


def notice(
    sitting: Sitting, news: Content, nod: Content, betting: Betting, remarks: bool
) -> Content:
    """News takes the place of the rest, but never of a shuffle or a question."""
    if sitting.rounds.in_round:
        return news or _in_a_round(sitting, nod)
    questions = list(_questions(sitting, betting.typed.text))
    if news:
        return lines_of(news, SHUFFLED * sitting.has_just_shuffled, *questions)
    if remarks and (remarked := remark(sitting.decisions_to_remark_on)):
        nod = Content.styled(f"{remarked} ", "$faint")
    if sitting.new_milestones:
        nod = Content.styled(f"{milestone_news(sitting.new_milestones)} ", ACCENT)
    if change := table_change(sitting):
        nod = Content.styled(f"{change} ", ACCENT)
    said = nod + " ".join(_after_a_round(sitting))
    if sitting.chips.downfall and not said:  # it needs the line
        return Content("\n").join(questions)
    return Content("\n").join([said, *(questions or [betting.line()])])


def _in_a_round(sitting: Sitting, nod: Content) -> Content:
    if sitting.guidance.choosing_again:
        return Content("Choose again. Your first choice is the one that counts in the review.")
    view = sitting.rounds.view
    assert view
    peek = ["The dealer has checked, and has no blackjack."] if view.peeked else []
    if sitting.rounds.has_just_skipped_the_switch:
        nod += Content(f"{NO_SWITCH} ")
    return nod + Content.styled(" ".join([*peek, *extras(view)]), "$faint")


def _after_a_round(sitting: Sitting) -> Iterator[str]:
    if view := sitting.rounds.view:
        yield from extras(view)
    if sitting.has_just_shuffled:
        yield SHUFFLED
    if sitting.chips.bet_was_lowered and not sitting.chips.broke:
        yield "Your bet is lowered to what you can afford here."


def _questions(sitting: Sitting, typed: str) -> Iterator[Content]:
    if sitting.guidance.checks.is_due:
        yield Content.assemble(f"{count_question(sitting)} ", (f" {typed}_ ", CHOSEN))
    if sitting.chips.downfall:
        lasted, bars, parts = downfall_lines(sitting.chips.downfall)
        yield Content.assemble(f"{lasted} ", (bars, "$error"), f"\n{parts}")
    if sitting.chips.are_on_offer:
        amount = chips(sitting.chips.on_offer)
        offer = f"Your bankroll is too small for this table. Take {amount} new chips?"
        yield Content.styled(offer, ACCENT)
