"""The one place where objects are built. Each is made when first asked for, and only once."""

import hashlib
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cached_property

import transformers
from sqlalchemy import Engine

from bot.core.errors import StartError
from bot.core.examiner import Examiner
from bot.core.gathering import Gatherer
from bot.core.pipeline import Pipeline
from bot.settings import Settings, reveal
from bot.store.checks import CheckStore
from bot.store.database import open_database
from inference.backbone import ENTAILMENT_MODEL, Backbone
from inference.claim_spotter import ClaimSpotter
from inference.embedding import Embedder
from inference.runtime import Runtime, choose_runtime
from inference.see.model import SHIPPED_WEIGHTS, See, read_config
from retrieval.library.library import Library
from retrieval.library.starter import install_starter
from retrieval.matching.matcher import Matcher
from retrieval.search.build import build_providers
from retrieval.search.provider import Provider
from retrieval.search.web_search import WebSearch
from retrieval.sources.ratings import SourceRatings


class Parts:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        # Its bars are for loading from disk. Downloads show their own.
        transformers.utils.logging.set_tqdm_hook(lambda bar, args, kwargs: bar(*args, **{**kwargs, "disable": True}))

    @cached_property
    def engine(self) -> Engine:
        return open_database(self.settings)

    @cached_property
    def runtime(self) -> Runtime:
        try:
            return choose_runtime(self.settings.device)
        except ValueError as error:
            raise StartError(f"FACTSTOP_DEVICE: {error}. Unset it to let factstop choose.") from None

    @cached_property
    def embedder(self) -> Embedder:
        return Embedder(self.runtime)

    @cached_property
    def backbone(self) -> Backbone:
        return Backbone(ENTAILMENT_MODEL, self.runtime)

    @cached_property
    def library(self) -> Library:
        library = Library(self.engine, self.embedder)
        install_starter(library)
        return library

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.library, self.backbone)

    @cached_property
    def examiner(self) -> Examiner:
        path = self.settings.model or SHIPPED_WEIGHTS
        try:
            config = read_config(path)
        except ValueError as error:
            raise StartError(f"FACTSTOP_MODEL: {error}. Unset it to use the shipped model.") from None
        if not config.abstains or config.encoder != ENTAILMENT_MODEL:
            raise StartError("FACTSTOP_MODEL must be of the `default` configuration: `paper` never says unverified.")
        version = hashlib.sha256(path.read_bytes()).hexdigest()[:12]
        return Examiner(See.load(path, self.backbone), version)

    @cached_property
    def sources(self) -> SourceRatings:
        try:
            return SourceRatings(self.engine, self.settings.source_overrides)
        except ValueError as error:
            raise StartError(f"FACTSTOP_SOURCE_OVERRIDES: {error}") from None

    @cached_property
    def providers(self) -> list[Provider]:
        settings = self.settings
        if settings.offline:
            return []
        return build_providers(
            searxng_url=settings.searxng_url,
            brave_key=reveal(settings.brave_key),
            google_key=reveal(settings.google_key),
            contact=settings.contact,
            use_wikipedia="wikipedia" in settings.keyless_search,
            use_ddgs="ddgs" in settings.keyless_search,
            wikipedia_url=settings.wikipedia_url,
            brave_url=settings.brave_url,
            google_url=settings.google_url,
        )

    @cached_property
    def store(self) -> CheckStore:
        return CheckStore(self.engine)

    @asynccontextmanager
    async def pipeline(self) -> AsyncIterator[Pipeline]:
        """Loads the models before it yields, so enter it before anything is served."""
        with ThreadPoolExecutor(1, "models") as model_thread:
            async with WebSearch(self.providers) as web:
                yield Pipeline(
                    sources=self.sources,
                    examiner=self.examiner,
                    library=self.library,
                    matcher=self.matcher,
                    spotter=ClaimSpotter(self.embedder),
                    gatherer=Gatherer(web, self.library),
                    store=self.store,
                    model_thread=model_thread,
                )
