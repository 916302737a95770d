from datetime import date, datetime, time, timedelta
from hashlib import sha256

import pytest

from tests.helpers import DECK, best_in, on_disk, rules_of
from tests.ui.driving import playing
from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.engine.cards import format_cards
from tui_blackjack.engine.shoe import named_shoe
from tui_blackjack.play.common.player import ChangedElsewhere
from tui_blackjack.play.records.achievements import Achievements
from tui_blackjack.play.table.daily import DAILY_ROUNDS, DailyDeal
from tui_blackjack.reports.table.daily_text import daily_share_lines
from tui_blackjack.store.dailies import DailyAttempt, DailyStore
from tui_blackjack.store.errors import DamagedError

DAY = date(2026, 1, 15)


def best(round_):
    return best_in(round_.rules, round_.position())


def timid(round_):
    return round_.moves[1]


def played(daily, choose=best, rounds=DAILY_ROUNDS):
    while len(daily.finished) < rounds:
        daily.play(choose(daily.latest)) if daily.in_round else daily.deal()
    return daily


def daily_row(game):
    rows = (option.prompt.plain for option in game.screen.menu.options)
    return next(row for row in rows if row.split()[0] == "Y")


def test_a_days_cards_never_change():
    """Players of different releases compare scores, so these are promised."""
    shoes = [
        named_shoe(rules_of("six-deck", decks=6), f"daily {DAY} {n}")
        for n in range(1, DAILY_ROUNDS + 1)
    ]
    assert sorted(shoes[0]) == sorted(DECK * 6)
    assert sha256(format_cards(sum(shoes, ())).encode()).hexdigest()[:16] == "09ec03a5af1edc99"
    assert played(DailyDeal(on_disk(), DAY), rounds=1).latest.dealt[:5] == list(shoes[0][:5])


def test_moves_change_the_score_but_no_later_deal_and_no_chip():
    careless = played(DailyDeal(on_disk(), DAY), timid)
    perfect = played(careless.again())
    for one, other in zip(careless.rounds, perfect.rounds, strict=True):
        assert one.round_.dealt[:5] == other.round_.dealt[:5]
    assert careless.given_up > perfect.given_up == 0
    assert careless.best_net == perfect.best_net == perfect.tally.net != careless.tally.net
    assert (on_disk().purse().rounds(), on_disk().purse().bankroll()) == (0, 100_000)
    assert Achievements(on_disk()).best_daily() == (careless.given_up, DAY)
    assert "(again)" in daily_share_lines(perfect)[0]


def test_it_resumes_and_two_windows_cannot_both_move():
    first = played(DailyDeal(on_disk(), DAY), rounds=3)
    first.deal()
    second = DailyDeal(on_disk(), DAY)
    assert second.latest.view() == first.latest.view()
    first.play(timid(first.latest))
    with pytest.raises(ChangedElsewhere):
        second.play(best(second.latest))
    assert second.latest.view() == first.latest.view()


def test_a_flawless_day_is_a_milestone_and_its_lines_give_no_cards_away():
    daily = played(DailyDeal(on_disk(), DAY))
    assert Milestone.FLAWLESS in daily.new_milestones
    assert daily_share_lines(daily)[:3] == [
        "tui-blackjack daily 2026-01-15",
        "●●●●● ●●●●● ●●●●● ●●●●●",
        "Grade A+: 20 of 20 rounds perfect",
    ]


@pytest.mark.parametrize(
    ("days_ago", "late", "streak"),
    [
        ([1, 2], [], 2),
        ([0, 1, 2, 4], [], 4),
        ([2, 3], [], 2),
        ([3, 4], [], 0),
        ([0, 2], [1], 2),
        ([0, 2, 3, 4, 5, 6, 8], [], 6),
        ([0, 2, 3, 4, 5, 6, 7, 9], [], 8),
    ],
)
def test_the_streak(days_ago, late, streak):
    dailies = DailyStore(on_disk().database)
    for ago in days_ago + late:
        day = DAY - timedelta(ago)
        dailies.save(DailyAttempt(day, DAY if ago in late else day, given_up=0))
    assert dailies.streak(DAY) == streak


