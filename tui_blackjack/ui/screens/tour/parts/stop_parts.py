"""What a stop adds to the felt: its side panel, and its own animations."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain

from textual.geometry import clamp

from tui_blackjack.engine import Cents, chips
from tui_blackjack.play.tour.state import Stage, TourState
from tui_blackjack.reports.tour import stop_text
from tui_blackjack.reports.tour.amounts import short_chips, target_text
from tui_blackjack.reports.tour.choices import favour_card, trick_name
from tui_blackjack.ui.felt.announcements import Announcement, Effect
from tui_blackjack.ui.felt.canvas import width_of
from tui_blackjack.ui.felt.motion import Keyframe, keyframes_to
from tui_blackjack.ui.felt.scene import Scene
from tui_blackjack.ui.screens.tour.parts.choice_cards import FavourLook, deck_strip, held_favour
from tui_blackjack.ui.widgets.side_panel import PanelLine, SidePanel, heading, labelled, wrapped

_ROWS_BESIDES_FAVOURS = 6
_ROOM_FOR_THE_TWIST = 30
_BANKING_FRAMES = 8  # frames
_FRAME_SECONDS = 0.04  # seconds
_BRIEF, _LONG = 0.55, 0.95
_SHARP = Announcement("SHARP", "Better than the usual play: a coin for you", "sky", Effect.SPARKLE)


class StopPanel(SidePanel):
    """The side panel at a stop: the toll, the chance of paying it, favours, tricks and deck."""

    _state: TourState | None = None
    _chance = ""
    _overruled: Collection[str] = ()
    _counting: tuple[str, Cents] | None = None  # the favour that fires, and what has come in

    def show(self, state: TourState, chance: str, overruled: Collection[str]) -> None:
        self._state, self._chance, self._overruled = state, chance, overruled
        self._counting = None
        self.repaint()

    def follow(self, scene: Scene) -> None:
        """Light each favour and fill the toll's bar as the animation counts up a win.

        All else stays as it was, so as not to reveal a card early.
        """
        if (scene.firing or scene.banked) and self._counting != (scene.firing, scene.banked):
            self._counting = scene.firing, scene.banked
            self.repaint()

    def parts(self, width: int) -> Iterator[list[PanelLine]]:
        if not (state := self._state):
            return
        attempt = state.attempts[-1]
        yield list(self._toll_lines(state, width))
        if self.size.height >= _ROOM_FOR_THE_TWIST:
            twist = wrapped(attempt.place.twist.sentence, width, "page.plain")
            yield [heading("The twist", "", width), *twist]
        yield from self._favour_parts(state, width)
        tricks: list[PanelLine] = []
        playable = state.playable_tricks(state.trick_keys)
        for number, trick in state.trick_keys.items():
            style = "chosen" if trick in playable else "page.faint"
            key = "x" if attempt.place.twist.bars_tricks else number
            tricks.append(([(f" {key} {trick_name(trick)} ", style)], f"trick({number})"))
        strip, label = deck_strip(attempt.rules.deck), ("Deck ", "page.faint")
        yield [*tricks, ([label, *strip] if width_of([label, *strip]) <= width else strip, "")]

    def _toll_lines(self, state: TourState, width: int) -> Iterator[PanelLine]:
        attempt = state.attempts[-1]
        purse, toll = attempt.purse, attempt.stop.toll
        if self._counting:
            _, banked = self._counting
            purse += banked
        start = attempt.stop.purse  # which is lent, so the bar shows only what is won
        filled = clamp(width * (purse - start) // (toll - start), 0, width)
        tone = "page.good" if purse >= toll else "page.accent"
        if start:
            won = f"{'+' if purse > start else ''}{short_chips(purse - start)}"
            yield labelled((target_text(attempt.target), "page.heading"), (won, tone), width), ""
        else:
            raised = f"{chips(purse)} of {chips(toll)}"
            yield labelled(("Toll", "page.heading"), (raised, "page.heading"), width), ""
        yield [("█" * filled, tone), ("·" * (width - filled), "page.faint")], ""
        yield [(stop_text.standing_text(toll, purse), tone)], ""
        yield labelled(("Chance", "page.faint"), (self._chance, "page.plain"), width), ""

    def _favour_parts(self, state: TourState, width: int) -> Iterator[list[PanelLine]]:
        attempt, latest = state.attempts[-1], state.latest
        favours = attempt.held.in_force(state.config, attempt.place.twist)
        spare = self.size.height - _ROWS_BESIDES_FAVOURS - len(state.held.tricks)
        rows = 2 if 2 * len(favours) <= spare else 1
        paid = Counter[str]()
        for hand in latest.round_.hands if latest else ():
            paid.update({each.boost.name: each.after - each.before for each in hand.fired})
        lit = {*paid, *(each.boost.name for each in stop_text.potential_win(state)[1])}
        cards = []
        for favour in favours:
            name = favour.name
            light = FavourLook.LIT if name in lit else FavourLook.IDLE
            if self._counting:
                light = FavourLook.FIRING if name == self._counting[0] else FavourLook.IDLE
            brief = f"paid +{short_chips(paid[name])}" if name in paid else favour.brief
            if name in self._overruled:
                light, brief = FavourLook.OVERRULED, "not here"
            height = rows if favour.brief else 1
            runs = held_favour(favour_card(favour), brief, light, width, height)
            cards.append([(line, "") for line in runs])
        pays = "" if self._counting else stop_text.potential_win_text(state)
        cards.append([([(pays, "page.accent")], "")])
        if self.size.height >= _ROOM_FOR_THE_TWIST:
            yield from cards
        else:  # as one part, with no blank lines between
            yield list(chain(*cards))


def round_keyframes(state: TourState, start: Scene) -> Iterator[Keyframe]:
    """Yield the animation of the step that has just been taken at a stop."""
    assert state.latest
    view = state.latest.round_.view()
    if state.was_sharp:
        yield Keyframe(start, seconds=_BRIEF, announcement=_SHARP)
    *keyframes, last = keyframes_to(view, state.latest.events, start)
    yield from keyframes
    if view.outcome:
        for frame in range(1, _BANKING_FRAMES + 1):
            banked = view.outcome.net * frame // _BANKING_FRAMES
            yield Keyframe(last.scene._replace(banked=banked), seconds=_FRAME_SECONDS)
    if state.stage in (Stage.SHORT, Stage.OUT) and state.config.pays_early:
        left = f"You fell short. Lives left: {state.held.lives}"
        announcement = Announcement("LIFE LOST", left, "flame", Effect.COLLAPSE)
        yield Keyframe(last.scene, seconds=_LONG, announcement=announcement)
    elif state.stage is Stage.TOLL:
        yield Keyframe(last.scene, seconds=_LONG, announcement=_passed(state))
    yield last


def _passed(state: TourState) -> Announcement:
    attempt = state.attempts[-1]
    if attempt.doublings and "big_win" in state.config.earnings:
        caption = f"{(attempt.purse - attempt.opening) // attempt.target:,} times the toll"
        return Announcement("BIG WIN", caption, "gold", Effect.RAIN)
    return Announcement("PASSED", f"{attempt.place.name} is behind you", "gold", Effect.RAIN)
