import pytest

from tests.helpers import with_a_trip
from tests.ui.driving import playing

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("table", "unit"), [("six-deck", 25), ("switch", 15)])
async def test_the_plan_button_takes_the_counting_form_with_it(table, unit):
    async with playing(player=with_a_trip(bankroll="20000")) as game:
        await game.point_at(table)
        await game.app.run_action("open('count')")
        await game.until_showing("Counter")
        for ramp, top in (("1 2 4", 4), ("1 3", 3)):  # the second replaces what the plan kept
            game.field("Ramp").value, game.field("Unit").value = ramp, str(unit)
            await game.choose("Others", 2)
            await game.focus("plan")
            await game.press("enter")
            await game.until_showing("Planner")
            fields = "Bet a hand", "Ramp or spread", "Other players"
            assert [game.field(name).value for name in fields] == [str(unit), ramp, "2"]
            await game.until(lambda: "Your bets" in game.text)
            assert f", {top * unit}." in game.text
            await game.press("escape")
