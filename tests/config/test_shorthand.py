import pytest

from tests.helpers import TABLES, on_disk, play, random_rules, rules_of, sit
from tui_blackjack.config.shorthand import shorthand_of, word_for
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import BadInput
from tui_blackjack.engine.allowed import FLAG
from tui_blackjack.engine.rules import ALLOWED
from tui_blackjack.reports.common.rules_text import table_summary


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
    said = "As Six Deck, but the dealer stands on soft 17 and you may surrender."
    assert table_summary(find_table("s17 ls")) == said


def test_a_table_in_shorthand_is_saved_and_remembered(run):
    play(sit("6D S17 LS", "T T 6 5", player=on_disk()), "surrender")
    assert on_disk().last_table() == find_table("6D S17 LS")
    assert run("replay - --json", stdin=run("history --json").out).json["net"] == -5


@pytest.mark.parametrize(
    ("text", "same_as"),
    [
        ("5/6", "6D 83%"),
        ("4.5/6 S17", "6D S17 75%"),
        ("1.25/2 pen", "2D 63%"),
        ("83.3%", "83%"),
        ("8D 75% pen", "8D 75%"),
        ("pen 62.5 8D", "8D 63%"),
        ("pen 2 8D", "8D 75%"),
        ("double-deck pen .75", "2D 63%"),
        ("1.5 decks cut", "six-deck"),
        ("8 decks, 2 decks cut off", "8D"),
        ("$25-$1,000", "min 25 max 1000"),
        ("switch 25-1000 80%", "switch $25 minimum, $1000 max, 80%"),
        ("5 to 2000 3 to 2", "max 2000"),
        ("6-5", "6:5"),
        ("blackjack pays 6 to 5", "6/5"),
        ("NoDAS", "NDAS"),
        ("no-DAS D2 NLS", "NDAS"),
        ("ds sr; rsa", "LS RSA"),
        ("eight-deck, no double after split", "8D NDAS"),
        ("single deck, H17", "1D"),
        ("single-deck H17", "single-deck dealer hits soft 17"),
        ("the dealer does not hit soft 17 and surrender is allowed", "S17 LS"),
        ("RSA not allowed, no resplit", "SP2"),
        ("no resplit aces", "six-deck"),
        ("double on 9, 10 or 11 only", "D9"),
        ("no hole card, early surrender", "ENHC ES"),
        ("switch, dealer 22 busts, dealer wins ties", "switch-taj"),
        ("switch blackjack pushes 22", "switch-22"),
        ("Spanish 21 H17", "spanish-21"),
        ("8D spanish21 S17", "spanish-21 8D S17"),
        ("Spanish 21 bonus 21", "spanish-21"),
        ("Free Bet", "free-bet"),
        ("Free Bet Blackjack 6:5", "free-bet 6:5"),
        ("free bet blackjack pays 3:1", "free-bet 3:1"),
        ("Blackjack Switch", "switch"),
        ("Switch, Las Vegas 8D", "switch-vegas 8D"),
        ("European blackjack", "european"),
        ("21+3 5/6", "83% 21+3"),
        ("21+3 25-1,000 6 decks", "25-1000 21+3"),
        ("21+3 25-25", "25-25 21+3"),
    ],
)
def test_rules_as_people_write_them(text, same_as):
    table = find_table(text)
    assert table.rules == find_table(same_as).rules
    assert find_table(table.name) == table


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_built_in_table_goes_by_its_title(table):
    assert find_table(table.title).rules.strategy_key == table.rules.strategy_key


@pytest.mark.parametrize(
    ("text", "blackjack", "side"),
    [
        ("6D H17 21+3 pays 9 to 1", "3:2", (9,)),
        ("spanish-21 MTD 3:1", "3:2", (3,)),
        ("Spanish 21 side bet pays 2:1", "3:2", (2,)),
        ("21+3 9/1 6:5", "6:5", (9,)),
        ("21+3 6:5 H17 (9:1)", "6:5", (9,)),
        ("21+3 9:1 blackjack pays 3:1", "3:1", (9,)),
        ("PP 25/12/6 5/6", "3:2", (25, 12, 6)),
        ("PP 30 to 1, 10 to 1, 5 to 1, 2:1", "2:1", (30, 10, 5)),
        ("MTD 15/4", "3:2", (15, 4)),
        ("MTD 6/5", "6:5", ()),
        ("21+3 pays 2 to 1", "2:1", ()),
        ("21+3 blackjack 3:1", "3:1", ()),
        ("21+3 3:1 blackjack", "3:1", ()),
        ("3:1 21+3", "3:1", ()),
        ("no side bet 3:1", "3:1", ()),
    ],
)
def test_odds_that_follow_a_side_bet_are_its_own(text, blackjack, side):
    table = find_table(text)
    assert (str(table.rules.blackjack_pays), table.rules.side_pays) == (blackjack, side)
    assert find_table(table.name) == table


