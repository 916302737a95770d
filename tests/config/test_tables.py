import pytest

from tests.helpers import SIX_TO_FIVE, TABLES, random_rules, rules_of
from tui_blackjack.config.built_in import recorded_table
from tui_blackjack.config.table_files import edit_table, file_for, read_table, write_table
from tui_blackjack.config.tables import all_tables, find_table, split_placard
from tui_blackjack.counting.system_files import find_system
from tui_blackjack.engine import BadInput, Table, printable


def test_a_file_as_people_save_it(file):
    file.write_bytes(b'\xef\xbb\xbf# mine\r\n\r\nBase = "Switch"\r\nPEEK = "Ace"\r\n')
    assert find_table(str(file)).rules == rules_of("switch", peek="ace")
    assert find_table("Mine").rules == rules_of("switch", peek="ace")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('base = "switch"\ndeks = 2', "unknown key 'deks': did you mean 'decks'?"),
        ('bsae = "switch"', "did you mean 'base'?"),
        ('base = "swich"', "did you mean 'switch'?"),
        ("decks = 2", "base is missing"),
        ('base = "switch"\ndecks = 9', "decks must be a whole number from 1 to 8, not '9'"),
        ('base = "switch"\ndecks = "2"', "from 1 to 8, not the text '2'"),
        ('base = "switch"\ndecks = true', "decks must be a whole number"),
        ('base = "switch"\nties_lose = "no"', "ties_lose must be true or false"),
        ('base = "switch"\npeek = "ten"', '"never", "ace" or "ace-or-ten"'),
        ('base = "switch"\nblackjack_pays = "3:0"', "blackjack_pays must be a ratio"),
        ('base = "switch"\nmin_bet = 600', "min_bet (600) must be at most max_bet (500)"),
        ('base = "switch"\ndecks = 1\nDecks = 2', "given twice"),
        ('base = "switch"\nside_pays = [9, 4]', "side_pays needs 1 number or 4, not 2"),
        ('base = "switch"\nside_pays = [0]', "side_pays must be whole odds"),
        ('base = "switch"\nside_pays = [true]', "side_pays must be whole odds"),
        ('base = "switch"\nside_pays = 2.5', "side_pays must be whole odds"),
        ("base = switch", "line 1"),
        pytest.param("#" * 70_000, "limit of 64 KB", id="too large"),
    ],
)
def test_what_is_wrong_with_a_file_is_named(run, file, text, cause):
    file.write_text(text)
    refusal = run("edge", file).refusal
    assert "mine.toml: " in refusal
    assert cause in refusal


def test_a_broken_file_does_not_hide_the_others(file, home):
    (home / "broken.toml").write_bytes(b"\xff\xfe")
    (home / "settings.toml").write_text('theme = "light"')
    (home / "switch.toml").write_text(SIX_TO_FIVE)
    tables, faults = all_tables()
    assert [table.name for table in tables[len(TABLES) :]] == ["mine", "switch.toml"]
    assert [str(fault) for fault in faults] == [
        "broken.toml: the file is not UTF-8 text: save it as UTF-8"
    ]


def test_an_own_table_wins_over_one_that_is_built_in_later(home, monkeypatch):
    later = Table("atlantic", "Atlantic City", rules_of("single-deck-peek", decks=8))
    monkeypatch.setitem(TABLES, later.name, later)
    assert find_table("atlantic") == later
    (home / "Atlantic.toml").write_text('base = "atlantic"\ndecks = 2')
    (mine,) = [table for table in all_tables()[0] if table.name.lower() == "atlantic"]
    assert mine == find_table("atlantic")
    assert mine.rules.decks == 2


def test_files_that_differ_only_in_letter_case(run, home):
    (home / "UP.TOML").write_text('base = "switch"')
    if (home / "up.toml").exists():
        pytest.skip("this file system takes them for one file")
    (home / "up.toml").write_text('base = "single-deck"')
    assert [find_table(n).rules.hands for n in ("up.toml", "up", "UP.TOML", "UP")] == [1, 1, 2, 2]
    assert "could be UP.TOML or up.toml" in run("edge Up").refusal


@pytest.mark.parametrize("written", ["3/2", "3:2 # as usual", '"3 to 2"', '"3/2"', "1.5", '"1.50"'])
def test_a_ratio_as_people_write_it(file, written):
    file.write_text(f'title = "The  [Ritz]"\nbase = "switch"\nblackjack_pays = {written}\n')
    assert find_table("mine")[1:3] == ("The [Ritz]", rules_of("switch", blackjack_pays="3:2"))


