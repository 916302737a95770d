import sys
from random import Random

import pytest

from tui_blackjack.config.settings import Settings, load_settings, save_settings
from tui_blackjack.engine import BadInput


def test_settings_are_saved_and_a_taken_key_is_swapped():
    save_settings(Settings(), Settings(theme="light").with_key("hit", "s"))
    settings = load_settings()
    assert (settings.theme, settings.keys["hit"], settings.keys["stand"]) == ("light", "s", "h")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('them = "dark"', "did you mean 'theme'"),
        ('speed = "warp"', "slow, normal, fast, off"),
        ('[keys]\nhit = "s"\nstand = "S"', "hit and stand have the same key"),
        ('[keys]\nhit = "q"', "a letter but Q"),
        ('[keys]\nhti = "j"', "did you mean 'hit'"),
    ],
)
def test_a_bad_setting_is_named(home, text, cause):
    (home / "settings.toml").write_text(text)
    with pytest.raises(BadInput, match=cause):
        load_settings()


def test_a_players_own_key_wins_over_a_usual_one(home):
    (home / "settings.toml").write_text('[keys]\nhit = "s"\ndouble = "t"\nsplit = "d"')
    keys = load_settings().keys
    assert (keys["hit"], keys["stand"], keys["double"], keys["split"]) == ("s", "h", "t", "d")
    assert len(set(keys.values())) == len(keys)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_saving_keeps_a_link_and_the_files_permissions(home, tmp_path):
    (target := tmp_path / "dotfiles.toml").write_text('theme = "light"')
    target.chmod(0o600)
    (home / "settings.toml").symlink_to(target)
    save_settings(load_settings(), load_settings()._replace(speed="fast"))
    assert (home / "settings.toml").is_symlink()
    assert 'speed = "fast"' in target.read_text()
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_saving_writes_only_what_changed(home, newline):
    file = home / "settings.toml"
    written = '# Mine.\nTheme = "light"  # by day\n\n[Keys]\nstand = "j"  # under my finger\n'
    file.write_bytes(written.replace("\n", newline).encode())
    old = load_settings()
    save_settings(old, old._replace(theme="dark", hints="values").with_key("hit", "g"))
    expected = written.replace('"light"  # by day', '"dark"  # by day\nhints = "values"')
    assert file.read_bytes().decode() == f'{expected}hit = "g"\n'.replace("\n", newline)


def test_saving_keeps_an_edit_that_was_made_meanwhile(home):
    (home / "settings.toml").write_text('speed = "fast"\n')
    save_settings(Settings(), Settings(hints="values"))
    assert (home / "settings.toml").read_text() == 'speed = "fast"\nhints = "values"\n'


def test_a_file_that_was_spoilt_meanwhile_is_left_as_it_is(home):
    (home / "settings.toml").write_text("speed = fast")
    with pytest.raises(BadInput, match=r"not saved.*not valid TOML"):
        save_settings(Settings(), Settings(hints="values"))
    assert (home / "settings.toml").read_text() == "speed = fast"


def test_any_changes_of_keys_are_read_back_as_they_were_made(home):
    (home / "settings.toml").write_text('[keys]\nhit = "s"\n')
    random, settings = Random(0), load_settings()
    for _ in range(40):
        changed = settings.with_key(random.choice(list(settings.keys)), random.choice("hsdpjxm"))
        save_settings(settings, settings := changed)
        assert load_settings() == changed
