"""The `stats` and `history` commands."""

import json
from argparse import Namespace
from collections.abc import Iterator
from datetime import date
from itertools import chain

from rich.text import Text

from tui_blackjack.cli.console import show
from tui_blackjack.engine import BadInput, sentence, signed_chips
from tui_blackjack.engine.amounts import json_amounts, json_chips, nearest_cent
from tui_blackjack.play.common.player import Player, saved_player
from tui_blackjack.play.records.achievements import Achievements
from tui_blackjack.play.records.review import Review
from tui_blackjack.reports.common.rounds import round_text
from tui_blackjack.reports.records.achievements_report import records_report
from tui_blackjack.reports.records.results import bankroll_lines, results_report, review_summary
from tui_blackjack.store.entries import ResultTotals
from tui_blackjack.store.history import PastRound, RoundHistory
from tui_blackjack.store.rehearsals import rehearsals
from tui_blackjack.store.tours import TourStore


def run_stats(args: Namespace) -> None:
    with saved_player() as player, player.database.transaction(write=False):
        review = Review(player.purse(args.practice))
        if args.json:
            achievements = Achievements(player)
            more = {"records": _records_data(achievements), "tour": achievements.tours()._asdict()}
            print(json.dumps(_review_data(review) | more))
            return
        report = results_report(review, plot_height=8)
        report.renderables.insert(0, Text(" ".join(bankroll_lines(review)), "heading"))
        if review.account.rounds:
            report.renderables.extend([Text(), review_summary(review, most_habits=5)])
        report.renderables.extend([Text(), records_report(Achievements(player))])
    show(report)


def _review_data(review: Review) -> dict[str, object]:
    return {
        "bankroll": json_chips(review.purse.bankroll()),
        "new_chips": json_chips(review.purse.new_chips()),
        **_totals_data(review.account),
        "counting": {
            "checks": len(review.count_checks),
            "checks_right": sum(is_right for _, is_right in review.count_checks),
            "wrong_bets": review.account.wrong_bets,
            "latest_wrong_bets": [each.number for each in review.wrong_bets],
        },
        "tables": [
            {"table": table.name, **_totals_data(at)} for table, at in review.by_table.items()
        ],
    }


def _records_data(achievements: Achievements) -> dict[str, object]:
    best = achievements.best_daily()
    best_daily = None
    if best:
        given_up, day = best
        best_daily = {"date": str(day), "given_up": json_chips(nearest_cent(given_up))}
    return {
        "longest_run": achievements.longest_run(),
        "best_daily": best_daily,
        "daily_streak": achievements.dailies.streak(date.today()),
        "highest_bankroll": json_chips(achievements.highest_bankroll()),
        "milestones": [milestone.title for milestone in achievements.reached()],
    }


def _totals_data(account: ResultTotals) -> dict[str, object]:
    parts = "from_edge", "from_mistakes", "luck", "normal_luck", "from_count", "from_betting"
    amounts = "net", "wagered", "expected", *parts, "side_wagered", "side_net"
    return {"rounds": account.rounds, **json_amounts(account, *amounts)}


def run_history(args: Namespace) -> None:
    with saved_player() as player:
        line = ""
        lines = _tour_lines(player, args) if args.tour else _purse_lines(player, args)
        for line in lines:
            print(line)
        if not (line or args.json):
            print("No rounds yet.")


def _purse_lines(player: Player, args: Namespace) -> Iterator[str]:
    purses = [player.purse(args.practice)]
    if args.rehearsal:
        purses = [each.purse(player.database) for each in rehearsals(player.database)]
    return map(_json_line if args.json else _line, chain.from_iterable(map(RoundHistory, purses)))


def _tour_lines(player: Player, args: Namespace) -> Iterator[str]:
    from tui_blackjack.play.tour.controller import load_state
    from tui_blackjack.play.tour.seeds import code_of, edition_of, format_seed

    for saved in TourStore(player.database):
        seed = saved.seed
        tour_data: dict[str, object] = {"edition": edition_of(seed)}
        if code := code_of(seed):
            tour_data["code"] = code
        for attempt in load_state(player, saved).attempts:
            for played in (each for each in attempt.rounds if each.round_.outcome):
                added = {"net": json_chips(played.net), "seed": seed, "stop": attempt.place.name}
                words = f"net {signed_chips(played.net)}  {round_text(played.round_.view())}"
                if args.json:
                    yield json.dumps(played.record.to_data() | added | tour_data)
                else:
                    yield f"seed {format_seed(seed)}  {attempt.place.name}  {words}"


def _json_line(past: PastRound) -> str:
    added = {"net": json_chips(past.net), "ended_at": past.ended_at.isoformat()}
    return json.dumps(past.record.to_data() | added)


def _line(past: PastRound) -> str:
    try:
        hands = round_text(past.replay().view())
    except BadInput as damage:
        hands = sentence(damage)
    when = f"{past.ended_at.astimezone():%Y-%m-%d %H:%M}"
    net = signed_chips(past.net)
    return f"{past.number:>5}  {when}  {past.record.table}  net {net}  {hands}"