@pytest.mark.parametrize(
    ("written", "odds"),
    [("[15, 4]", (15, 4)), ("15/4", (15, 4)), ('"15:1, 4:1"', (15, 4)), ("3", (3,)), ("3:1", (3,))],
)
def test_a_pay_table_as_people_write_it(file, written, odds):
    file.write_text(f'base = "spanish-21"\nside_pays = {written}\n')
    assert (rules := find_table("mine").rules).side_pays == odds
    assert write_table(file, "Mine", "spanish-21", rules).rules == rules


@pytest.mark.parametrize("name", ["Le\xa0Ritz", "👩\u200d🚀 Club", "Moon \U0001fae8", "A\u202fB"])
def test_what_a_terminal_only_shows_is_kept_in_a_title(home, name):
    (home / f"{name}.toml").write_text('base = "switch"')
    assert find_table(name).title == name
    titled = write_table(home / "mine.toml", name, "switch", rules_of("switch"))
    assert titled.title.split() == name.split()


@pytest.mark.parametrize("obeyed", "\x1b\x9b\n\u2028\u202e\u2066\udcff", ids=ascii)
def test_what_a_terminal_would_obey_is_not(obeyed):
    assert printable(f"a{obeyed}b") == "a?b"


def test_a_key_is_suggested_only_if_it_is_near(run, file):
    file.write_text('base = "switch"\nname = "Ritz"')
    assert "choose from base, title," in run("edge mine").refusal


@pytest.mark.parametrize(
    "title", ["../../out", "/etc/out", "C:\\out", ".out", 'out"\n[x]=', "Out*"]
)
def test_a_name_cannot_lead_out_of_the_folder(home, title):
    path = file_for(title)
    assert path.parent == home
    table = write_table(path, title, "switch", rules_of("switch", decks=8))
    assert (table.title, table.rules.decks) == (" ".join(title.split()), 8)
    assert table in all_tables()[0]


@pytest.mark.parametrize("title", ["Settings", "Switch", "six deck", "NUL", "..", "x" * 41])
def test_a_name_that_cannot_be_used_is_refused(title):
    with pytest.raises(BadInput):
        file_for(title)


def test_editing_a_table_keeps_its_comments_and_writes_only_what_changed(home):
    file = home / "mine.toml"
    written = '# Seen in May.\nbase = "six-deck"\nDecks = 8  # once six\nmin_bet = 25\n'
    file.write_text(written)
    table = read_table(file)
    edit_table(file, table.title, table.rules._replace(decks=6, surrender="any"))
    assert file.read_text() == written.replace("= 8", "= 6") + 'surrender = "any"\n'


def test_an_edited_table_reads_back_with_the_rules_that_were_saved(home):
    file = home / "mine.toml"
    file.write_text('base = "six-five"\nblackjack_pays = 7:5\nside_pays = 9:1\n')
    for rules in map(random_rules, range(30)):
        assert edit_table(file, "mine", rules).rules == rules


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("decks = 0x" + "f" * 4_000, "64 bits"),
        ("boosts = [{ plus = 0x" + "f" * 4_000 + " }]", "64 bits"),
        ("decks" + ".a" * 2_000 + " = 1", "500 dots"),
        ("decks" + ".a" * 400 + " = 1", "nested deeper"),
    ],
    ids=["hex", "nested hex", "2,000 parts", "400 parts"],
)
def test_a_huge_number_or_key_is_refused_and_stops_no_other_table(run, home, line, cause):
    (home / "huge.toml").write_text(f'base = "switch"\n{line}')
    assert cause in run("edge huge").refusal
    listed = run("tables")
    assert listed.status == 0
    assert "single-deck" in listed.out and cause in listed.out


def test_accents_count_as_one_letter_however_they_are_written(home):
    apart = "e\u0301"
    boost = f'boosts = [{{ plus = 1, name = "{apart * 24}" }}]'
    (home / "mine.toml").write_text(f'base = "switch"\ntitle = "{apart * 40}"\n{boost}', "utf-8")
    table = find_table("mine")
    assert (table.title, table.rules.boosts[0].name) == ("é" * 40, "é" * 24)
    (home / "count.toml").write_text(f'base = "hi-lo"\ntitle = "{apart * 20}"', "utf-8")
    assert find_system(str(home / "count.toml")).title == "é" * 20


def test_a_name_that_begins_with_a_tables_name_is_no_shorthand(home):
    (home / "switch boosted.toml").write_text('base = "switch"\nboosts = [{ plus = 1 }]')
    (home / "switch S17.toml").write_text('base = "switch"\nmin_bet = 25')
    table = find_table("switch boosted")
    assert split_placard(table) == (table, "")
    assert split_placard(find_table("switch boosted 8D")) == (table, "8D")
    assert recorded_table(table.name, table.rules).title == "switch boosted"
    assert find_table("switch S17 8D").rules.min_bet == 25
