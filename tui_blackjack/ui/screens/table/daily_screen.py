"""The daily deal, and its result."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from tui_blackjack.coach.judging.grades import daily_grade
from tui_blackjack.coach.judging.prices import real_decisions
from tui_blackjack.engine import CHIP, Move, Phase, signed_chips
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.table.daily import DAILY_BET, DAILY_ROUNDS, DailyDeal
from tui_blackjack.reports.common.columns import SideBySide
from tui_blackjack.reports.records.achievements_report import milestones_text
from tui_blackjack.reports.table import daily_text as reports
from tui_blackjack.reports.table.remarks import NO_SWITCH, remark
from tui_blackjack.store.dailies import DailyAttempt, DailyStore
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.motion import Keyframe, keyframes_to
from tui_blackjack.ui.felt.scene import Scene, bets_placed, scene_of
from tui_blackjack.ui.keyboard import move_keys, priority_binding, remappable_binding
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, redrawing
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.menu_screen import ChoiceScreen, MenuChoice
from tui_blackjack.ui.widgets.bars import ACCENT, with_unsaved_mark
from tui_blackjack.ui.widgets.key_bar import KeyHint
from tui_blackjack.ui.widgets.pictures import Headline
from tui_blackjack.ui.widgets.scrolling_text import ScrollingText
from tui_blackjack.ui.widgets.session_panel import SessionPanel


def _heading_and_note(daily: DailyDeal) -> tuple[str, str]:
    first = with_unsaved_mark(str(daily.day), daily.player.is_saved)
    return "The daily deal", first if daily.counts else f"{daily.day}, again"


def open_daily_deal(player: Player, day: date | None) -> tuple[DailyDeal, GameScreen]:
    """Return a day's deal, and the screen to open it on.

    With no day given it is today's deal, but yesterday's is offered if it is unfinished.
    """
    daily = DailyDeal(player, day or date.today())
    dailies = DailyStore(player.database)
    if not day and (attempt := dailies.unfinished_from_yesterday(daily.day)):
        return daily, UnfinishedDailyScreen(attempt)
    if daily.is_over:
        return daily, DailyResultScreen(daily, dailies)
    return daily, DailyScreen(daily, dailies)


class UnfinishedDailyScreen(ChoiceScreen):
    """The choice between finishing yesterday's deal and playing today's."""

    def __init__(self, attempt: DailyAttempt) -> None:
        choices = [
            MenuChoice("Finish it", "That keeps your streak going.", "play(False)"),
            MenuChoice("Play today's deal", "Yesterday's is offered until midnight.", "play(True)"),
        ]
        super().__init__("The daily deal", reports.left_over_text(attempt), choices)
        self._left_on = attempt.day

    async def action_play(self, todays: bool) -> None:
        await self.run_app_action("dailies.open", date.today() if todays else self._left_on)


class DailyScreen(FeltScreen):
    """The daily deal, played on the felt with no help."""

    BINDINGS = [
        *move_keys(*Move),
        remappable_binding("hints", "help"),
        remappable_binding("chart", "help"),
        remappable_binding("rules", "app.open('rules')", "Rules"),
    ]
    NO_HELP = "no hints and no chart in the daily deal"

    def __init__(self, daily: DailyDeal, dailies: DailyStore) -> None:
        super().__init__(*_heading_and_note(daily), daily.table)
        self._daily, self._dailies = daily, dailies
        daily.skip_an_empty_switch()  # an unfinished round may be waiting at one
        self._tally = SessionPanel("This deal")
        self.panels = [self._tally]

    def choices(self) -> list[KeyHint]:
        round_ = self._daily.latest
        return self.key_bar.moves_in(round_.rules, round_.position()) if round_ else []

    def buttons(self) -> list[KeyHint]:
        label = "See your score" if self._daily.is_over else "Deal"
        return self.choices() or [self.offer("go_on", label)]

    def redraw(self) -> None:
        daily, rules = self._daily, self._daily.table.rules
        start = bets_placed(rules, DAILY_BET)._replace(welcome=reports.introduction(daily))
        self.lay(scene_of(daily.latest.view()) if daily.latest else start, rules)
        self.key_bar.show(*self.buttons(), self.offer("app.open('rules')"))
        if self.felt.moving:
            return
        number = f"{max(len(daily.rounds), 1)}/{DAILY_ROUNDS}"
        self.title_bar.figures = ("Round", number), ("Perfect", str(daily.perfect))
        self._tally.show(daily.tally, {"With best play": signed_chips(daily.best_net)})
        news = self.news or Content.styled(milestones_text(daily.new_milestones), ACCENT)
        if not (news or daily.in_round) and appearance_of(self).settings.remarks == "on":
            decisions = daily.rounds[-1].decisions if daily.rounds else []
            news = Content.styled(remark(real_decisions(decisions)), "$faint")
        if not news and daily.controller.has_just_skipped_the_switch:
            news = Content(NO_SWITCH)
        marks = Content.assemble(reports.marks(daily.finished), (f"   {reports.LEGEND}", "$faint"))
        self.notice.say(Content.assemble(news, "\n", marks))

    @redrawing
    async def action_help(self) -> None:
        """Refuse a hint or the chart, and say why."""
        self.check_help_allowed()

    @redrawing
    async def action_go_on(self) -> None:
        if self._daily.is_over:
            await self.app.switch_screen(DailyResultScreen(self._daily, self._dailies))
        else:
            self._daily.deal()
            self._daily.skip_an_empty_switch()
            self.animate_from(bets_placed(self._daily.table.rules, DAILY_BET))

    def play(self, move: Move) -> bool:
        if move.phase is Phase.SWITCH and self._daily.controller.has_skipped_the_switch:
            return False
        self._daily.play(move)
        self._daily.skip_an_empty_switch()
        return True

    def keyframes_from(self, start: Scene) -> Iterable[Keyframe]:
        assert self._daily.latest
        return keyframes_to(self._daily.latest.view(), self._daily.controller.events, start)


class DailyResultScreen(GameScreen):
    """The daily deal's grade, mistakes and calendar.

    Space does not close it, as a player may still be pressing that.
    """

    DEFAULT_CSS = """
    DailyResultScreen ScrollingText { max-width: 120; padding: 0 1; }
    """

    CONTENT_WIDTH = 120
    BINDINGS = [
        priority_binding("enter", "back", "Continue"),
        priority_binding("c", "copy", "Copy"),
        priority_binding("a", "again", "Again"),
        priority_binding("left", "month(-1)"),
        priority_binding("right", "month(1)", "Month", shown_as="←→"),
    ]

    def __init__(self, daily: DailyDeal, dailies: DailyStore) -> None:
        """Show a finished deal. `dailies` are the player's own, even after a second attempt."""
        super().__init__(*_heading_and_note(daily))
        self._daily = daily
        self._dailies = dailies
        self._month = daily.day
        self._share_lines = reports.daily_share_lines(daily)
        self._report = Static(self._build_report(), classes="more")

    def body(self) -> ComposeResult:
        grade, perfect = daily_grade(self._daily.given_up), reports.perfect_text(self._daily)
        lines = (
            f"Grade {grade}: {perfect}.",
            "The grade goes by what your slips cost, and not by luck.",
        )
        yield ScrollingText(Headline(grade, *lines, stake=30 * CHIP), self._report)

    async def action_copy(self) -> None:
        await self.run_app_action("copy_to_share", self._share_lines)

    async def action_again(self) -> None:
        await self.app.switch_screen(DailyScreen(self._daily.again(), self._dailies))

    def action_month(self, by: int) -> None:
        with suppress(OverflowError):
            self._month = self._month.replace(day=15) + by * timedelta(days=30)
        self._report.update(self._build_report())

    def _build_report(self) -> RenderableType:
        daily, dailies = self._daily, self._dailies
        score = Group(
            *map(Text, reports.winnings_lines(daily)),
            Text("\nTo share", "heading"),
            Panel(Text("\n".join(self._share_lines)), border_style="faint", padding=0),
        )
        month = reports.month_calendar(
            self._month, dailies.finished(), dailies.streak(date.today())
        )
        costliest = list(reports.costliest_lines(daily, most=5))
        heading = "\nYour slips" if costliest else "\nEvery decision was the best one."
        top = SideBySide(score, month, (45, 28))
        summary = Group(top, Text(heading, "heading"), *map(Text, costliest))
        return SideBySide(summary, reports.rounds_table(daily), (78, 34), extra=True)
