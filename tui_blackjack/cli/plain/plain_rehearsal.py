"""Beginning a rehearsal in lines of text."""

from collections.abc import Iterator, Sequence

from tui_blackjack.cli.plain.plain_game import PlainGame
from tui_blackjack.cli.plain.talk import converse, say
from tui_blackjack.engine.cards import Card
from tui_blackjack.play.card_counter import CardCounter
from tui_blackjack.play.player import Player
from tui_blackjack.play.rehearsing import sit_to_rehearse
from tui_blackjack.reports.real_table_text import giving_up_question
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
            elif answer not in ("y", "yes"):
                say("Your unfinished rehearsal is kept.")
                return
        rehearsal = begin_rehearsal(player.database, wanted)
        PlainGame(sit_to_rehearse(player, rehearsal, spots, counter, top)).play(lines)

    converse(player, play)
