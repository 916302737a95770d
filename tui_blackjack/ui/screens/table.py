"""A table in play. Both games use it: they differ only in what their rounds show and ask."""

from collections.abc import Iterable, Mapping
from functools import partial

from rich.text import Text
from textual.binding import Binding

from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.money import CHIP, Cents, chips, parse_chips
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.view import View
from tui_blackjack.play.player import Style
from tui_blackjack.play.sitting import TEST_ROUNDS, Sitting
from tui_blackjack.reports import rules as rules_text
from tui_blackjack.reports.rounds import side_bets
from tui_blackjack.ui.felt.motion import deal_steps, move_steps
from tui_blackjack.ui.felt.scene import Scene, scene_of
from tui_blackjack.ui.screens.felt_page import FeltPage, remappable, verdict_text
from tui_blackjack.ui.screens.page import BACK, QUIT
from tui_blackjack.ui.widgets.bars import Key, figure
from tui_blackjack.ui.widgets.bet_line import bet_line

# More than digits, so that "7.5" or "-5" is refused, and not taken for 75 or 5.
_BET_KEYS = {digit: digit for digit in "0123456789"} | {
    "full_stop": ".",
    "minus": "-",
    "comma": ",",
}
_LONGEST_BET = 12


class TablePage(FeltPage):
    BINDINGS = [
        remappable("hints", "hints"),
        remappable("chart", "chart"),
        remappable("rules", "rules"),
        remappable("super_match", "super_match"),
        Binding("up", "step_bet(1)"),
        Binding("down", "step_bet(-1)"),
        Binding("right", "step_super_match(1)"),
        Binding("left", "step_super_match(-1)"),
        Binding("backspace,delete", "erase"),
        *(Binding(key, f"type('{character}')") for key, character in _BET_KEYS.items()),
    ]

    def __init__(self, sitting: Sitting, keys: Mapping[str, str]) -> None:
        super().__init__(keys)
        self.sitting = sitting
        self._typed = ""
        if sitting.in_round:
            self.notice = Text(f"Back in your unfinished round at {sitting.table.title}.", "accent")

    @property
    def _unsettled(self) -> View | None:
        """The round whose chips are still on the felt: in play, or with cards yet to be shown."""
        return self.sitting.view if self.sitting.in_round or self.felt.moving else None

    def wake(self) -> None:
        super().wake()
        self.felt.finish()

    def heading(self) -> Text:
        sitting = self.sitting
        notes = [] if sitting.player.is_saved else ["unsaved"]
        if sitting.style is Style.TEST:
            notes.insert(0, f"test {sitting.rounds_played + sitting.in_round}/{TEST_ROUNDS}")
        elif sitting.style:
            notes.insert(0, "practice")
        return Text.assemble((sitting.table.title, "heading"), ("  " + ", ".join(notes), "faint"))

    def figures(self) -> Iterable[Text]:
        view = self._unsettled
        staked = view.staked if view else 0
        unpaid = view.outcome.net if view and view.outcome else 0
        name = "Practice chips" if self.sitting.style else "Chips"
        yield figure(name, chips(self.sitting.bankroll - unpaid - staked))
        yield figure("Staked", chips(staked))

    def draw_body(self) -> None:
        sitting, rules = self.sitting, self.sitting.table.rules
        view = sitting.view
        self.felt.lay(scene_of(view) if view else self._empty_table(), rules_text.felt_print(rules))
        self.hints.display = sitting.hints_on
        if sitting.hints_on and self.felt.moving:
            self.hints.advise(rules, None, idle="")
        elif sitting.hints_on:
            self.hints.advise(rules, sitting.position)

    def standing_notice(self) -> Text:
        view = self.sitting.view
        if self.felt.moving:
            return Text()
        news = list(side_bets(view)) if view else []
        if self.sitting.choosing_again:
            return Text("Choose again. Your first choice is the one that counts in the review.")
        if view and self.sitting.in_round:
            peeked = ["The dealer peeked: no blackjack."] * view.peeked
            return Text(" ".join(peeked + news), "faint")
        if self.sitting.broke:
            offer = (
                f"Too few chips for this table. Take {chips(self.sitting.chips_on_offer)} new ones?"
            )
            return Text.assemble(" ".join(news), "\n", (offer, "accent"))
        if self.sitting.bet_was_lowered:
            news.append("The bet is lowered to what you can stake here.")
        return Text.assemble(" ".join(news), "\n", bet_line(self.sitting, self._typed))

    def keys(self) -> Iterable[Key]:
        sitting, view = self.sitting, self.sitting.view
        if view and sitting.in_round:
            yield from self.move_keys(view.moves)
        elif self.felt.moving or not (sitting.broke or sitting.test_is_over):
            yield self.key("deal", "Deal", "go_on")
            yield Key("↑↓", "Bet", "step_bet(1)")
            if sitting.chosen_table.rules.can_switch:
                yield self.key("super_match", "Match", "super_match")
        elif sitting.test_is_over:
            yield self.key("deal", "See your grade", "go_on")
        else:
            yield self.key("insure", "New chips", "move('insure')")
        if sitting.style is not Style.TEST:
            yield from (self.key("hints", "Hints", "hints"), self.key("chart", "Chart", "chart"))
        yield from (self.key("rules", "Rules", "rules"), BACK, QUIT)

    async def action_go_on(self) -> None:
        sitting = self.sitting
        if sitting.test_is_over:
            await self.action_back()
            return
        if self._typed:
            sitting.set_bets(self._take_typed(), sitting.super_match)
        if not sitting.broke:
            sitting.deal()
            assert sitting.view
            self.felt.play(deal_steps(sitting.view), self.game.settings.speed)

    def action_move(self, word: str) -> None:
        sitting, move = self.sitting, Move(word)
        if sitting.broke and move is Move.INSURE:
            sitting.take_new_chips()
            return
        before = sitting.view
        verdict = sitting.play(move)
        if verdict and sitting.choosing_again:
            self.notice = verdict_text(verdict, after=" Choose again.")
            return
        if verdict and verdict.decision.loss:
            self.notice = verdict_text(verdict)
        assert before and sitting.view
        self.felt.play(move_steps(before, move, sitting.view), self.game.settings.speed)

    def action_type(self, character: str) -> None:
        self.sitting.check_between_rounds()
        self._typed = (self._typed + character)[:_LONGEST_BET]

    def action_erase(self) -> None:
        self._typed = self._typed[:-1]

    def action_step_bet(self, direction: int) -> None:
        if self._typed:
            self.sitting.set_bets(self._take_typed(), self.sitting.super_match)
        self.sitting.step_bet(direction)

    def action_super_match(self) -> None:
        if self._typed:
            self.sitting.set_bets(self.sitting.bet, self._take_typed())
        else:
            self.sitting.toggle_super_match()

    def action_step_super_match(self, direction: int) -> None:
        if not self.sitting.super_match:
            raise IllegalMove("the up and down arrows change the bet")
        self.sitting.set_bets(self.sitting.bet, self.sitting.super_match + direction * CHIP)

    def action_hints(self) -> None:
        self.sitting.toggle_hints()

    async def action_chart(self) -> None:
        from tui_blackjack.ui.screens.chart import ChartPage

        self.sitting.check_help_allowed()
        table = self.sitting.table
        await self.game.open_solved([table], partial(ChartPage, table, self.sitting.position))

    async def action_rules(self) -> None:
        from tui_blackjack.ui.screens.rules import RulesPage

        await self.game.open(RulesPage(self.sitting.table))

    async def action_back(self) -> None:
        if self._typed:
            self._typed = ""
        elif self.sitting.rounds_played:
            from tui_blackjack.ui.screens.review import ReviewPage

            await self.game.replace(ReviewPage(self.sitting.review()))
        else:
            await self.game.back()

    def _take_typed(self) -> Cents:
        typed, self._typed = self._typed, ""
        return parse_chips(typed, "a bet")

    def _empty_table(self) -> Scene:
        sitting, table = self.sitting, self.sitting.chosen_table
        hands = table.rules.hands
        introduction = (
            rules_text.switch_introduction(table.rules) if sitting.is_first_switch else []
        )
        return Scene(
            hands=(Hand(),) * hands,
            stakes=(sitting.bet,) * hands,
            headline=f"Place your bet, then press {self._keys['deal'].title()}.",
            welcome=tuple(introduction or [f"Bets {rules_text.limits(table.rules)}"]),
        )
