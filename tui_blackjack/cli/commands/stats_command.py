import json
from argparse import Namespace
from datetime import date

from rich.text import Text

from tui_blackjack.cli.console import show
from tui_blackjack.engine.money import json_chips, nearest_cent
from tui_blackjack.play.honours import Honours
from tui_blackjack.play.player import saved_player
from tui_blackjack.play.review import Review
from tui_blackjack.reports.honours_report import records_report
from tui_blackjack.reports.results import results, review_summary, standing
from tui_blackjack.store.entries import Account


def run(args: Namespace) -> None:
    with saved_player() as player, player.database.transaction(write=False):
        review = Review(player.purse(args.practice))
        if args.json:
            honours = Honours(player)
            more = {"records": _records(honours), "tour": honours.tours()._asdict()}
            print(json.dumps(_data(review) | more))
            return
        report = results(review, plot_height=8)
        report.renderables.insert(0, Text(" ".join(standing(review)), "heading"))
        if review.account.rounds:
            report.renderables.extend([Text(), review_summary(review, most_habits=5)])
        report.renderables.extend([Text(), records_report(Honours(player))])
    show(report)


def _data(review: Review) -> dict[str, object]:
    return {
        "bankroll": json_chips(review.purse.bankroll()),
        "new_chips": json_chips(review.purse.new_chips()),
        **_figures(review.account),
        "counting": {
            "checks": len(review.count_checks),
            "checks_right": sum(is_right for _, is_right in review.count_checks),
            "wrong_bets": review.account.wrong_bets,
            "latest_wrong_bets": [each.number for each in review.wrong_bets],
        },
        "tables": [{"table": table.name, **_figures(at)} for table, at in review.by_table.items()],
    }


def _records(honours: Honours) -> dict[str, object]:
    best = honours.best_daily()
    return {
        "longest_run": honours.longest_run(),
        "best_daily": best
        and {"date": str(best[1]), "given_up": json_chips(nearest_cent(best[0]))},
        "daily_streak": honours.dailies.streak(date.today()),
        "highest_bankroll": json_chips(honours.highest_bankroll()),
        "milestones": [milestone.title for milestone in honours.reached()],
    }


def _figures(account: Account) -> dict[str, object]:
    amounts = ("net", "wagered", "expected", "from_edge", "from_mistakes", "luck", "normal_luck")
    return {
        "rounds": account.rounds,
        **{
            name: json_chips(getattr(account, name))
            for name in (*amounts, "from_count", "from_betting", "side_wagered", "side_net")
        },
    }
