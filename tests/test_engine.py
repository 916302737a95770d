from collections import Counter
from itertools import combinations
from random import Random, SystemRandom

import pytest

from tests.helpers import TABLES, deal, rules_of
from tui_blackjack.engine.cards import DECK, parse_cards, spell
from tui_blackjack.engine.errors import BadInput, IllegalMove
from tui_blackjack.engine.money import CHIP, chips, parse_chips
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.records import Record
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.shoe import random_source, shuffled, stacked
from tui_blackjack.engine.super_match import match_of, super_match_edge

ODD_RULES = [
    rules_of("switch-vegas", decks=1, blackjack_pays="7:3", double_after_split=False),
    rules_of("single-deck", peek="never", split_to=1, ties_lose=True),
]


@pytest.mark.parametrize("rules", [*(table.rules for table in TABLES.values()), *ODD_RULES])
def test_random_legal_play(rules):
    random = Random(7)
    for _ in range(700):
        bet = random.randint(5, 30) * CHIP
        side = random.choice([0, CHIP]) if rules.can_switch else 0
        bankroll = bet * rules.hands + side + random.randint(0, 4 * bet)
        round_ = Round(rules, bet, shuffled(rules.decks, random), bankroll, side)
        moves = []
        while not round_.outcome:
            before = round_.view(), list(round_.dealt)
            for illegal in set(Move) - set(round_.moves):
                with pytest.raises(IllegalMove) as refused:
                    round_.play(illegal)
                assert str(refused.value) == round_.refusal(illegal) != None  # noqa: E711
            assert (round_.view(), round_.dealt) == before
            assert not any(map(round_.refusal, round_.moves))
            moves.append(Move.SPLIT if Move.SPLIT in round_.moves else random.choice(round_.moves))
            round_.play(moves[-1])

        view, outcome = round_.view(), round_.outcome
        assert round_.staked == sum(view.stakes) + view.insurance + side <= bankroll
        assert sum(view.stakes) == bet * (
            rules.hands + sum(m in ("double", "split") for m in moves)
        )
        assert (
            outcome.net == sum(outcome.hand_nets) + outcome.insurance_net + outcome.super_match_net
        )
        assert bankroll + outcome.net >= bankroll - round_.staked >= 0
        on_the_table = Counter(c for hand in (*view.hands, view.dealer) for c in hand.cards)
        assert on_the_table == Counter(round_.dealt)
        assert max(on_the_table.values()) <= rules.decks
        record = Record("t", rules, bet, tuple(round_.dealt), moves, moves, bankroll, side)
        assert record.replay().view() == view


def test_a_shuffle_deals_the_whole_shoe_once_and_evenly():
    top = parse_cards("As K")
    assert Counter(shuffled(2, Random(1), top)) == Counter(DECK * 2)
    random = Random(2)
    places = Counter(list(shuffled(1, random)).index(DECK[0]) for _ in range(5200))
    assert sum((places[place] - 100) ** 2 / 100 for place in range(52)) < 88  # chi-square, 0.1%


def test_only_a_seed_makes_a_shuffle_repeat():
    assert isinstance(random_source(), SystemRandom)
    shoes = [list(shuffled(1, random_source(seed))) for seed in (0, 0, 3, -3)]
    assert shoes[0] == shoes[1] != shoes[2] != shoes[3]


def test_cards_are_read_as_people_write_them():
    assert spell(parse_cards(" 10H,t♠  aS, k q♦️")) == "Th Ts As K Qd"


@pytest.mark.parametrize("text", ["1", "11", "Ax", "AsKd", "♠"])
def test_an_unreadable_card_is_named(text):
    with pytest.raises(BadInput, match=f"cannot read the card '{text}'"):
        parse_cards(text)


def test_a_card_without_a_suit_leaves_named_ones_alone():
    assert spell(stacked(1, parse_cards("A A As Ah"))) == "Ad Ac As Ah"
    with pytest.raises(BadInput, match="one deck holds only 4"):
        list(stacked(1, parse_cards("A A A A A")))


@pytest.mark.parametrize(
    ("bet", "cause"),
    [
        ("0", "from 5 to 500"),
        ("-5", "from 5 to 500"),
        ("501", "from 5 to 500"),
        ("7.5", "whole chips"),
        ("7.555", "fraction of a cent"),
        ("1,000", "not 1,000"),
        ("7,5", "must be a number"),
        ("abc", "must be a number"),
        ("nan", "must be a number"),
        ("inf", "the limit is"),
        ("1e999999999", "the limit is"),
        ("60", "not enough chips for two bets of 60: you have 100"),
    ],
)
def test_a_bad_bet_is_refused_with_its_cause(bet, cause):
    with pytest.raises(BadInput, match=cause):
        Round(rules_of("switch"), parse_chips(bet, "a bet"), iter(DECK), 100 * CHIP)


def test_a_fraction_of_a_cent_is_rounded_down():
    assert chips(deal("single-deck", "A 9 K 7", bet=5, blackjack_pays="4:3").outcome.net) == "6.66"


def test_the_view_holds_no_hole_card():
    view = deal("single-deck", "Tc 7s 8h Kd").view()
    assert view.has_hole_card
    assert "rank='K'" not in repr(view)


def test_insurance_is_offered_only_to_those_who_can_pay():
    assert deal("single-deck", "T A 9 5", bankroll=15).phase is Phase.INSURANCE
    assert deal("single-deck", "T A 9 5", bankroll=14).phase is Phase.PLAY


def test_each_starting_hand_has_its_own_limit_on_splits():
    round_ = deal("switch", "8 9 6 8 9 8 T", "keep split")
    assert "no more than 2" in round_.refusal(Move.SPLIT)
    round_.play(Move.STAND)
    round_.play(Move.STAND)
    assert Move.SPLIT in round_.moves


def test_split_aces_are_not_split_again():
    assert len(deal("single-deck", "A 9 A 8 A A", "split").outcome.results) == 2


def test_ties_between_blackjacks_lose_at_the_taj():
    assert deal("switch-taj", "A A K K Q A", "keep").outcome.net == -20 * CHIP


@pytest.mark.parametrize(
    ("cards", "pays"),
    [("K Q 7 J T", -1), ("K K 7 2 3", 1), ("K K 7 K 3", 5), ("K 9 7 9 K", 8), ("9 9 7 9 9", 40)],
)
def test_super_match_goes_by_rank(cards, pays):
    round_ = deal("switch", cards, "keep stand stand", super_match=2)
    assert round_.outcome.super_match_net == 2 * pays * CHIP


def test_super_match_edge():
    assert super_match_edge(6) == pytest.approx(0.02549, abs=5e-6)
    every_deal = [match_of(cards).pays for cards in combinations(DECK, 4)]
    assert super_match_edge(1) == pytest.approx(-sum(every_deal) / len(every_deal))
