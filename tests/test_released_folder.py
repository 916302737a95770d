"""A player's whole folder, as a release left it, opens whole and plays on.

Version 1 is from commit b7aaf34, 3 from 0725fe9, 4 from 4127035, 5 from c520e55, 6 from 1aef332,
7 from 004f24d, 7b (release 1.0.0) from b0b7e76, and 8 (2.0.0) from 1cab253. The answers are what
that commit's own commands printed for the folder, less a streak that ends with time.
Never regenerate either.
"""

import json
import shutil
import subprocess
import sys
from datetime import date

import pytest

from tests.helpers import DATA, ROOT, answered, cases, learner_at, on_disk, sit
from tests.ui.driving import playing
from tools.players import play_rounds
from tui_blackjack.coach.teaching.drills import INTERVALS
from tui_blackjack.coach.teaching.exam import EXAM, passes
from tui_blackjack.coach.teaching.topics import MISTAKES
from tui_blackjack.config.settings import load_settings
from tui_blackjack.config.tables import find_table
from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.play.table.daily import DailyDeal
from tui_blackjack.play.tour.starting import open_tour, start_options
from tui_blackjack.reports.common.rounds import position_text
from tui_blackjack.store.dailies import DailyStore
from tui_blackjack.store.database import connect
from tui_blackjack.store.progress import MissedPositions

VERSIONS = 1, 3, 4, 5, 6, 7, "7b", 8
ANSWERS = {v: json.loads((DATA / f"v{v}-answers.json").read_text("utf-8")) for v in VERSIONS}
V4_SEEN = (4, 2, 2, 2, 1, 5, 3, 4, 3, 10)


def each_of(part):
    return [(version, name) for version in ANSWERS for name in ANSWERS[version][part]]


@pytest.fixture
def version():
    return 1


@pytest.fixture(autouse=True)
def folder(home, monkeypatch, version):
    shutil.copytree(DATA / f"v{version}-folder", home, dirs_exist_ok=True)
    monkeypatch.chdir(home)


