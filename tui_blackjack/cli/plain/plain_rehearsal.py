"""A rehearsal in lines of text."""

import shlex
from collections.abc import Iterator, Sequence

from tui_blackjack.cli.plain.plain_game import PlainGame
from tui_blackjack.cli.plain.talk import YES, converse, say
from tui_blackjack.cli.plain.text import chart_lines, table_lines
from tui_blackjack.coach.judging.verdicts import Verdict
from tui_blackjack.engine import Card
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.counting.card_counter import CardCounter
from tui_blackjack.play.table.rehearsing import Rehearsing, sit_to_rehearse
from tui_blackjack.reports.learning.chart_tables import how_to_add_points, points_list
from tui_blackjack.reports.table.real_table_text import (
    afterthoughts,
    giving_up_question,
    mistake_lines,
    verdict_lines,
)
from tui_blackjack.store.rehearsals import Rehearsal, begin_rehearsal, would_give_up


def rehearse_plain(
    player: Player,
    wanted: Rehearsal,
    spots: int | None,
    counter: CardCounter | None,
    top: Sequence[Card],
) -> None:
    def play(lines: Iterator[str]) -> None:
        nonlocal wanted, spots, counter  # after a fault, it goes on with the one that was chosen
        if unfinished := would_give_up(player.database, wanted):
            keys = "Y gives it up, N keeps it, C carries on with it."
            say(f"{giving_up_question(player.database, unfinished)} {keys}")
            if (answer := next(lines, "")) in ("c", "carry on"):
                wanted, spots, counter = unfinished, None, None
            elif answer not in YES:
                say("Your unfinished rehearsal is kept.")
                return
        rehearsal = begin_rehearsal(player.database, wanted)
        PlainRehearsal(sit_to_rehearse(player, rehearsal, spots, counter, top)).play(lines)

    converse(player, play)


class PlainRehearsal(PlainGame):
    sitting: Rehearsing

    def _say_what_for(self) -> None:
        rounds = f"{self.sitting.rounds_rehearsed} of {self.sitting.rehearsal.rounds} rounds played"
        leaving = "Q keeps it for later" if self.sitting.player.is_saved else "Q leaves"
        say(f'A rehearsal, with {rounds}. {leaving}, and "end" ends it.')
        say("Add up your own hands, or T shows the totals. C looks at your pocket card.")

    def obey(self, line: str) -> None:
        sitting, advisor = self.sitting, self.sitting.advisor
        if line in ("t", "hint"):
            sitting.guidance.toggle_hints()
            say(f"Totals are {'off' if sitting.guidance.hides_totals else 'on'}.")
            say(*table_lines(sitting))
        elif line in ("c", "chart"):
            sitting.look_at_the_card()
            say(*chart_lines(advisor))
            if advisor.rules.can_switch:
                say(how_to_add_points(advisor), points_list(advisor).plain)
        elif line == "end":
            sitting.finish()
        else:
            super().obey(line)

    def _said_of_a_move(self, verdict: Verdict | None) -> list[str]:
        return [self.sitting.signal]

    def part(self) -> None:
        self.sitting.notice_an_ending()
        if not self.is_over:
            super().part()
            return
        readiness, name = self.sitting.finish(), shlex.quote(self.sitting.table.name)
        say(*verdict_lines(readiness), *mistake_lines(readiness), *afterthoughts(readiness))
        say(f"For a pocket card: tui-blackjack chart {name} --html")
