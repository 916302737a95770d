import json
from argparse import Namespace

from tui_blackjack.engine.money import json_chips, signed_chips
from tui_blackjack.play.player import saved_player
from tui_blackjack.reports.rounds import round_text
from tui_blackjack.store.history import History


def run(args: Namespace) -> None:
    with saved_player() as player:
        history = History(player.purse(args.practice))
        for number, ended_at, net, record in history:
            if args.json:
                when = ended_at.isoformat()
                print(json.dumps(record.to_data() | {"net": json_chips(net), "ended_at": when}))
            else:
                print(
                    f"{number:>5}  {ended_at.astimezone():%Y-%m-%d %H:%M}  {record.table}  "
                    f"net {signed_chips(net)}  {round_text(record.replay().view())}"
                )
        if not args.json and not history:
            print("No rounds yet.")
