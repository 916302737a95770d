"""The session so far, for a wide terminal: its result, the bankroll over time, the last rounds."""

from collections.abc import Iterator, Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Sparkline

from tui_blackjack.engine import Cents, Hand, chips, signed_chips
from tui_blackjack.play.table.scorer import RoundSummary, SessionTally
from tui_blackjack.reports.common.rounds import short_total
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.art.card_faces import card_index
from tui_blackjack.ui.felt.canvas import Canvas, Run
from tui_blackjack.ui.widgets.canvas_widget import CanvasWidget
from tui_blackjack.ui.widgets.side_panel import PanelLine, canvas_of, heading, labelled

_SUMMARY_ROWS = 3
_CHART_ROWS = 5  # with its heading, and a blank line above


class SessionPanel(Vertical):
    """The side panel with a session's result, a chart of its bankroll, and its last rounds.

    `links` are the names of pages, whose keys it shows.
    """

    DEFAULT_CSS = """
    SessionPanel {
        display: none; width: 23vw; max-width: 32; height: 1fr; margin: 0 1;
        visibility: visible;
        Sparkline { height: 3; background: $page; }
        Sparkline > .sparkline--min-color { color: $primary 50%; }
        Sparkline > .sparkline--max-color { color: $primary; }
    }
    """

    def __init__(self, title: str, links: Sequence[str] = ()) -> None:
        super().__init__()
        self._summary, self._rounds = _Summary(title), _LastRounds(links)
        self._sparkline = Sparkline(summary_function=lambda nets: nets[-1])
        self._shown: tuple[SessionTally, Mapping[str, str], Cents | None] = SessionTally(), {}, None

    def compose(self) -> ComposeResult:
        yield from (self._summary, self._sparkline, self._rounds)

    def show(
        self, tally: SessionTally, figures: Mapping[str, str], bankroll: Cents | None = None
    ) -> None:
        """Show the tally and figures. With no `bankroll`, the chart is of the chips won."""
        if (tally, figures, bankroll) != self._shown:
            self._shown = tally, figures, bankroll
            self._update()

    def on_resize(self) -> None:
        self._update()

    def _update(self) -> None:
        if not self.display:
            return
        tally, figures, bankroll = self._shown
        has_chart = any(tally.history) and self.size.height >= _SUMMARY_ROWS + _CHART_ROWS
        chart_heading = None
        if has_chart:
            start = 0 if bankroll is None else bankroll - tally.net
            low, high = (chips(start + end(tally.history)) for end in (min, max))
            name = "Chips won" if bankroll is None else "Bankroll"
            chart_heading = name, f"{low} to {high}"
        self._summary.show(tally, figures, chart_heading)
        self._sparkline.display, self._sparkline.data = has_chart, tally.history
        self._rounds.show(tally.latest)


class _Summary(CanvasWidget):
    DEFAULT_CSS = f"""
    _Summary {{ height: {_SUMMARY_ROWS}; }}
    _Summary.over-chart {{ height: {_SUMMARY_ROWS + 2}; }}
    """

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title, self._tally = title, SessionTally()
        self._figures: Mapping[str, str] = {}
        self._chart_heading: tuple[str, str] | None = None

    def show(
        self, tally: SessionTally, figures: Mapping[str, str], chart_heading: tuple[str, str] | None
    ) -> None:
        self._tally, self._figures, self._chart_heading = tally, figures, chart_heading
        self.set_class(bool(chart_heading), "over-chart")
        self.repaint()

    def paint(self) -> Canvas:
        tally, (width, height) = self._tally, self.size
        lines = [
            labelled((self._title, "page.heading"), _net_run(tally.net), width),
            [(f"{tally.won} won, {tally.even} even, {tally.lost} lost", "page.faint")],
        ]
        for name, figure in self._figures.items():
            lines.append(labelled((name, "page.faint"), (figure, "page.plain"), width))
        canvas = canvas_of([(runs, "") for runs in lines], width, height)
        if self._chart_heading:
            canvas.put(0, height - 1, *heading(*self._chart_heading, width)[0])
        return canvas


class _LastRounds(CanvasWidget):
    DEFAULT_CSS = """
    _LastRounds { height: 1fr; }
    """

    def __init__(self, links: Sequence[str]) -> None:
        super().__init__()
        self._links = links
        self._latest: Sequence[RoundSummary] = ()

    def show(self, latest: Sequence[RoundSummary]) -> None:
        self._latest = latest
        self.repaint()

    def paint(self) -> Canvas:
        width, height = self.size
        rounds = self._latest[: max(height - 3, 0) // 2]  # between a heading and the links
        lines = [([], ""), heading("Last rounds", "", width)] if rounds else []
        lines += [line for each in rounds for line in _round_lines(each, width)]
        canvas, x = canvas_of(lines, width, height), 0
        for page in self._links:
            key, label = appearance_of(self).keys[page], f" {page.title()}  "
            runs = (key, "page.accent"), (label, "page.faint")
            canvas.put(x, height - 1, *runs, action=f"records('{page}')")
            x += len(key + label)
        return canvas


def _round_lines(played: RoundSummary, width: int) -> Iterator[PanelLine]:
    net = _net_run(played.net)
    yours = _hands_text(played.hands, width - len(net[0]) - 1)
    yield labelled((yours, "page.plain"), net, width), ""
    dealers = _hands_text([played.dealer], width - len("  dealer "))
    yield [(f"  dealer {dealers}", "page.faint")], ""


def _hands_text(hands: Sequence[Hand], room: int) -> str:
    """Return the hands as text that fits, dropping first their suits and then their cards."""
    with_suits = (" ".join(map(card_index, hand.cards)) for hand in hands)
    without = (",".join(card_index(card)[:-1] for card in hand.cards) for hand in hands)
    for cards in (with_suits, without):
        shown = zip(cards, hands, strict=True)
        said = " ".join(f"{each} ({short_total(hand)})" for each, hand in shown)
        if len(said) <= room:
            return said
    return ", ".join(map(short_total, hands))


def _net_run(net: Cents) -> Run:
    if not net:
        return signed_chips(net), "page.faint"
    return signed_chips(net), "page.good" if net > 0 else "page.bad"
