"""Tries each provider once, to tell an operator what is wrong and how to mend it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

import aiohttp

from retrieval.search.provider import Provider, ProviderError, ask
from retrieval.search.web_search import DEADLINE_S

# Every provider knows of this one, so finding nothing is a fault too.
PROBE_CLAIM = "Vaccines cause autism"


@dataclass(frozen=True, slots=True)
class ProbeResult:
    provider: str
    ok: bool
    detail: str
    advice: str = ""


async def probe(providers: Sequence[Provider], *, deadline_s: float = DEADLINE_S) -> list[ProbeResult]:
    """Sends a real search to each provider, which counts against a paid quota."""
    async with aiohttp.ClientSession() as session:
        return await asyncio.gather(*(_try(provider, session, deadline_s) for provider in providers))


async def _try(provider: Provider, session: aiohttp.ClientSession, deadline_s: float) -> ProbeResult:
    try:
        found = await ask(provider, session, PROBE_CLAIM, deadline_s)
    except ProviderError as error:
        return ProbeResult(provider.name, False, str(error), error.advice)
    if count := len(found.items) + len(found.fact_checks):
        return ProbeResult(provider.name, True, f"found {count}")
    advice = "Check the provider's address and language; it may also be blocking this host."
    return ProbeResult(provider.name, False, "found nothing for a well-known claim", advice)
