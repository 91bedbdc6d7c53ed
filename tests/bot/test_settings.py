import pytest

from bot.core.errors import StartError
from bot.settings import load_settings, reveal


def test_a_dotenv_file_as_notepad_saves_it(home):
    lines = [
        "TELEGRAM_TOKEN=1:a",
        "DISCORD_TOKEN=",
        "FACTSTOP_KEYLESS_SEARCH=none",
        "FACTSTOP_SOURCE_OVERRIDES=a.example = Satire",
    ]
    (home.parent / ".env").write_text("\r\n".join(lines), "utf-8-sig")
    settings = load_settings()
    assert (reveal(settings.telegram_token), settings.discord_token) == ("1:a", None)
    assert (settings.keyless_search, settings.source_overrides) == ([], {"a.example": "satire"})


@pytest.mark.parametrize("name", ["OFFLINE", "SEARXNG_URL", "DEVICE", "KEYLESS_SEARCH", "SYNC_HOURS", "RSS_URLS"])
def test_a_bad_setting_is_named(home, monkeypatch, name):
    monkeypatch.setenv(f"FACTSTOP_{name}", "perhaps")
    with pytest.raises(StartError, match=f"FACTSTOP_{name}"):
        load_settings()
