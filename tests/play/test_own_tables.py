import json

import pytest

from tests.helpers import SIX_TO_FIVE, on_disk, play, sit
from tests.ui.driving import playing
from tui_blackjack.config.tables import find_table, with_penetration
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.play.counting.card_counter import counter_for
from tui_blackjack.play.table.session import TableSession


def test_a_round_replays_after_its_table_is_gone(run, file):
    play(sit("mine", "A 9 K 7", player=on_disk()))
    file.unlink()
    record = run("history --json").json
    assert run("replay - --json", stdin=json.dumps(record)).json["net"] == 12


def test_an_unfinished_round_keeps_the_rules_it_was_dealt_under(file):
    play(sit("mine", "8 9 8 7", player=on_disk()))
    file.write_text('base = "single-deck"')
    assert "split" not in sit("mine", player=on_disk()).rounds.view.moves


def test_new_chips_cover_a_high_minimum(file):
    file.write_text('base = "switch"\nmin_bet = 2000\nmax_bet = 5000')
    session = sit("mine")
    session.chips.take_new_chips()
    assert (session.chips.bankroll, session.chips.bet, session.chips.broke) == (
        400_000,
        200_000,
        False,
    )


def count_at(table, depth=80):
    player = on_disk()
    table = with_penetration(table, depth)
    play(
        TableSession(player, table, None, parse_cards("A 9 K 7"), counter_for(player, table.rules))
    )
    return table


@pytest.mark.slow
@pytest.mark.parametrize("name", ["my table", "dd", "6D H17", "switch s17", "mine 75%"])
def test_a_counter_carries_on_at_the_same_table_whatever_its_file_is_called(home, name):
    (home / f"{name}.toml").write_text(SIX_TO_FIVE)
    table = count_at(find_table(name))
    assert table.rules == find_table(name).rules._replace(penetration=80)
    assert on_disk().last_table() == table
    assert on_disk().was_counting_at(table)


def test_rules_may_follow_a_name_of_several_words(home):
    (home / "my table.toml").write_text(SIX_TO_FIVE)
    assert find_table("my table 75%").rules == find_table("my table").rules._replace(penetration=75)


@pytest.mark.parametrize("name", ["mine", "dd"])
@pytest.mark.slow
def test_a_table_whose_file_has_gone_keeps_its_rules(home, name):
    (file := home / f"{name}.toml").write_text(SIX_TO_FIVE)
    table = find_table(name)
    file.unlink()
    assert count_at(table).rules == table.rules._replace(penetration=80)
    assert on_disk().last_table().rules == table.rules._replace(penetration=80)


@pytest.mark.slow
def test_a_counter_carries_on_with_the_file_as_it_now_is(file):
    count_at(find_table("mine"))
    file.write_text('base = "single-deck"')
    assert on_disk().last_table().rules == find_table("single-deck 80%").rules


async def test_the_round_after_an_unfinished_one_has_the_edited_rules(file):
    play(sit("mine", "8 9 8 8", player=on_disk()))
    file.write_text('base = "single-deck"')
    async with playing(player=on_disk()) as game:
        assert game.app.tables.session.table.rules.split_to == 1
        await game.press("s space")
        assert game.app.tables.session.table.rules == find_table("single-deck").rules


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("six-deck", "your table's file has gone"),
        ("switch", "The next round is at Blackjack Switch"),
    ],
)
def test_a_change_of_table_after_an_unfinished_round_is_announced(run, home, table, said):
    (file := home / "six-deck.toml").write_text(SIX_TO_FIVE)
    play(sit("six-deck", "8 9 8 8", player=on_disk()))
    file.unlink()
    before, after = run(f"play {table} --plain", stdin="s\n").out.split("You lose")
    assert said in before and said in after


async def test_the_felt_announces_it_too_until_the_next_deal(home):
    (file := home / "six-deck.toml").write_text(SIX_TO_FIVE)
    play(sit("six-deck", "8 9 8 8", player=on_disk()))
    file.unlink()
    async with playing("six-deck", player=on_disk()) as game:
        assert "file has gone" in game.text
        assert "file has gone" in await game.read("s")
        assert "file has gone" not in await game.read("space")


def test_the_last_table_has_the_rules_last_played_and_not_the_newest(file):
    for rules in (SIX_TO_FIVE, 'base = "single-deck"', SIX_TO_FIVE):
        file.write_text(rules)
        play(session := sit("mine", "A 9 K 7", player=on_disk()))
    file.unlink()
    assert on_disk().last_table().rules == session.table.rules


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "more"), [("six-deck", ""), ("six-deck", " 80%"), ("free-bet", " 15-500"), ("8D", "")]
)
async def test_a_file_that_has_gone_does_not_give_way_to_its_namesake(home, name, more):
    (file := home / f"{name}.toml").write_text(SIX_TO_FIVE)
    play(first := sit(name + more, "8 9 8 8", player=on_disk()))
    file.rename(home / "another.toml")
    async with playing(player=on_disk()) as game:
        await game.press("s space")
        assert game.app.tables.session.rounds.record.rules == first.table.rules
    assert on_disk().last_table().rules == first.table.rules
