"""Each layer knows every rule, at every value. The rules are found from `Rules` itself."""

import pytest

from tests.helpers import ROOT, table_with
from tui_blackjack.config.rule_shorthand import RULE_PATTERNS
from tui_blackjack.config.rule_words import DESCRIPTIONS, ROWS, choices_for, rule_text
from tui_blackjack.config.shorthand import shorthand_of
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import Rules, Table
from tui_blackjack.engine.rules import ALLOWED, LIMITS
from tui_blackjack.play.lobby.draft import TableDraft
from tui_blackjack.reports.common.rules_text import all_rules_line, rules_in_full


def test_no_layer_lacks_a_rule_or_has_one_too_many():
    assert set(Rules._fields) == set(ALLOWED) == set(DESCRIPTIONS)
    assert set(RULE_PATTERNS) == set(ROWS) == set(ALLOWED) - {"boosts"}  # only a file has those


@pytest.mark.parametrize("key", [key for key in Rules._fields if key != "boosts"])
def test_each_value_has_its_own_shorthand_words_and_row(key):
    tables = {value: table_with(key, value) for value in ALLOWED[key].values}
    for value, rules in tables.items():
        assert find_table(shorthand_of(rules, find_table("six-deck").rules)).rules == rules
        assert rule_text(rules, key).phrase
        assert not any("  " in said for _, said in rules_in_full(Table("", "", rules)))
        if DESCRIPTIONS[key].offered:
            assert choices_for(key, value)[value]
        else:
            draft = TableDraft(Table("", "", table_with(key, next(iter(tables)))))
            draft.type_in(key, rule_text(rules, key).choice)
            assert draft.rules == rules
    tables.pop("usual", None)  # which is another of the side bets
    assert len({str(rules_in_full(Table("", "", rules))) for rules in tables.values()}) == len(
        tables
    )
    assert key in LIMITS or len(set(map(all_rules_line, tables.values()))) == len(tables)
    assert f"`{key}`" in (ROOT / "docs/rules.md").read_text("utf-8")
