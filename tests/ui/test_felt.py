from itertools import product
from random import Random

import pytest

from tests.helpers import DECK, deal, rules_of
from tests.ui.driving import playing
from tui_blackjack.engine import CHIP, Move, Round, shuffled
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.reports.common.rounds import total_text
from tui_blackjack.ui.felt.announcements import Effect
from tui_blackjack.ui.felt.art.card_faces import card_index, pixel_card, sizes
from tui_blackjack.ui.felt.layout import arrange
from tui_blackjack.ui.felt.motion import keyframes_to
from tui_blackjack.ui.felt.painting import FeltOptions, paint
from tui_blackjack.ui.felt.scene import DEALER, Scene, Spot, bets_placed, scene_of


def test_the_second_cards_cross_and_the_dealer_draws_one_at_a_time():
    round_ = deal("switch", "Ah Ts 6d 9c Kc 7s Kd")

    def steps(move):
        start, events = scene_of(round_.view()), round_.play(move)
        return list(keyframes_to(round_.view(), events, start))

    (crossing,) = [step for step in steps(Move.SWITCH) if step.arcs]
    assert crossing.origins == {(0, 1): (1, 1), (1, 1): (0, 1)}
    shown = [len(step.scene.dealer.cards) for step in steps(Move.STAND)]
    assert list(dict.fromkeys(shown)) == [1, 2, 3]


@pytest.mark.parametrize(
    "more", [(), ("free_splits", "free_doubles", "rescue", "double_any_cards")]
)
def test_the_events_alone_lead_from_each_view_to_the_next(more):
    random, rules = Random(1), rules_of("switch-vegas", decks=1, **dict.fromkeys(more, True))
    for _ in range(300):
        round_ = Round(rules, 10 * CHIP, shuffled(rules_of("six-deck", decks=1), random))
        start = bets_placed(rules, 10 * CHIP)
        while True:
            end = scene_of(round_.view())
            played = [
                s for s in keyframes_to(round_.view(), round_.events, start) if s.scene != end
            ][-1]
            assert [spot[:2] for spot in played.scene.spots] == [spot[:2] for spot in end.spots]
            assert played.scene.cards(DEALER) == end.cards(DEALER)
            if round_.outcome:
                break
            round_.play(Move.SPLIT if Move.SPLIT in round_.moves else random.choice(round_.moves))
            start = end


@pytest.mark.slow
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
        canvas = paint(*size, Scene(spots, dealer, net=0), FeltOptions())
        text = str(canvas)
        cards = [card_index(card) for hand in (*hands, dealer) for card in hand.cards]
        assert all(text.count(index) >= cards.count(index) for index in cards), text
        assert text.count("dealer blackjack") == text.count("-1,000") == len(hands), text
        assert all(total_text(hand) in text for hand in hands)
        assert "Dealer" in text


def test_a_larger_terminal_gets_larger_cards():
    scene = Scene((Spot(hand_of(*DECK[:2])),) * 2, dealer=hand_of(DECK[9]))
    assert [
        arrange(scene, *size, False).size.height for size in ((56, 20), (76, 26), (104, 34))
    ] == [
        7,
        9,
        11,
    ]


@pytest.mark.parametrize("size", sizes(pixels=True)[:-2])
@pytest.mark.parametrize("covered", [False, True])
def test_every_card_in_pixels_is_its_own_and_a_covered_one_loses_nothing(size, covered):
    faces = [pixel_card(card, size, covered) for card in DECK]
    assert len(set(map(str, faces))) == len(DECK)
    for card, face in zip(DECK, faces, strict=True):
        assert {len(row) for row in face} == {size.width}
        hidden = {text for row in face for text, _ in row[size.strip(card, tight=True) : -1]}
        assert not covered or hidden <= {" "}


def moments_of(table, cards, moves, **options):
    round_, found = deal(table, cards, **options), []
    start = bets_placed(round_.rules, round_.bet)
    for move in ["", *moves.split()]:
        if move:
            start = scene_of(round_.view())
            round_.play(Move(move))
        found += [s for s in keyframes_to(round_.view(), round_.events, start) if s.announcement]
    return found


@pytest.mark.parametrize(
    ("table", "cards", "moves", "expected"),
    [
        ("single-deck", "A 9 K 9", "", [("BLACKJACK", Effect.SPARKLE)]),
        ("switch", "A 9 7 9 K T", "switch stand", [("BLACKJACK", Effect.CROSS)]),
        ("switch-vegas", "A 9 7 9 K T", "switch stand", []),
        ("single-deck", "6 6 5 T 9 T", "double", [("DOUBLE", Effect.TWIN)]),
        ("single-deck", "6 T 5 T 2", "double", []),
        ("single-deck", "T 6 9 6 T", "stand", [("BUST", Effect.COLLAPSE)]),
        ("switch", "T T 6 9 8 6 T", "keep stand stand", [("22 PUSH", Effect.SHOVE)]),
        ("switch-taj", "T T 6 9 8 6 T", "keep stand stand", [("BUST", Effect.COLLAPSE)]),
        ("switch", "9 9 7 9 9", "", [("40 TO 1", Effect.RAIN)]),
        ("switch", "9 9 7 8 7", "", []),
    ],
)
def test_each_moment_is_known_and_moves(table, cards, moves, expected):
    steps = moments_of(table, cards, moves, side_stake=int(table == "switch"))
    assert [(step.announcement.words, step.announcement.flourish) for step in steps] == expected
    for step, pixels in product(steps, (False, True)):
        frames = (
            paint(56, 20, step.scene, FeltOptions(pixels=pixels), step, n / 4) for n in range(5)
        )
        assert len(set(map(str, frames))) > 1


async def test_a_moment_is_under_a_second_at_any_speed_and_off_has_none():
    steps = moments_of("single-deck", "A 9 K 9", "")
    async with playing("single-deck") as game:
        felt = game.screen.felt
        felt.play(steps, "off")
        assert not felt.moving
        felt.play(steps, "slow")
        assert 0 < sum(step.seconds for step in felt._keyframes) < 1


def test_lost_chips_go_to_the_dealer_and_winnings_come_from_there():
    round_ = deal("switch", "T T 9 T 6 T", "keep stand")
    start = scene_of(round_.view())
    round_.play(Move.STAND)
    *_, before, paying, _ = keyframes_to(round_.view(), round_.events, start)

    def rows_of_chips(progress):
        lines = str(paint(80, 20, before.scene, FeltOptions(), paying, progress)).splitlines()
        return [y for y, line in enumerate(lines) for _ in range(line.count("●●"))]

    dealer, winner, loser = rows_of_chips(0)
    assert dealer < winner == loser
    assert dealer < rows_of_chips(0.2)[0] < winner
    assert rows_of_chips(0.6) == [winner, winner]
    assert not rows_of_chips(1)
