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


@pytest.mark.parametrize(
    ("line", "encoding", "words"),
    [
        ("FACTSTOP_RETENTION_DAY=3", "utf-8", "Did you mean FACTSTOP_RETENTION_DAYS"),
        ("FACTSTOP_MEMBER_LIMIT=0/minute", "utf-8", "FACTSTOP_MEMBER_LIMIT"),
        ("FACTSTOP_SYNC_HOURS=1e12", "utf-8", "FACTSTOP_SYNC_HOURS"),
        ("FACTSTOP_DISCORD_GATEWAY_URL=gateway", "utf-8", "FACTSTOP_DISCORD_GATEWAY_URL"),
        ("FACTSTOP_OFFLINE=1", "utf-16", "UTF-8"),
    ],
)
def test_a_slip_in_the_dotenv_file_stops_the_start(home, line, encoding, words):
    (home.parent / ".env").write_text(line, encoding)
    with pytest.raises(StartError, match=words):
        load_settings()


def test_a_misspelt_variable_is_told_from_those_that_kubernetes_adds(home, monkeypatch):
    for name in ("FACTSTOP_PORT", "FACTSTOP_SERVICE_HOST"):
        monkeypatch.setenv(name, "tcp://factstop")
    assert load_settings().host == "127.0.0.1"
    monkeypatch.setenv("FACTSTOP_OFLINE", "1")
    with pytest.raises(StartError, match="Did you mean FACTSTOP_OFFLINE"):
        load_settings()
