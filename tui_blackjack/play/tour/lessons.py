"""What a first tour has to explain, each thing as it first appears."""

from collections.abc import Collection, Iterator

from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.settlement import Result
from tui_blackjack.play.tour.journey import Journey, Stage

_OF_A_STAGE = {Stage.SHOP: "shop", Stage.ROAD: "road", Stage.SHORT: "life"}


def lesson_for(journey: Journey, taught: Collection[str]) -> str:
    """One topic of assets/tour/words.toml, or none. They are written for the newest edition."""
    topics = _topics(journey) if journey.book.pays_early else ()
    return next((topic for topic in topics if topic not in taught), "")


def _topics(journey: Journey) -> Iterator[str]:
    stage, played = journey.stage, journey.latest
    if stage is Stage.PICK:
        yield "tour"
        yield from ["soft"] * any("soft " in each.sentence for each in journey.offers)
        yield "together"
        yield from ["full"] * journey.held.is_full(journey.book)
    elif stage in _OF_A_STAGE:
        yield _OF_A_STAGE[stage]
    elif stage is Stage.DEAL and not played:
        yield "toll"
    elif played and stage in (Stage.DEAL, Stage.MOVE, Stage.TOLL):
        round_ = played.round_
        appearing = {
            "switch": Move.SWITCH in round_.moves,
            "trick": bool(round_.tricks),
            "lit": Move.HIT in round_.moves,
            "double": Move.DOUBLE in round_.moves,
            "split": Move.SPLIT in round_.moves,
            "22": any(each.result is Result.DEALER_22 for each in round_.hands),
            "sharp": bool(played.sharp),
            "coins": stage is Stage.TOLL,
            "chart": Move.HIT in round_.moves,
        }
        yield from (topic for topic, is_here in appearing.items() if is_here)
