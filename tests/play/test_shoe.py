import json
from collections import Counter

import pytest

from tests.helpers import DECK, on_disk, play, sit
from tools.players import best, play_rounds
from tui_blackjack.engine import Move
from tui_blackjack.engine.shoe import NONE_SEEN, with_cards
from tui_blackjack.store.errors import DamagedError
from tui_blackjack.store.history import RoundHistory


def shoes_of(purse):
    shoes = []
    for past in RoundHistory(purse):
        if past.record.seen == NONE_SEEN:
            shoes.append([])
        assert past.record.seen == with_cards(NONE_SEEN, sum(shoes[-1], ()))
        shoes[-1].append(past.record.cards)
    return shoes


@pytest.mark.slow
def test_two_windows_deal_down_one_shoe_and_shuffle_at_the_cut():
    windows = [sit("double-deck", player=on_disk(seed)) for seed in (1, 2)]
    for turn in range(45):
        play_rounds(windows[turn % 2], 1)
    *whole, _ = shoes_of(on_disk().purse())
    assert len(whole) >= 3
    for rounds in whole:
        assert len(sum(rounds[:-1], ())) < 0.65 * 104 <= len(sum(rounds, ()))
        assert max(Counter(sum(rounds, ())).values()) == 2


def test_the_shoe_goes_on_after_a_quit_in_mid_round():
    first = sit("six-deck", "T 7 8 K  2 9 3 K 4 5 Q  6h 6d 5s Tc", player=on_disk())
    play(first, "stand")
    play(first, "hit")
    again = sit("six-deck", player=on_disk(seed=2))
    assert again.seen == first.seen
    again.play(Move.HIT)
    again.play(Move.HIT)
    play(again)
    assert again.rounds.view.hands[0].hand.drawn == (6, 5)


@pytest.mark.parametrize("other", ["switch", "european"])
def test_changing_table_starts_a_new_shoe(other):
    for table in ("six-deck", other):
        play_rounds(sit(table, player=on_disk()), 2)
    assert sit("six-deck", player=on_disk()).shoe is None


def test_a_fresh_shoe_is_not_recorded_as_a_dealt_one(run):
    play_rounds(sit("switch", player=on_disk()), 2)
    assert all("seen" not in line for line in run("history --json").json_lines)


@pytest.mark.slow
def test_a_shoe_that_runs_out_finishes_the_round_from_the_discards(run):
    session = sit("switch-vegas 1D 90%", player=on_disk())

    def greedy(session):
        return Move.SPLIT if Move.SPLIT in session.rounds.view.moves else best(session)

    play_rounds(session, 40, greedy)
    ran_out = [rounds for rounds in shoes_of(session.purse) if len(sum(rounds, ())) > len(DECK)]
    assert ran_out
    for rounds in ran_out:
        assert set(sum(rounds, ())[: len(DECK)]) == set(DECK)
        assert len(set(rounds[-1])) == len(rounds[-1])
    history = run("history --json").out
    replayed = run("replay - --json", stdin=history).json_lines
    assert [line["net"] for line in replayed] == [
        json.loads(r)["net"] for r in history.splitlines()
    ]


def test_a_damaged_shoe_is_reported():
    play_rounds(session := sit("six-deck", player=on_disk()), 1)
    session.player.database.run("UPDATE shoes SET discards = 'As'")
    with pytest.raises(DamagedError, match="wrong cards"):
        session.deal()


ROUND = {"table": "double-deck", "bet": 10, "cards": "T T 6 7", "moves": "stand"}


def test_a_recorded_round_is_priced_alone_on_its_very_cards(run):
    line = json.dumps(ROUND | {"seen": [0, 0, 0, 2.0, 3, 0, 0, 0, 0, 0]})
    (decision,) = run("replay - --json", stdin=line).json["decisions"]
    hint = run("hint double-deck T6 vs T --seen '4 4 5 5 5' --json").json
    assert decision["exact"] == pytest.approx(hint["ev"], abs=1e-6)
    assert (decision["best"], hint["best"]) == ("hit", "stand")  # judged as from a full shoe
    assert "exact" not in run("replay - --json", stdin=json.dumps(ROUND)).out


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seen": [1, 2]}, "ten whole numbers"),
        ({"seen": [0.5] * 10}, "ten whole numbers"),
        ({"seen": [-1] + [0] * 9}, "ten whole numbers"),
        ({"seen": [9] + [0] * 9}, "more of the card A"),
        ({"seen": [0] * 9 + [31]}, "leaves no more"),
        ({"count_system": "abacus"}, "unknown counting system"),
    ],
)
def test_a_bad_record(run, change, cause):
    assert cause in run("replay -", stdin=json.dumps(ROUND | change)).refusal
