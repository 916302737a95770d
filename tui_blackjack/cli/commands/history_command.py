import json
from argparse import Namespace

from tui_blackjack.engine.errors import BadInput, sentence
from tui_blackjack.engine.money import json_chips, signed_chips
from tui_blackjack.play.player import saved_player
from tui_blackjack.reports.rounds import round_text
from tui_blackjack.store.history import History, PastRound


def run(args: Namespace) -> None:
    with saved_player() as player:
        history = History(player.purse(args.practice))
        for past in history:
            print(_json_line(past) if args.json else _line(past))
        if not args.json and not history:
            print("No rounds yet.")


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