@pytest.mark.parametrize("damage", ["rounds = 'fold;'", "rounds = ';;'", "begun_on = 'soon'"])
def test_a_damaged_attempt_is_reported(damage):
    daily = played(DailyDeal(on_disk(), DAY), rounds=1)
    daily.player.database.run(f"UPDATE dailies SET {damage}")
    with pytest.raises(DamagedError):
        DailyDeal(on_disk(), DAY)


def test_in_plain_mode(run):
    command = f"daily --plain --date {DAY}"
    left = run(command, stdin="t\nn\nk\n").out
    assert "No hints" in left
    assert "Saved at round 1." in left
    finished = run(command, stdin="n\nk\ns\n" * 60).out
    again = run(command, stdin="w\n").out
    assert "first attempt is the one that counts" in again
    assert again.splitlines()[-4:] == finished.splitlines()[-4:]
    assert run("stats --json").json["records"]["best_daily"]["date"] == str(DAY)
    for wrong in ("2026-02-30", "tomorrow", "0001-01-01"):
        assert "YYYY-MM-DD" in run(f"daily --plain --date {wrong}").refusal


@pytest.mark.slow
async def test_on_the_screens():
    played(DailyDeal(on_disk(), date.today()), rounds=DAILY_ROUNDS - 1)
    async with playing(player=on_disk()) as game:
        assert "19" in daily_row(game)
        await game.press("y 1 space c")
        assert game.complaint
        await game.find_page("chart")
        await game.until(lambda: game.toast)
        assert (game.showing, game.figures) == ("Daily", ["20/20", "19"])
        while game.app.dailies.daily.in_round:
            await game.press(best(game.app.dailies.daily.latest).letter)
        text = await game.read("space c")
        assert all(words in text for words in ("Grade A+: 20 of 20", "Streak: 1 day"))
        assert game.app.clipboard.splitlines() == daily_share_lines(game.app.dailies.daily)
        await game.press("a space escape")
        assert "grade A+" in daily_row(game)


@pytest.fixture
def set_today(clock):
    return lambda day: clock.move_to(datetime.combine(day, time(12)).timestamp())


def test_a_deal_opened_early_and_finished_on_its_day_keeps_the_streak(set_today):
    set_today(DAY - timedelta(1))
    DailyDeal(on_disk(), DAY).deal()
    set_today(DAY)
    assert played(DailyDeal(on_disk(), DAY)).is_on_time
    assert DailyStore(on_disk().database).streak(DAY) == 1


def test_a_deal_played_early_fills_no_streak(set_today):
    set_today(DAY - timedelta(1))
    assert not played(DailyDeal(on_disk(), DAY)).is_on_time
    assert DailyStore(on_disk().database).streak(DAY) == 0


@pytest.mark.slow
async def test_a_deal_left_at_midnight_is_offered_and_counts(set_today):
    set_today(DAY)
    played(DailyDeal(on_disk(), DAY), rounds=DAILY_ROUNDS - 1)
    async with playing(player=on_disk()) as game:
        before = daily_row(game)
        set_today(DAY + timedelta(1))
        await game.until(lambda: daily_row(game) != before)
        assert "yesterday" in daily_row(game).lower()
        await game.press("y enter enter")
        assert played(game.app.dailies.daily).day == DAY
    assert DailyStore(on_disk().database).streak(DAY + timedelta(1)) == 1


def test_plain_mode_offers_it_too(run, set_today):
    set_today(DAY)
    played(DailyDeal(on_disk(), DAY), rounds=3)
    set_today(DAY + timedelta(1))
    assert "Saved at round 1." in run("daily --plain", stdin="n\n").out
    assert "Saved at round 4." in run("daily --plain", stdin="y\n").out


async def test_ask_takes_a_whole_question_but_not_the_dailys_own(set_today):
    set_today(DAY)
    (daily := DailyDeal(on_disk(), DAY)).deal()
    position = daily.latest.position()
    async with playing(player=on_disk()) as game:
        await game.press("a")
        game.app.focused.value = (
            f"{format_cards(position.hands[0].cards)} against a {position.up.value}"
        )
        await game.settle()
        assert "daily" in game.complaint
        game.app.focused.value = (
            f"{format_cards(position.hands[0].cards)}v{position.up.value % 10 + 1}"
        )
        await game.settle()
        await game.work_done()
        assert not game.complaint
        assert "▶" in game.text
