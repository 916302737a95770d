"""What a stop adds to a round's motion: a sharp move, the bar filling, a toll, and a lost life."""

from collections.abc import Iterator

from tui_blackjack.play.tour.journey import Journey, Stage
from tui_blackjack.ui.felt.moments import Flourish, Moment
from tui_blackjack.ui.felt.motion import Beat, beats_to
from tui_blackjack.ui.felt.scene import Scene

_FILLING = 8  # frames
_A_FRAME = 0.04  # seconds
_BRIEF, _LONG = 0.55, 0.95
_SHARP = Moment(
    "SHARP", "The chart would have missed that: a coin for you", "sky", Flourish.SPARKLE
)


def round_beats(journey: Journey, start: Scene) -> Iterator[Beat]:
    """For the step that has just been taken."""
    assert journey.latest
    view = journey.latest.round_.view()
    if journey.was_sharp:
        yield Beat(start, seconds=_BRIEF, moment=_SHARP)
    *beats, last = beats_to(view, journey.latest.events, start)
    yield from beats
    if view.outcome:
        for frame in range(1, _FILLING + 1):
            yield Beat(
                last.scene._replace(banked=view.outcome.net * frame // _FILLING), seconds=_A_FRAME
            )
    if journey.stage in (Stage.SHORT, Stage.OUT) and journey.book.pays_early:
        left = f"You fell short. Lives left: {journey.held.lives}"
        yield Beat(
            last.scene, seconds=_LONG, moment=Moment("LIFE LOST", left, "flame", Flourish.COLLAPSE)
        )
    yield last


def toll_beats(journey: Journey, scene: Scene) -> Iterator[Beat]:
    """Of a journey that is about to pay. The last hand stays in view."""
    caption = f"{journey.visits[-1].place.name} is behind you"
    yield Beat(scene, seconds=_LONG, moment=Moment("PAID", caption, "gold", Flourish.RAIN))