def released_part(now, then):
    """A later release may add keys."""
    if isinstance(then, dict):
        return {key: released_part(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [released_part(*pair) for pair in zip(now, then, strict=True)]
    return then if isinstance(then, float) and now == pytest.approx(then, abs=1e-5) else now


@pytest.mark.slow
@pytest.mark.parametrize(("version", "command"), each_of("commands"))
def test_commands_answer_as_they_did(run, version, command):
    then = ANSWERS[version]["commands"][command]
    assert released_part(run(command).json_lines, then) == then


@pytest.mark.parametrize("version", ANSWERS)
@pytest.mark.parametrize(("flag", "file"), [("", "real"), ("--practice", "practice")])
def test_the_history_is_what_was_exported(run, home, flag, file):
    exported = (home / f"{file}.jsonl").read_text("utf-8")
    assert run(f"history --json {flag}").out == exported.replace('"super_match"', '"side_stake"')


@pytest.mark.slow
@pytest.mark.parametrize(("version", "table"), each_of("lessons"))
def test_every_lesson_is_kept_and_can_be_learnt(version, table):
    player, rules = on_disk(), find_table(table).rules
    learner = learner_at(table, player)
    drill = learner.drill(MISTAKES)
    kept = [
        [position_text(lesson.position), *lesson[1:]] for lesson in drill.missed_positions.values()
    ]
    assert sorted(kept) == ANSWERS[version]["lessons"][table]
    for _ in range(4 * len(INTERVALS)):
        answered(learner.drill(MISTAKES))
    assert not MissedPositions(player.database, rules).to_learn()


async def test_the_open_round_plays_on_with_the_players_keys(run):
    async with playing(player=on_disk(), **load_settings()._asdict()) as game:
        assert (game.keys["move('hit')"], game.keys["move('stand')"]) == ("R", "J")
        await game.press("d j")
        assert game.figures == ["898", "0"]
        await game.press("escape escape m end")
        own = game.screen.table_in_view()
        assert (own.built_on, own.rules.decks) == ("single-deck-peek", 6)
    play_rounds(sit("six-deck", player=on_disk()), 3)
    rounds = {each["table"]: each["rounds"] for each in run("stats --json").json["tables"]}
    assert rounds == {"switch": 9, "six-deck": 8, "single-deck": 6}


@pytest.mark.slow
@pytest.mark.parametrize("version", [3])
async def test_a_split_plays_on_and_own_keys_win_over_new_ones():
    async with playing(player=on_disk(), **load_settings()._asdict()) as game:
        assert game.table == "six-deck"
        assert (game.keys["move('hit')"], game.keys["move('stand')"]) == ("X", "/")
        await game.press("x slash slash")
        await game.until(lambda: game.figures == ["860", "0"])
    assert [(each.correct, passes(each)) for each in learner_at("six-deck").scores(EXAM)] == [
        (60, True)
    ]


@pytest.mark.parametrize("version", [4])
async def test_a_counter_plays_on_down_the_same_shoe_at_their_own_table():
    async with playing(player=on_disk(), **load_settings()._asdict()) as game:
        session = game.app.tables.session
        assert (session.table.title, session.seen) == ("Riverside (65%)", V4_SEEN)
        assert (str(session.counter.ramp), session.counter.unit) == ("1 2 4 8", 1000)
        await game.press("j")
        assert not session.rounds.in_round
        assert all(now >= then for now, then in zip(session.seen, V4_SEEN, strict=True))
    assert on_disk().last_table() == session.table
    assert sum(sit("six-deck", style=PracticeStyle.HINTS, player=on_disk()).seen) == 26


@pytest.mark.parametrize("version", [4])
def test_dailies_are_kept_and_an_unfinished_one_plays_on():
    dailies = DailyStore(on_disk().database)
    assert [each.on_time for each in dailies.finished().values()] == [False, True]
    assert dailies.streak(date(2026, 12, 27)) == 1
    unfinished = DailyDeal(on_disk(), date(2026, 12, 20))
    assert (len(unfinished.rounds), unfinished.in_round) == (3, True)


@pytest.mark.parametrize("version", [5])
async def test_a_free_split_and_an_unfinished_exam_play_on():
    async with playing(player=on_disk(), **load_settings()._asdict()) as game:
        assert (game.table, game.totals, game.figures) == ("free-bet", [11, 10], ["959", "15"])
        await game.press("e e")
        assert not game.app.tables.session.rounds.in_round
    assert len(learner_at("free-bet").drill(EXAM).decisions) == 7


@pytest.mark.parametrize("version", [6, 7, "7b", 8])
def test_the_rounds_of_every_tour_are_kept(run, version):
    then = cases(f"v{version}-folder/tours.jsonl")
    assert released_part(run("history --tour --json").json_lines, then) == then


@pytest.mark.slow
@pytest.mark.parametrize("version", [6])
def test_an_unfinished_tour_plays_to_the_end_that_it_would_have_had(run):
    (then,) = (each for each in cases("v6-tours.jsonl") if each["seed"] == 137_000_008)
    tour = open_tour(on_disk())
    tour.evaluator.waits = True
    assert len(tour.state.steps) == 56
    for step in then["steps"].split(";")[56:]:
        tour.take(step)
    assert tour.state.purse == then["purse"]
    assert released_part(tour.result._asdict(), then["result"]) == then["result"]
    assert run("stats --json").json["tour"]["played"] == 3


@pytest.mark.parametrize("version", [7])
def test_an_unfinished_tour_of_the_second_edition_plays_to_its_end():
    then = json.loads((DATA / "v7-tour.json").read_text("utf-8"))
    tour = open_tour(on_disk())
    tour.evaluator.waits = True
    assert len(tour.state.steps) == 101
    for step in then["steps"].split(";")[101:]:
        tour.take(step)
    assert [each.net for each in tour.state.rounds] == then["nets"]
    assert tour.result.score == then["score"]


@pytest.mark.parametrize("version", ["7b"])
def test_an_unfinished_tour_of_version_1_0_0_plays_to_its_end(run):
    (then,) = (each for each in cases("v7b-tours.jsonl") if "saved_steps" in each)
    steps, tour = then["steps"].split(";"), open_tour(on_disk())
    tour.evaluator.waits = True
    assert list(tour.state.steps) == steps[: then["saved_steps"]]
    for step in steps[then["saved_steps"] :]:
        tour.take(step)
    assert tour.result.score == then["result"]["score"]
    assert run("stats --json").json["tour"]["won"] == 2


@pytest.mark.parametrize("version", ["7b"])
def test_the_one_bet_of_version_1_0_0_is_kept_at_the_tables_that_were_played():
    assert sit("switch", player=on_disk()).chips.bet == 25_00
    assert sit("single-deck", style=PracticeStyle.HINTS, player=on_disk()).chips.bet == 15_00


@pytest.mark.parametrize("version", ["7b"])
def test_a_tour_that_was_over_but_not_scored_gets_its_score_and_its_streak(run):
    said = run("tour --date 2026-12-31 --plain").out
    assert "Score 1,640." in said
    assert DailyStore(on_disk().database).streak(date(2026, 12, 31)) == 1


@pytest.mark.parametrize("version", [6])
def test_what_was_unlocked_stays_unlocked():
    assert {
        kind: [way.name for way in ways] for kind, ways in start_options(on_disk()).items()
    } == {
        "levels": ["The Tour", "The High Road"],
        "perks": ["No perk", "Old Friend", "Deep Pockets", "Lucky Ace"],
    }


@pytest.mark.parametrize("version", [6])
def test_an_unfinished_rehearsal_plays_on(run):
    said = run("play six-deck --bankroll 300 --hours 2 --plain", stdin="s\n").out
    assert "Soft 13 against 2: you stand" in said
    assert "You leave with 275 chips" in said
    rehearsal = on_disk().current_rehearsal()
    assert (rehearsal.id, rehearsal.rounds, rehearsal.others) == (2, 168, 3)
    assert rehearsal.purse(on_disk().database).rounds() == 5


@pytest.mark.parametrize("version", [7])
def test_a_rehearsal_keeps_its_counter_and_its_other_players(run):
    assert run("history --rehearsal --json").json_lines == cases("v7-folder/rehearsals.jsonl")
    said = run("play six-deck --bankroll 500 --hours 2 --players 2 --plain", stdin="s\n").out
    assert "Ben, timid: Ac 5d 2d (soft 18)" in said
    assert "The shoe goes on, at a running count of +3" in said
    assert "You leave with 500 chips" in said


def test_it_can_be_looked_at_where_it_cannot_be_migrated(run, home, monkeypatch):
    def read_only(path):
        connection = connect(path)
        connection.execute(f"PRAGMA query_only = {bool(path)}")
        return connection

    monkeypatch.setattr("tui_blackjack.store.database.connect", read_only)
    assert run("stats --json").json["rounds"] == 19
    assert "You leave with 898 chips" in run("play switch --plain", stdin="unsaved\nd\ns\n").out
    assert (home / "blackjack.db").read_bytes() == (DATA / "v1-folder/blackjack.db").read_bytes()


@pytest.mark.slow
def test_it_survives_a_release_with_a_new_rule_key_and_column(home, tmp_path):
    copy = tmp_path / "next"
    for part in ("tui_blackjack", "assets"):
        shutil.copytree(ROOT / part, copy / part)

    def change(file, old, new):
        text = (copy / file).read_text("utf-8")
        assert old in text
        (copy / file).write_text(text.replace(old, new + old, 1), "utf-8")

    tables = ("tables", "rounds", "open_rounds", "totals", "mistakes", "lessons", "remembered")
    columns = tuple(f"ALTER TABLE {table} ADD COLUMN note TEXT" for table in tables)
    change(
        "tui_blackjack/engine/rules.py",
        "\n    @property",
        "    new_rule: Annotated[bool, FLAG, RuleImpact.PLAY] = False\n",
    )
    change("tui_blackjack/config/settings.py", '    "hints":', '    "undo": "j",\n')
    change("tui_blackjack/store/schema.py", "def migrate", f"MIGRATIONS.append({columns})\n")
    (home / "free.toml").write_text('base = "switch"\nnew_rule = true')
    script = """
from tui_blackjack.cli.main import main
from tui_blackjack.config.settings import load_settings
from tui_blackjack.config.tables import find_table
from tui_blackjack.play.common.player import saved_player
from tui_blackjack.store.progress import MissedPositions
for command in ("play switch --plain", "stats --json", "replay ../home/real.jsonl"):
    assert main(command.split()) == 0
keys = load_settings().keys
assert keys["stand"] == "j" and len(set(keys.values())) == len(keys) and "undo" in keys
with saved_player() as player:
    assert len(MissedPositions(player.database, find_table("switch").rules).to_learn()) == 9
    assert not MissedPositions(player.database, find_table("free").rules).to_learn()
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], input="h\ns\ns\n", cwd=copy, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    stats = json.loads(next(line for line in ran.stdout.splitlines() if line.startswith("{")))
    assert (stats["rounds"], stats["net"], stats["tables"][0]["rounds"]) == (20, -1112, 9)