def test_odds_do_not_pass_to_another_side_bet(file):
    file.write_text('base = "six-five"\nside_pays = [9]')
    for text, odds in {"8D": (9,), "PP": (), "PP 9:1": (9,), "usual side pays": ()}.items():
        table = find_table(f"mine {text}")
        assert table.rules.side_pays == find_table(table.name).rules.side_pays == odds


@pytest.mark.parametrize("seed", range(30))
def test_any_rules_have_a_name_that_reads_back(seed):
    rules = random_rules(seed)._replace(min_bet=1 + seed % 2 * 499)
    assert find_table(shorthand_of(rules, rules_of("six-deck"))).rules == rules


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("6D DSA", "no rule of its own here"),
        ("6D NDSA", "no rule of its own here"),
        ("6D late surender", "did you mean 'late surrender'?"),
        ("6D no surender", "did you mean 'no surrender'?"),
        ("6D NRSAA", "did you mean 'NRSA'?"),
        ("6D NRSP", "unknown rule 'NRSP': write rules such as"),
        ("6D unsurrender", "write rules such as"),
        ("6D no double", "write rules such as"),
        ("switch-h17", "choose from"),
        ("8D 5/6", "8D and 5/6 contradict"),
        ("2D pen 2", "cannot leave 2 of 2 decks"),
        ("0.001/8", "from 10 to 90"),
        ("6D 1.2.3%", "from 10 to 90"),
        ("$50-$25", "must be at most max_bet"),
        ("PP 25/12", "1 number or 3, not 2: perfect pair, coloured pair, mixed pair"),
        ("PP 6/12/25", "best result comes first: write 25/12/6"),
        ("21+3 9:2", "side_pays must be whole odds to 1"),
        ("6D side bet pays 9:1", "this table has no side bet"),
        ("Spanish 21 foo", "unknown rule 'foo'"),
        ("5:6", "blackjack_pays must be"),
        ("late surrender, no peek", "has no hole card"),
    ],
)
def test_what_is_not_understood_is_refused_and_no_opposite_is_offered(run, text, said):
    refusal = run("edge", text).refusal
    assert said in refusal
    assert "did you mean" not in refusal.removesuffix(f"{said}\n")


@pytest.mark.parametrize("name", ["Single Deck", "single  deck", "Double Deck", "Six Deck"])
def test_a_tables_name_alone_means_that_table(name):
    assert find_table(name).name == "-".join(name.lower().split())


def test_single_deck_by_its_title_stands_on_soft_18_against_an_ace(run):
    assert run('hint "Single Deck" A7 vs A --json').json["best"] == "stand"


@pytest.mark.parametrize(
    ("card", "same_as"),
    [
        ("single-deck Double after split: No", "single-deck NDAS"),
        ("switch Surrender: No", "switch"),
        ("switch blackjack pays even money", "switch"),
        ("6D Late surrender: Yes, Early surrender: No", "6D LS"),
        ("spanish-21 Surrender: no", "spanish-21 NS"),
        ("six-deck Dealer hits soft 17: No; Resplit aces: Y", "six-deck S17 RSA"),
        ("six-deck Hole card: No Resplit: No", "six-deck ENHC SP2"),
        ("european Resplit: yes", "european SP4"),
        ("six-five 21+3: No, Perfect Pairs: No", "six-five no side bet"),
        ("Decks: 8, Blackjack pays: 6:5, DAS: not allowed", "8D 6:5 NDAS"),
        ("double deck: no surrender", "double-deck"),
    ],
)
def test_a_rule_card_is_read(card, same_as):
    assert find_table(card).rules == find_table(same_as).rules


@pytest.mark.parametrize("key", [key for key, allowed in ALLOWED.items() if allowed is FLAG])
def test_every_rule_that_is_on_or_off_takes_a_yes_and_a_no(key):
    base = rules_of("switch")
    for value in (True, False):
        word = word_for(base._replace(**{key: value}), key)
        assert getattr(find_table(f"switch {word}: Yes").rules, key) is value
        assert getattr(find_table(f"switch {word}: No").rules, key) is not value


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("6D ENHC OBO", "the nearest is PEEK"),
        ("6D DAS, Double after split: No", "contradict"),
        ("6D Double any two cards: No", "does not say what the rule is instead"),
    ],
)
def test_a_rule_card_that_cannot_be_read_is_refused_with_the_cause(written, cause):
    with pytest.raises(BadInput, match=cause):
        find_table(written)
