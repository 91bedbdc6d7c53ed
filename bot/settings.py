"""Every setting, read from the environment or `.env`."""

from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal, Self

import limits
import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, DotEnvSettingsSource, EnvSettingsSource, NoDecode, SettingsConfigDict

from bot.core.errors import StartError

PREFIX = "FACTSTOP_"
MISSPELT_FROM = 0.85  # How alike an unknown name and a setting's must be.


def _web_address(value: str) -> str:
    HttpUrl(value)
    return value.rstrip("/")


def _words_or_none(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [] if value.strip().lower() == "none" else value.replace(",", " ").split()


def _pairs(value: object) -> object:
    if not isinstance(value, str):
        return value
    pairs = [pair.partition("=") for pair in value.split(",") if pair.strip()]
    return {domain.strip(): standing.strip().lower() for domain, _, standing in pairs}


def _rates(value: str) -> str:
    if any(limit.amount < 1 for limit in limits.parse_many(value)):
        raise ValueError("a limit of 0 would refuse every question")
    return value


Rates = Annotated[str, AfterValidator(_rates)]
Maintainer = Annotated[str, Field(pattern=r"^(telegram|discord):[0-9]+$")]
Url = Annotated[str, AfterValidator(_web_address)]
Listed = BeforeValidator(_words_or_none)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    telegram_token: SecretStr | None = Field(default=None, validation_alias="TELEGRAM_TOKEN")
    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database_url: SecretStr | None = Field(default=None, validation_alias="DATABASE_URL")
    redis_url: SecretStr | None = Field(default=None, validation_alias="REDIS_URL")
    port: int = Field(default=8742, ge=0, le=65535, validation_alias="PORT")

    host: str = "127.0.0.1"
    public_url: Url | None = None
    maintainers: Annotated[list[Maintainer], NoDecode, Listed] = []
    telegram_webhook: bool = False
    metrics_token: SecretStr | None = None
    member_limit: Rates = "30/minute;300/hour"
    group_limit: Rates = "20/minute;600/hour"  # Telegram lets a bot send no more than 20 a minute to a group.
    worker_checks: int = Field(default=8, ge=1)
    retention_days: int = Field(default=30, ge=0, le=36_500)

    home: Annotated[Path, AfterValidator(Path.expanduser)] = platformdirs.user_data_path("factstop")
    offline: bool = False
    open_links: bool = True
    device: str = Field(default="auto", pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$")
    claim_selection: Literal["gist", "p1", "p2", "p3"] = "gist"
    model: Path | None = None

    keyless_search: Annotated[list[Literal["ddgs", "wikipedia"]], NoDecode, Listed] = ["ddgs", "wikipedia"]
    searxng_url: Url | None = None
    brave_key: SecretStr | None = None
    google_key: SecretStr | None = None
    paid_searches_a_day: int = Field(default=1000, ge=0)
    contact: str | None = None
    source_overrides: Annotated[dict[str, str], NoDecode, BeforeValidator(_pairs)] = {}

    # Unset means the public default, which the module that fetches it holds.
    feed_url: Url | None = None
    rss_urls: Annotated[list[Url] | None, NoDecode, Listed] = None
    cred1_url: Url | None = None
    ifcn_url: Url | None = None
    sync_hours: float = Field(default=6, ge=0, le=100_000, allow_inf_nan=False)

    telegram_api_url: Url | None = None
    discord_api_url: Url | None = None
    discord_gateway_url: str | None = Field(default=None, pattern=r"^wss?://\S+$")
    wikipedia_url: Url | None = None
    brave_url: Url | None = None
    google_url: Url | None = None

    @model_validator(mode="after")
    def _webhook_has_an_address(self) -> Self:
        if self.telegram_webhook and not (self.public_url or "").startswith("https://"):
            raise StartError("FACTSTOP_TELEGRAM_WEBHOOK needs FACTSTOP_PUBLIC_URL, an https:// address.")
        return self

    @property
    def console_url(self) -> str:
        return self.public_url or f"http://127.0.0.1:{self.port}"

    def maintainers_on(self, platform: str) -> list[int]:
        return [int(name.partition(":")[2]) for name in self.maintainers if name.startswith(f"{platform}:")]

    def apart_in(self, home: Path) -> Settings:
        """For a trial run, which must touch neither the network nor the operator's data."""
        return self.model_copy(update={"offline": True, "home": home, "database_url": None, "redis_url": None})


def load_settings() -> Settings:
    try:
        _refuse_misspelt_names()
        return Settings()
    except UnicodeDecodeError:
        raise StartError("Cannot read .env. Save it as UTF-8.") from None
    except ValidationError as error:
        # Not chained, and without the values: some are secret.
        problems = (f"{_variable(str(problem['loc'][0]))}: {problem['msg']}" for problem in error.errors())
        raise StartError("A setting is wrong. " + "; ".join(problems)) from None


def _refuse_misspelt_names() -> None:
    """A slip in OFFLINE or RETENTION_DAYS must not pass unseen. Names that are like none may be the host's own."""
    known = [name.upper() for name, field in Settings.model_fields.items() if not field.validation_alias]
    for source in (EnvSettingsSource, DotEnvSettingsSource):
        for variable in map(str.upper, source(Settings).env_vars):
            name = variable.removeprefix(PREFIX)
            if name != variable and name not in known and (meant := get_close_matches(name, known, 1, MISSPELT_FROM)):
                raise StartError(f"{variable} is no setting. Did you mean {PREFIX}{meant[0]}?")


def _variable(name: str) -> str:
    return name if name.isupper() else f"{PREFIX}{name.upper()}"


def reveal(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value().strip() if secret else None
