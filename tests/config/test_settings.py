import sys

import pytest

from tui_blackjack.config.settings import Settings, load_settings, save_settings
from tui_blackjack.engine import BadInput


def test_settings_are_saved_and_a_taken_key_is_swapped():
    save_settings(Settings(theme="light").with_key("hit", "s"))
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
    save_settings(load_settings()._replace(speed="fast"))
    assert (home / "settings.toml").is_symlink()
    assert 'speed = "fast"' in target.read_text()
    assert target.stat().st_mode & 0o777 == 0o600
