import pytest

from tui_blackjack.engine import BadInput
from tui_blackjack.engine.bets import OutsideLimits
from tui_blackjack.strategy.workers import parallel_map

pytestmark = pytest.mark.slow


def refuse_the_third(piece):
    if piece == 2:
        raise OutsideLimits("the bet is too large", 1, 2)
    return piece


@pytest.mark.parametrize("jobs", [1, 2])
def test_what_a_worker_refuses_is_refused_in_its_own_words(jobs, capfd):
    results = parallel_map(refuse_the_third, range(4), jobs)
    assert (next(results), next(results)) == (0, 1)
    with pytest.raises(BadInput, match="the bet is too large"):
        next(results)
    assert not capfd.readouterr().err
