"""Tries each part for real, for `factstop doctor`."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from enum import StrEnum

from bot.bots import NO_TOKEN, bots_with_tokens
from bot.core.errors import StartError
from bot.model_wiring import ModelParts
from bot.queue.transport import try_redis
from bot.settings import reveal
from retrieval.library.syncing.sync import last_complete_sync
from retrieval.search.probe import probe

_SETTING_OF_PROVIDER = {
    "searxng": "FACTSTOP_SEARXNG_URL",
    "brave": "FACTSTOP_BRAVE_KEY",
    "google_fact_check": "FACTSTOP_GOOGLE_KEY",
    "wikipedia": "FACTSTOP_CONTACT",
    "ddgs": "FACTSTOP_KEYLESS_SEARCH",
}


class Health(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAIL = "FAIL"


@dataclass(frozen=True)
class Diagnosis:
    health: Health
    part: str
    detail: str


async def diagnose(parts: ModelParts) -> AsyncIterator[Diagnosis]:
    device = _tried("Device", lambda: str(parts.runtime))
    yield device
    database = _tried("Database", lambda: f"{parts.engine.url.render_as_string()}, up to date")
    yield database
    if device.health is Health.OK:
        models = _tried("Models", lambda: _try_models(parts))
        yield models
        if models.health is database.health is Health.OK:
            yield _library(parts)
            yield _tried("Source ratings", lambda: f"reuters.com is {parts.sources.standing('reuters.com')}")
    if redis_url := reveal(parts.settings.redis_url):
        yield await _queue(redis_url)
    for finding in [*await _providers(parts), *await _tokens(parts)]:
        yield finding


def _tried(part: str, attempt: Callable[[], str]) -> Diagnosis:
    try:
        return Diagnosis(Health.OK, part, attempt())
    except (StartError, OSError) as error:
        return Diagnosis(Health.FAIL, part, str(error))


def _try_models(parts: ModelParts) -> str:
    parts.embedder.embed(["The pool is closed."])
    parts.examiner.model.examine("The town has closed its pool.", ["The pool stays open"])
    return f"loaded and run; evidence model {parts.examiner.model_version}"


def _library(parts: ModelParts) -> Diagnosis:
    counts, synced = parts.library.counts(), last_complete_sync(parts.library)
    held = f"{counts.fact_checks:,} fact-checks, {counts.documents:,} documents"
    if counts.fact_checks == counts.summaries:
        return Diagnosis(Health.NOTE, "Library", f"{held}, the starter set only. Run `factstop library sync`.")
    return Diagnosis(Health.OK, "Library", f"{held}; last complete sync: {f'{synced:%Y-%m-%d}' if synced else 'never'}")


async def _queue(redis_url: str) -> Diagnosis:
    try:
        if await try_redis(redis_url):
            return Diagnosis(Health.OK, "Queue", "Redis answers. Only `factstop worker` will check the bots' posts.")
    except StartError as error:
        return Diagnosis(Health.FAIL, "Queue", str(error))
    return Diagnosis(Health.FAIL, "Queue", "Redis does not answer. Check REDIS_URL, and that its server is up.")


async def _providers(parts: ModelParts) -> list[Diagnosis]:
    if not parts.providers:
        cause = "FACTSTOP_OFFLINE is set" if parts.settings.offline else "no provider is set up; see docs/search.md"
        return [Diagnosis(Health.NOTE, "Search", f"off, as {cause}")]
    return [
        Diagnosis(Health.OK, result.provider, result.detail)
        if result.ok
        else Diagnosis(
            Health.FAIL,
            result.provider,
            f"{result.detail}. {result.advice} See {_SETTING_OF_PROVIDER[result.provider]}.",
        )
        for result in await probe(parts.providers)
    ]


async def _tokens(parts: ModelParts) -> list[Diagnosis]:
    findings = []
    for platform, bot in bots_with_tokens(parts.settings).items():
        try:
            findings.append(Diagnosis(Health.OK, platform, f"signed in as {await bot.probe()}"))
        except StartError as error:
            findings.append(Diagnosis(Health.FAIL, platform, str(error)))
    return findings or [Diagnosis(Health.NOTE, "Bots", NO_TOKEN)]
