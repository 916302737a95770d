import re

import pytest

SWITCH = 'play switch --plain --cards "5h Tc 6d Ts 6c 9h 7s Kd"'


def test_a_round_of_switch_saves_nothing_with_stacked_cards(run, home):
    out = run(SWITCH, stdin="\nW\nd\nstand\n").out
    assert "Switched, they would be 5h 6c (11) and Tc Ts (20)." in out
    assert out.endswith("You leave with 1,030 chips.\n")
    assert not list(home.iterdir())


@pytest.mark.parametrize("bet", ["0", "-5", "abc", "nan", "7.5", "501", "9" * 5000])
def test_a_bad_bet_costs_no_chip(run, bet):
    out = run(SWITCH, stdin=f"{bet}\n").out
    assert "A bet " in out
    assert "Dealer:" not in out
    assert out.endswith("You leave with 1,000 chips.\n")


def test_a_stray_line_makes_no_move(run):
    out = run(SWITCH, stdin="\nx\n\nh\n25\n").out
    assert out.count("Dealer:") == 1
    assert "Cannot hit now: first switch or keep the cards." in out


def test_hints_come_on_request(run):
    before, after = run(SWITCH, stdin="\nt\n").out.split("Hints are on.")
    assert "best" not in before
    assert "switch  +1.091  best" in after


def test_a_seed_repeats_a_game(run):
    games = [
        run(f"play switch --plain --seed {n}", stdin="\nn\nk\ns\ns\n" * 5).out for n in (0, 0, 1)
    ]
    assert games[0] == games[1] != games[2]


def test_stacked_cards_run_on_into_the_next_round(run):
    out = run('play single-deck --plain --cards "Tc 7s 8h Kc As 9d Kd 5c"', stdin="\ns\n11\n").out
    assert "You: As Kd (blackjack), bet 11: blackjack wins, +16.50." in out


def test_a_broke_player_is_offered_new_chips(run):
    out = run('play switch --plain --cards "T T T 8 8 T"', stdin="500\nk\ns\ns\ny\n").out
    assert "You have 0 chips, too few for this table. Y takes 1,000 new chips." in out
    assert "You have 1,000 chips. Enter deals at 10 a hand" in out.split("new chips")[1]


def test_super_match(run):
    out = run('play switch --plain --cards "Kc 9d 7s 9c Ks Jc"', stdin="m 5\n\nk\ns\ns\n").out
    assert "Super Match: a pair 1:1," in out
    assert "On average it costs 8.92 chips an hour" in out
    assert "Super Match: two pairs, +40." in out


def test_the_chart_reads_as_sentences(run):
    out = run("play single-deck-peek --plain --seed 1", stdin="c\n").out
    assert "hard 12: hit against 2 to 3; stand against 4 to 6; hit against 7 to A." in out


def test_the_words_that_players_use(run):
    command = 'play single-deck --plain --cards "T 7 8 K  6 6 5 T 9 Q  J 9 Q 9"'
    out = run(command, stdin="$25\nStay\nmax\ndouble  down\nmin\ns\n").out
    assert re.findall(r"You win ([\d,]+)", out) == ["25", "1,000", "5"]


def test_insurance_on_a_blackjack_is_even_money_only_where_it_is_so(run):
    out = run('play single-deck --plain --cards "A A K 5"', stdin="\neven money\n").out
    assert "Even money? Insure, and win 10 either way." in out
    assert "You win 10." in out
    assert "Even money" not in run('play "1D 6:5" --plain --cards "A A K 5"', stdin="\n").out
