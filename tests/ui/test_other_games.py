from tests.ui.driving import playing
from tui_blackjack.engine import CHIP
from tui_blackjack.engine.hands import Stake


async def test_free_chips_are_the_houses_and_cost_nothing():
    async with playing("free-bet", "8h 6d 8s Tc 3c 2d 9h 9c 2c") as game:
        assert "Free split" in await game.read("space")
        assert "Free double" in await game.read("p")
        await game.press("d")
        stakes = [spot.stake for spot in game.scene.spots]
        assert stakes == [Stake(10 * CHIP, 10 * CHIP), Stake(0, 10 * CHIP)]
        assert game.figures == ["990", "10"]
        await game.press("d")
        assert game.nets == [20, 20]


async def test_r_surrenders_two_cards_and_rescues_a_double():
    async with playing("spanish-21", "K 9 6 8 6 9 5 8 2") as game:
        await game.press("space r")
        assert game.nets == [-5]
        assert "R Rescue" in await game.read("space d")
        await game.press("r")
        assert game.nets == [-10]


async def test_a_bonus_and_a_charlie_name_what_they_paid():
    async with playing("spanish-21", "6s 9 7s K 8s") as game:
        assert "6-7-8 pays 3:1" in await game.read("space h")
        assert game.nets == [30]
    async with playing("5CC", "2 K 3 K 2 3 4") as game:
        assert "5 cards win" in await game.read("space h h h")
        assert game.nets == [10]


async def test_six_to_five_is_warned_of_where_it_is_picked():
    async with playing() as game:
        await game.point_at("six-five")
        assert "pays 18, not 22.50" in game.screen.highlighted.about
