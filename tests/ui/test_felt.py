from random import Random

import pytest

from tests.helpers import deal, rules_of
from tui_blackjack.engine.cards import DECK
from tui_blackjack.engine.hands import NO_CARDS, hand_of
from tui_blackjack.engine.money import CHIP
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.shoe import shuffled
from tui_blackjack.reports.rounds import total_text
from tui_blackjack.ui.felt.cards import index_of
from tui_blackjack.ui.felt.layout import arrange
from tui_blackjack.ui.felt.motion import steps_between
from tui_blackjack.ui.felt.painting import paint
from tui_blackjack.ui.felt.scene import DEALER, Scene, Spot, scene_of


def test_the_second_cards_cross_and_the_dealer_draws_one_at_a_time():
    round_ = deal("switch", "Ah Ts 6d 9c Kc 7s Kd")

    def steps(move):
        start, events = scene_of(round_.view()), round_.play(move)
        return list(steps_between(start, events, scene_of(round_.view())))

    (crossing,) = [step for step in steps(Move.SWITCH) if step.arcs]
    assert crossing.origins == {(0, 1): (1, 1), (1, 1): (0, 1)}
    shown = [len(step.scene.dealer.cards) for step in steps(Move.STAND)]
    assert list(dict.fromkeys(shown)) == [1, 2, 3]


def test_the_events_alone_lead_from_each_view_to_the_next():
    random, rules = Random(1), rules_of("switch-vegas", decks=1)
    for _ in range(300):
        round_ = Round(rules, 10 * CHIP, shuffled(1, random))
        start = Scene((Spot(NO_CARDS, 10 * CHIP),) * 2)
        while True:
            end = scene_of(round_.view())
            *_, played, _ = steps_between(start, round_.events, end)
            assert [spot[:2] for spot in played.scene.spots] == [spot[:2] for spot in end.spots]
            assert played.scene.cards(DEALER) == end.cards(DEALER)
            if round_.outcome:
                break
            round_.play(Move.SPLIT if Move.SPLIT in round_.moves else random.choice(round_.moves))
            start = end


@pytest.mark.parametrize("size", [(56, 20), (80, 20), (66, 26), (104, 34), (200, 60)])
def test_any_round_fits_the_felt(size):
    random = Random(1)
    for _ in range(150):
        hands = tuple(
            hand_of(*random.choices(DECK, k=random.choice([2, 2, 3, 4, 5, 9, 12])))
            for _ in range(random.randint(1, 8))
        )
        dealer = hand_of(*random.choices(DECK, k=random.randint(2, 12)))
        spots = tuple(Spot(hand, 0, "dealer blackjack", -1000 * CHIP) for hand in hands)
        canvas = paint(*size, Scene(spots, dealer, net=0), [], {})
        text = "\n".join("".join(row) for row in canvas._characters)
        cards = [index_of(card) for hand in (*hands, dealer) for card in hand.cards]
        assert all(text.count(index) >= cards.count(index) for index in cards), text
        assert text.count("dealer blackjack") == text.count("-1,000") == len(hands), text
        assert all(total_text(hand) in text for hand in hands)
        assert "Dealer" in text


def test_a_larger_terminal_gets_larger_cards():
    scene = Scene((Spot(hand_of(*DECK[:2])),) * 2, dealer=hand_of(DECK[9]))
    assert [arrange(scene, *size).size.height for size in ((56, 20), (76, 26), (104, 34))] == [
        7,
        9,
        11,
    ]
