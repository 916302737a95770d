import json
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain

from tui_blackjack.engine.errors import BadInput, sentence
from tui_blackjack.engine.money import json_chips, signed_chips
from tui_blackjack.play.player import Player, saved_player
from tui_blackjack.reports.rounds import round_text
from tui_blackjack.store.history import History, PastRound
from tui_blackjack.store.rehearsals import rehearsals
from tui_blackjack.store.tours import Tours


def run(args: Namespace) -> None:
    with saved_player() as player:
        line = ""
        for line in (_tour_lines if args.tour else _purse_lines)(player, args):
            print(line)
        if not (line or args.json):
            print("No rounds yet.")


def _purse_lines(player: Player, args: Namespace) -> Iterator[str]:
    purses = [player.purse(args.practice)]
    if args.rehearsal:
        purses = [each.purse(player.database) for each in rehearsals(player.database)]
    return map(_json_line if args.json else _line, chain.from_iterable(map(History, purses)))


def _tour_lines(player: Player, args: Namespace) -> Iterator[str]:
    from tui_blackjack.play.tour.keeper import saved_journey
    from tui_blackjack.play.tour.seeds import code_of, edition_of, written

    for saved in Tours(player.database):
        seed = saved.seed
        which = {"edition": edition_of(seed)} | ({"code": code_of(seed)} if code_of(seed) else {})
        for visit in saved_journey(player, saved).visits:
            for played in (each for each in visit.rounds if each.round_.outcome):
                added = {"net": json_chips(played.net), "seed": seed, "stop": visit.place.name}
                words = f"net {signed_chips(played.net)}  {round_text(played.round_.view())}"
                as_json = json.dumps(played.record.to_data() | added | which)
                yield as_json if args.json else f"seed {written(seed)}  {visit.place.name}  {words}"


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
