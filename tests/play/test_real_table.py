"""Other players, two spots, the clock and rehearsals."""

import json
import re

import pytest

from tests.helpers import learner_at, on_disk, play, rules_of, sit
from tools.players import play_rounds
from tui_blackjack.coach.teaching.topics import MISTAKES
from tui_blackjack.engine import CHIP, IllegalMove, Move
from tui_blackjack.engine.shoe import NONE_SEEN, with_cards
from tui_blackjack.reports.records.review_text import review_lines
from tui_blackjack.store.history import RoundHistory
from tui_blackjack.store.rehearsals import unfinished_rehearsal
from tui_blackjack.strategy.exact import exact_for

THREE_SIXTEENS = "T T T 9  7  6 6 6 9  T  "  # three neighbours and the player, against a 7


def test_each_seat_has_its_manner_and_its_cards_count_as_seen():
    session = sit("six-deck", THREE_SIXTEENS + "5 2", others=3, count="hi-lo")
    session.deal()
    assert session.rounds.record.others == ((Move.HIT,), (Move.STAND,), (Move.HIT, Move.STAND))
    assert session.seen == (0, 1, 0, 0, 1, 3, 1, 0, 2, 3)
    exact = exact_for(rules_of("six-deck"), session.rounds.position, session.seen)
    assert sum(exact.unseen) == 312 - 11


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "spots"), [("single-deck 90%", 1), ("switch-vegas 75%", 1), ("free-bet", 2)]
)
def test_rounds_at_a_full_table_replay_alone_and_use_one_shoe(run, table, spots):
    session = sit(table, player=on_disk(), others=5, spots=spots)
    play_rounds(session, 25)
    records = [past.record for past in RoundHistory(session.purse)]
    for earlier, later in zip(records, records[1:], strict=False):  # noqa: RUF007
        assert later.seen in (NONE_SEEN, with_cards(earlier.seen, earlier.cards))
    if table.startswith("single"):
        assert any(sum(each.seen) + len(each.cards) > 52 for each in records)
    history = run("history --json").out
    nets = [json.loads(line)["net"] for line in history.splitlines()]
    assert [each["net"] for each in run("replay - --json", stdin=history).json_lines] == nets
    assert session.scorer.account.wagered == 25 * 10 * CHIP * session.table.rules.hands * spots


def test_an_unfinished_round_keeps_its_company():
    play(first := sit("six-deck", THREE_SIXTEENS + "5 2", player=on_disk(), others=3))
    assert sit("switch", player=on_disk()).rounds.view == first.rounds.view


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"others": ["hit"]}, "other player 1 has too few moves"),
        ({"others": ["stand stand"]}, "left over"),
        ({"others": ["split"]}, "cannot split"),
        ({"others": "stand"}, "must be a list"),
        ({"others": [""] * 6}, "up to 5"),
        ({"spots": 3}, "1 or 2"),
        ({"spots": True}, "1 or 2"),
        ({"spots": 2, "table": "switch"}, "two hands already"),
    ],
)
def test_a_bad_record_of_seats_is_refused(run, change, cause):
    line = {"table": "six-deck", "bet": 10, "cards": "2 T 6 3 9 T 4 5", "moves": "stand"} | change
    assert cause in run("replay -", stdin=json.dumps(line)).refusal


@pytest.mark.parametrize("spots", [2, 2.0, "2"])
def test_spots_are_read_as_a_spreadsheet_writes_them(run, spots):
    line = {"table": "six-deck", "bet": 10, "cards": "T T 7 9 9 T", "moves": "stand stand"}
    (played,) = run("replay - --json", stdin=json.dumps(line | {"spots": spots})).json_lines
    assert played["net"] == 20


@pytest.mark.parametrize(
    "command",
    [
        "play 'switch 1D' --plain",
        "simulate 'switch 1D' --rounds 9",
        "plan 'switch 1D' --bet 5 --hours 1",
    ],
)
def test_too_many_for_the_cards_are_refused(run, command):
    assert "52 cards could run out" in run(f"{command} --players 5").refusal


def test_two_spots_share_one_insurance_and_change_only_between_rounds():
    one, two = sit("six-deck", "T A 8 5"), sit("six-deck", "T 9 A 8 9 5")
    two.toggle_spots()
    one.deal(), two.deal()
    assert two.rounds.view.insurance == 10 * CHIP
    costs = [each.advisor.move_values(each.rounds.position)[Move.INSURE] for each in (one, two)]
    assert costs[1] / costs[0] == pytest.approx(2, rel=0.1)
    with pytest.raises(IllegalMove, match="finish this round"):
        two.toggle_spots()


