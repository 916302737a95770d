import pytest

from tests.helpers import on_disk, play, rules_of, sit
from tui_blackjack.config.tables import find_table
from tui_blackjack.reports.rules import about


@pytest.mark.parametrize(
    ("text", "base", "changes"),
    [
        ("6d, s17 das ls", "six-deck", {"dealer_hits_soft_17": False, "surrender": "any"}),
        ("SD 6 to 5 D10", "six-deck", {"decks": 1, "blackjack_pays": "6:5", "double_on": "10-11"}),
        ("6/5 8 decks CSM", "six-deck", {"decks": 8, "blackjack_pays": "6:5", "penetration": 0}),
        ("switch 80%", "switch", {"penetration": 80}),
        ("50%", "six-deck", {"penetration": 50}),
        ("ES10 ENHC sp2", "six-deck", {"peek": "never", "surrender": "not-ace", "split_to": 2}),
        ("switch-vegas 8D", "switch-vegas", {"decks": 8}),
        ("single-deck RSA HSA", "single-deck", {"resplit_aces": True, "hit_split_aces": True}),
    ],
)
def test_shorthand_is_read_and_its_name_reads_back(text, base, changes):
    table = find_table(text)
    assert table.rules == rules_of(base, **changes)
    assert find_table(table.name) == table


def test_the_name_states_every_rule():
    assert find_table("s17 ls").name == "6D S17 3:2 DAS DA2 SP4 NRSA NHSA PEEK LS 75%"
    said = "As six-deck, but the dealer stands on soft 17 and you may surrender."
    assert about(find_table("s17 ls")) == said


def test_a_table_in_shorthand_is_saved_and_remembered(run):
    play(sit("6D S17 LS", "T T 6 5", player=on_disk()), "surrender")
    assert on_disk().last_table() == find_table("6D S17 LS")
    assert run("replay - --json", stdin=run("history --json").out).json["net"] == -5
