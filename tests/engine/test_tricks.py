import json
from random import Random

import pytest

from tests.helpers import rules_of
from tui_blackjack.engine import CHIP, BadInput, IllegalMove, Move, shuffled
from tui_blackjack.engine.cards import format_cards, parse_cards
from tui_blackjack.engine.recorded_rounds import RecordedRound, read_record
from tui_blackjack.engine.shoe import NONE_SEEN
from tui_blackjack.engine.tricks import HELD_TRICKS, Trick, parse_play
from tui_blackjack.strategy.exact import play_values, trick_gains, trick_position

RULES = rules_of("switch")
DEAL = "Ts 9h 6d 5c 3s"  # 15 and 12, against a 6


def recorded(tricks, cards, plays):
    moves, held = tuple(map(parse_play, f"keep {plays}".split())), tuple(map(Trick, tricks.split()))
    cards = tuple(parse_cards(f"{DEAL} {cards}"))
    return RecordedRound("switch", RULES, 10 * CHIP, cards, moves, moves, tricks=held)


@pytest.mark.parametrize(
    ("tricks", "cards", "plays", "hands", "dealer", "net"),
    [
        ("undo", "Kd 6s Td 9c", "hit undo hit stand", "Ts 5c 6s|9h 3s", "6d Td 9c", 20),
        ("undo", "Kd Td 9c", "hit stand stand", "Ts 5c Kd|9h 3s", "6d Td 9c", 0),
        ("undo", "2d Td 9c", "double undo stand stand", "Ts 5c|9h 3s", "6d Td 9c", 20),
        ("look", "6s Td 9c", "look double stand", "Ts 5c 6s|9h 3s", "6d Td 9c", 30),
        ("look", "Kd 6s Td 9c", "look leave hit stand", "Ts 5c 6s|9h 3s", "6d Td 9c", 20),
        ("look", "Kd Td 9c", "look stand stand", "Ts 5c|9h 3s", "6d Td 9c", 20),
        ("trade", "Kd 8c", "hit trade stand", "Ts 5c 6d|9h 3s", "Kd 8c", 0),
        ("redraw", "As Td 2c", "redraw stand", "Ts As|9h 3s", "6d Td 2c", 0),
        ("swap", "Kd Td 2c", "hit swap stand stand", "Ts 5c 3s|9h Kd", "6d Td 2c", 10),
    ],
)
def test_what_each_trick_does(tricks, cards, plays, hands, dealer, net):
    line = json.dumps(recorded(tricks, cards, plays).to_data())
    round_ = read_record(line, rules_of).replay()
    assert "|".join(format_cards(each.hand.cards) for each in round_.hands) == hands
    assert (format_cards(round_.dealer.cards), round_.outcome.net) == (dealer, net * CHIP)
    assert round_.staked == sum(each.stake.own for each in round_.hands)


@pytest.mark.parametrize(("tricks", "waits"), [("", False), ("look redraw", False), ("undo", True)])
def test_a_bust_waits_only_for_a_trick_that_could_mend_it(tricks, waits):
    view = recorded(tricks, "Kd", "hit").replay().view()
    assert (view.active, view.moves == (Move.STAND,)) == ((0, True) if waits else (1, False))


@pytest.mark.parametrize(
    ("tricks", "plays", "why"),
    [
        ("", "undo", "do not hold"),
        ("undo", "undo", "just drew"),
        ("undo", "hit undo hit undo", "do not hold"),
        ("undo", "hit stand undo", "just drew"),
        ("redraw", "hit redraw", "two cards"),
        ("swap", "swap", "once you have drawn"),
        ("look trade", "look trade", "take the card that you saw"),
        ("look", "leave", "no card to leave"),
    ],
)
def test_a_trick_out_of_its_place_is_refused(tricks, plays, why):
    with pytest.raises(IllegalMove, match=why):
        recorded(tricks, "2d 2c", plays).replay()


def test_a_table_with_a_hole_card_has_no_tricks():
    with pytest.raises(BadInput, match="no hole card"):
        recorded("look", "2d", "")._replace(rules=rules_of("switch-vegas")).replay()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_no_trick_shows_or_uses_a_card_that_is_still_to_come(seed):
    random = Random(seed)
    cards = tuple(shuffled(RULES, random))
    record = RecordedRound("switch", RULES, 10 * CHIP, cards, tricks=HELD_TRICKS)
    while (round_ := record.replay()).moves:
        drawn = len(round_.dealt)
        other = record._replace(cards=cards[:drawn] + cards[: drawn - 1 : -1]).replay()
        assert (other.view(), other.events) == (round_.view(), round_.events)
        assert sum(round_.seen(NONE_SEEN)) == drawn
        if round_.tricks:
            assert trick_position(other) == trick_position(round_)
            gains = trick_gains(trick_position(round_), tuple({*round_.tricks} - {Trick.LEAVE}))
            assert gains.get(Trick.LOOK, 0) > -1e-9 or Move.SPLIT in round_.moves
            assert {*round_.moves} <= {*play_values(trick_position(round_))}
        moves = (*record.moves, random.choice([*round_.moves, *round_.tricks]))
        record = record._replace(moves=moves, first_choices=moves)
    assert (
        round_.outcome.net == sum(each.net for each in round_.hands) + round_.outcome.insurance_net
    )


def test_replay_prices_the_moves_around_a_trick(run):
    line = json.dumps(recorded("undo", "Kd 6s Td 9c", "hit undo hit stand").to_data())
    answer = run("replay - --json", stdin=line).json
    assert [each["move"] for each in answer["decisions"]] == ["keep", "hit", "hit", "stand"]
    before, after = (each["cost"] for each in answer["decisions"][1:3])
    assert 0 < after < before  # with a king gone, the hit is a little less bad
    assert "unknown trick" in run("replay -", stdin=line.replace('"undo",', '"udo",')).refusal