def test_sitting_out_uses_the_shoe_and_a_fresh_one_can_be_had():
    session = sit("six-deck", player=on_disk(), others=2)
    session.sit_out()
    assert sum(session.seen) == len(session.rounds.round.dealt) >= 6
    again = sit("six-deck", player=on_disk())
    assert (again.seen, again.purse.rounds()) == (session.seen, 0)
    with pytest.raises(IllegalMove, match="no other players"):
        again.sit_out()
    again.leave_for_a_fresh_shoe()
    assert not any(sit("six-deck", player=on_disk()).seen)


def test_the_review_says_what_another_players_bad_move_did():
    # The timid player leaves the 4, so the dealer's 16 makes 20. By the chart, it would bust.
    session = sit("six-deck", "T T T  T  9 6 9  6  4 T", others=2)
    play(session, "stand")
    account = session.scorer.account
    assert (account.strays, account.strays_hurt, account.strays_net) == (1, 1, -20 * CHIP)
    assert "helped you in 0 of them and hurt you in 1 (-20 chips)" in " ".join(
        review_lines(session.review())
    )


def test_the_clock_never_moves_and_drills_bring_a_slow_hand_back(monkeypatch):
    session = sit("single-deck", "T 7 8 K", player=on_disk())
    session.coach.clock.seconds = 5
    session.deal()
    position = session.rounds.position
    monkeypatch.setattr("tui_blackjack.play.table.table_coach.monotonic", lambda: 1e12)
    assert session.rounds.in_round
    session.play(Move.STAND)
    assert (session.scorer.account.hesitations, session.scorer.account.mistakes) == (1, 0)
    assert learner_at("single-deck").drill(MISTAKES).next_position().key == position.key


def test_a_rehearsal_resumes_keeps_apart_and_ends_with_a_verdict(run):
    command = "play 'six-deck 15-500' --bankroll 3000 --hours 0.3 --plain"
    first = run(command, stdin="\nt\nn\ns\nq").out
    assert "Cal, reckless: " in first
    assert "Totals are on." in first
    assert unfinished_rehearsal(on_disk().database).rounds == 25
    last = run(command, stdin="\nn\ns\n" * 80).out
    assert "1 of 25 rounds played" in last
    assert "To stand: wave a flat hand" in last
    assert re.search(r"not ready yet.*cost about [\d.,]+ an hour.*you chose stand", last, re.S)
    assert last.index("you chose stand") < last.index("Another player made a bad move")
    assert "You brought 3,000" in last and "after 25 rounds" in last
    assert not unfinished_rehearsal(on_disk().database)
    for flag in ("", "--practice"):
        assert run(f"stats --json {flag}").json["bankroll"] == 1000


def test_a_rehearsal_gives_no_new_chips(run):
    out = run("play single-deck --bankroll 5 --players 0 --plain --cards 'T T 6 K'", stdin="\ns\ny")
    assert "too little play" in out.out and "leave with 0" in out.out
    assert "not enough chips" in run("play switch --bankroll 5 --plain").refusal


@pytest.mark.slow
def test_players_set_the_pace_and_the_rounds_in_a_shoe(run):
    def plan(options):
        return run(f"plan six-deck --bet 10 --hours 1 --count --json {options}").json

    assert [plan(each)["rounds"] for each in ("", "--players 0", "--players 5")] == [70, 209, 60]
    alone, among = plan(""), plan("--players 5 --pace 70")
    assert 0.8 * alone["win_an_hour"] < among["win_an_hour"] < alone["win_an_hour"]
    simulate = "simulate six-deck --rounds 300 --seed 1 --jobs 1 --json"
    edges = [
        run(f"{simulate} {each}").json["house_edge"] for each in ("", "--players 0", "--players 3")
    ]
    assert edges[0] == edges[1] != edges[2]


@pytest.mark.parametrize(
    ("table", "signal"), [("six-deck", "tap the felt"), ("double-deck", "scrape")]
)
def test_the_pocket_card_has_the_signals(run, table, signal):
    card = run(f"chart {table} --html").out
    assert f"Hit: {signal}" in card and "bring only what you can afford to lose" in card
