"""What stands around a table's cards: the title, the panels and the trays."""

from textual.widget import Widget

from tui_blackjack.engine.money import chips
from tui_blackjack.engine.view import View
from tui_blackjack.play.count_view import CountView, count_view
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.ui.felt.trays import Trays
from tui_blackjack.ui.widgets.count_panel import CountPanel
from tui_blackjack.ui.widgets.hint_panel import HintPanel
from tui_blackjack.ui.widgets.tally_panel import TallyPanel
from tui_blackjack.ui.widgets.title_bar import TitleBar, with_unsaved_mark

_RUN_WORTH_SHOWING = 3


class Surroundings:
    """While cards move, they give nothing away."""

    def __init__(self, sitting: Sitting, title_bar: TitleBar) -> None:
        self._sitting, self._title_bar, self._run = sitting, title_bar, 0
        self._count, self.hints, self._tally = CountPanel(), HintPanel(), TallyPanel("This sitting")
        self.panels: list[Widget] = [
            *[self._count] * bool(sitting.counter),
            self.hints,
            self._tally,
        ]

    def show(self, note: str, view: View | None, is_moving: bool) -> None:
        sitting = self._sitting
        if not is_moving:
            self._run = 0 if sitting.guidance.is_unaided else sitting.scorer.run
            self._tally.show(sitting.scorer.tally, self._runs())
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
            *[("Right in a row", f"{self._run:,}")] * (self._run >= _RUN_WORTH_SHOWING),
            ("Chips", chips(sitting.chips.bankroll - unpaid - staked)),
            ("Staked", chips(staked)),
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
        else:
            self.hints.say()

    def _runs(self) -> dict[str, str]:
        sitting = self._sitting
        if sitting.guidance.is_unaided:  # a run that ends would be a verdict
            return {}
        label = "Run without hints" if sitting.guidance.hints_on else "Right in a row"
        return {label: f"{sitting.scorer.run:,}", "Longest run": f"{sitting.scorer.longest_run:,}"}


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
