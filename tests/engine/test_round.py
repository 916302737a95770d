import weakref
from collections import Counter
from random import Random

import pytest

from tests.helpers import TABLES, deal, hands_of, random_rules, rules_of
from tui_blackjack.engine import CHIP, IllegalMove, Move, Phase, Round, shuffled
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.seat import cached_rules_for
from tui_blackjack.engine.side_bets import side_bet_at

ODD_RULES = [
    rules_of("switch-vegas", decks=1, blackjack_pays="7:3", double_after_split=False),
    rules_of("single-deck", peek="never", split_to=1, ties_lose=True),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [*(table.rules for table in TABLES.values()), *ODD_RULES, *map(random_rules, range(30))],
)
def test_random_legal_play(rules):
    random = Random(7)
    for _ in range(200):
        bet = random.randint(5, 30) * CHIP
        side = random.choice([0, CHIP]) if side_bet_at(rules) else 0
        bankroll = bet * rules.hands + side + random.randint(0, 4 * bet)
        round_ = Round(rules, bet, shuffled(rules, random), bankroll, side)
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
        assert (
            round_.staked
            == sum(each.stake.own for each in view.hands) + view.insurance + side
            <= bankroll
        )
        assert sum(each.stake.total for each in view.hands) == bet * (
            rules.hands + sum(m in ("double", "split") for m in moves)
        )
        assert (
            outcome.net
            == sum(each.net for each in view.hands) + outcome.insurance_net + outcome.side_net
        )
        assert bankroll + outcome.net >= bankroll - round_.staked >= 0
        on_the_table = Counter(c for hand in hands_of(view) for c in hand.cards)
        assert on_the_table == Counter(round_.dealt)
        assert on_the_table <= Counter(rules.cards * rules.decks)
        record = RecordedRound("t", rules, bet, tuple(round_.dealt), moves, moves, bankroll, side)
        assert record.replay().view() == view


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
    assert len(deal("single-deck", "A 9 A 8 A A", "split").hands) == 2


def test_ties_between_blackjacks_lose_at_the_taj():
    assert deal("switch-taj", "A A K K Q A", "keep").outcome.net == -20 * CHIP


def test_a_round_reports_what_happens_in_order():
    def told(events):
        return [type(event).__name__ for event in events]

    round_ = deal("single-deck", "8h 6s 8d Kc 3c Ts 9d 5h")
    assert told(round_.events) == ["CardDealt", "UpCardDealt", "CardDealt", "HoleCardDealt"]
    assert "rank='K'" not in repr(round_.events)
    assert told(round_.play(Move.SPLIT)) == ["PairSplit", "CardDealt", "CardDealt"]
    doubled, dealt = round_.play(Move.DOUBLE)
    assert (doubled.stake.total, dealt.seat, dealt.hand.total) == (20 * CHIP, 0, 20)
    assert [event.dealer.total for event in round_.play(Move.STAND)] == [16, 21]


def test_a_view_does_not_change_as_the_round_goes_on():
    round_ = deal("single-deck", "6 6 5 T 9")
    view = round_.view()
    round_.play(Move.DOUBLE)
    assert (view.hands[0].stake.total, view.hands[0].hand.total) == (10 * CHIP, 11)


def test_a_positions_key_keeps_just_the_order_that_decides_a_switch():
    def key(cards):
        return deal("switch", cards).position().key

    assert key("2 3 6 8 9") != key("8 3 6 2 9")
    assert key("2 3 6 8 9") == key("3 2 6 9 8") == key("8 9 6 2 3")


def test_a_finished_round_does_not_keep_its_tables_answers_in_memory():
    round_ = deal("single-deck", "T 7 9 T", "stand")
    answers = weakref.ref(cached_rules_for(round_.rules))
    cached_rules_for.cache_clear()
    assert round_.outcome and answers() is None
