"""The guided game, on the real felt."""

from collections.abc import Iterable

from textual.content import Content

from tui_blackjack.coach.teaching.guided import GuidedGame, load_script
from tui_blackjack.engine import Move
from tui_blackjack.play.common.player import Player
from tui_blackjack.ui.felt.motion import Keyframe, keyframes_to
from tui_blackjack.ui.felt.scene import Scene, bets_placed, scene_of
from tui_blackjack.ui.keyboard import move_action, move_keys
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, redrawing
from tui_blackjack.ui.screens.common.menu_screen import ChoiceScreen, MenuChoice
from tui_blackjack.ui.widgets.key_bar import KeyHint


class GuidedChoiceScreen(ChoiceScreen):
    """The choice between the whole guided game and only its part on Switch."""

    def __init__(self, context: PageContext) -> None:
        self._player = context.player
        context.player.note_guided_game(is_finished=False)
        choices = [
            MenuChoice("From the start", "I have never played. About five minutes.", "start(True)"),
            MenuChoice(
                "Just Switch", "I know blackjack: show me what is different.", "start(False)"
            ),
        ]
        about = "The cards are stacked, and no chips are at stake."
        super().__init__("The guided game", about, choices)

    async def action_start(self, from_the_start: bool) -> None:
        script = load_script("blackjack", "switch") if from_the_start else load_script("switch")
        await self.app.switch_screen(GuidedScreen(GuidedGame(script), self._player))


class GuidedScreen(FeltScreen):
    """The tutorial: scripted rounds in which only the prompted move is accepted."""

    BINDINGS = [*move_keys(*Move)]

    def __init__(self, game: GuidedGame, player: Player) -> None:
        super().__init__("The guided game", "no chips at stake")
        self._game, self._player = game, player

    def choices(self) -> list[KeyHint]:
        move = self._game.cue.move
        return [self.offer(move_action(move))] if move else []

    def buttons(self) -> list[KeyHint]:
        return self.choices() or [self.offer("go_on", "Continue")]

    def redraw(self) -> None:
        game = self._game
        (offer,) = self.buttons()
        scene = scene_of(game.round.view())
        if not game.round.outcome:
            scene = scene._replace(headline=f"Press {offer.key} to {offer.label.lower()}.")
        self.title_bar.figures = (("Round", f"{game.number}/{game.rounds}"),)
        self.lay(scene, game.round.rules)
        words = Content.styled(game.cue.words.format(key=offer.key), "bold")
        self.notice.say(Content() if self.felt.moving else words)
        self.key_bar.show(offer)

    def play(self, move: Move) -> bool:
        if is_asked_for := self._game.cue.move is move:
            self._game.go_on()
        return is_asked_for

    def keyframes_from(self, start: Scene) -> Iterable[Keyframe]:
        return keyframes_to(self._game.round.view(), self._game.round.events, start)

    @redrawing
    async def action_go_on(self) -> None:
        game, before = self._game, self._game.round
        if game.cue.move is None:
            game.go_on()
        if game.is_over:
            self._player.note_guided_game()
            app = self.app  # this screen is about to be closed
            await app.run_action("lobby.home")
            await app.run_action("learning.open")
        elif game.round is not before:
            self.animate_from(bets_placed(game.round.rules, game.round.bet))
