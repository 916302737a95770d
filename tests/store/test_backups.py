from tests.helpers import on_disk, sit


def test_starting_afresh_asks_and_keeps_a_backup(run, first_format, home):
    before = run("history --json").out
    assert "Nothing was changed" in run("reset", stdin="\n").out
    assert run("history --json").out == before
    run("reset", stdin="y\n")
    assert run("stats --json").json["bankroll"] == 1000
    assert not sit(player=on_disk()).in_round
    (backup,) = home.glob("*backup*")
    backup.replace(first_format)
    assert run("history --json").out == before
