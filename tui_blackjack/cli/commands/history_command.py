import json
from argparse import Namespace
from collections.abc import Iterator

from tui_blackjack.engine.errors import BadInput, sentence
from tui_blackjack.engine.money import json_chips, signed_chips
from tui_blackjack.play.player import Player, saved_player
from tui_blackjack.reports.rounds import round_text
from tui_blackjack.store.history import History, PastRound


def run(args: Namespace) -> None:
    with saved_player() as player:
        line = ""
        for line in (_tour_lines if args.tour else _purse_lines)(player, args):
            print(line)
        if not (line or args.json):
            print("No rounds yet.")


def _purse_lines(player: Player, args: Namespace) -> Iterator[str]:
    return map(_json_line if args.json else _line, History(player.purse(args.practice)))


def _tour_lines(player: Player, args: Namespace) -> Iterator[str]:
    from tui_blackjack.play.tour.tour import all_journeys

    for journey in all_journeys(player):
        seed = journey.itinerary.seed
        for visit in journey.visits:
            for record, round_, _ in visit.rounds:
                if outcome := round_.outcome:
                    added = {"net": json_chips(outcome.net), "seed": seed, "stop": visit.stop.name}
                    words = f"net {signed_chips(outcome.net)}  {round_text(round_.view())}"
                    as_json = json.dumps(record.to_data() | added)
                    yield as_json if args.json else f"seed {seed}  {visit.stop.name}  {words}"


def _json_line(past: PastRound) -> str:
    added = {"net": json_chips(past.net), "ended_at": past.ended_at.isoformat()}
    return json.dumps(past.record.to_data() | added)


def _line(past: PastRound) -> str:
    try:
        hands = round_text(past.replay().view())
    except BadInput as damage:
        hands = sentence(damage)
    return (
        f"{past.number:>5}  {past.ended_at.astimezone():%Y-%m-%d %H:%M}  {past.record.table}  "
        f"net {signed_chips(past.net)}  {hands}"
    )
