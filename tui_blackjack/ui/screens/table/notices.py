"""The lines under a table's felt."""

from collections.abc import Iterator

from textual.content import Content

from tui_blackjack.engine.money import chips
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.reports.count_text import SHUFFLED, count_question, sitting_down_text
from tui_blackjack.reports.honours_report import milestone_news
from tui_blackjack.reports.remarks import remark
from tui_blackjack.reports.review_text import downfall_lines
from tui_blackjack.reports.rounds import extras
from tui_blackjack.reports.table_change_text import table_change
from tui_blackjack.ui.screens.table.betting import Betting
from tui_blackjack.ui.widgets.line import ACCENT, CHOSEN


def greeting(sitting: Sitting) -> Content:
    back = (
        f"Back in your unfinished round at {sitting.table.title}."
        if sitting.rounds.in_round
        else ""
    )
    said = back, table_change(sitting), sitting_down_text(sitting)
    return Content.styled("\n".join(filter(None, said)), ACCENT)


def notice(
    sitting: Sitting, news: Content, nod: Content, betting: Betting, remarks: bool
) -> Content:
    """News takes the place of the rest, but never of a shuffle or a question."""
    if sitting.rounds.in_round:
        return news or _in_a_round(sitting, nod)
    questions = list(_questions(sitting, betting.typed.text))
    if news:
        return Content("\n").join(
            [news, *([SHUFFLED] if sitting.has_just_shuffled else []), *questions]
        )
    if remarks and (remarked := remark(sitting.decisions_to_remark_on)):
        nod = Content.styled(f"{remarked} ", "$faint")
    if sitting.new_milestones:
        nod = Content.styled(f"{milestone_news(sitting.new_milestones)} ", ACCENT)
    if change := table_change(sitting):
        nod = Content.styled(f"{change} ", ACCENT)
    said = nod + " ".join(_after_a_round(sitting))
    if sitting.chips.downfall and not said:  # it needs the line
        return Content("\n").join(questions)
    return Content("\n").join([said, *(questions or [betting.line()])])


def _in_a_round(sitting: Sitting, nod: Content) -> Content:
    if sitting.guidance.choosing_again:
        return Content("Choose again. Your first choice is the one that counts in the review.")
    view = sitting.rounds.view
    assert view
    peek = ["The dealer has checked, and has no blackjack."] if view.peeked else []
    return nod + Content.styled(" ".join([*peek, *extras(view)]), "$faint")


def _after_a_round(sitting: Sitting) -> Iterator[str]:
    if view := sitting.rounds.view:
        yield from extras(view)
    if sitting.has_just_shuffled:
        yield SHUFFLED
    if sitting.chips.bet_was_lowered and not sitting.chips.broke:
        yield "The bet is lowered to what you can stake here."


def _questions(sitting: Sitting, typed: str) -> Iterator[Content]:
    if sitting.guidance.checks.is_due:
        yield Content.assemble(f"{count_question(sitting)} ", (f" {typed}_ ", CHOSEN))
    if sitting.chips.downfall:
        lasted, bars, parts = downfall_lines(sitting.chips.downfall)
        yield Content.assemble(f"{lasted} ", (bars, "$error"), f"\n{parts}")
    if sitting.chips.are_on_offer:
        offer = f"Too few chips for this table. Take {chips(sitting.chips.on_offer)} new ones?"
        yield Content.styled(offer, ACCENT)
