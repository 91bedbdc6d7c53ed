"""Builds the objects that need a model. Importing this imports torch."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from functools import cached_property

from bot.core.corrections import Corrections
from bot.core.deeper import DeepReader
from bot.core.desk import Desk
from bot.core.errors import StartError
from bot.core.examiner import Examiner
from bot.core.examiners import Examiners
from bot.core.gathering import Gatherer
from bot.core.model_thread import ModelThread
from bot.core.pipeline import Pipeline
from bot.core.reading import Reader
from bot.core.recalling import Recaller
from bot.core.selection import Selector
from bot.core.settling import Settler
from bot.learning.live import LiveModel
from bot.operations.watchdog import SearchWatch
from bot.settings import reveal
from bot.wiring import Parts
from inference.backbone import ENTAILMENT_MODEL, Backbone
from inference.embedding import Embedder
from inference.learning.base import base_version
from inference.multilingual.models import MultilingualModels
from inference.runtime import Runtime, choose_runtime
from inference.see.model import SHIPPED_WEIGHTS, See, read_config
from retrieval.articles.pages import Pages
from retrieval.library.library import Library
from retrieval.library.starter import install_starter
from retrieval.matching.matcher import Matcher
from retrieval.multilingual.across import Across
from retrieval.search.build import build_providers
from retrieval.search.provider import Provider
from retrieval.search.web_search import WebSearch
from retrieval.sources.ratings import SourceRatings


class ModelParts(Parts):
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
    def multilingual(self) -> MultilingualModels:
        return MultilingualModels(self.runtime)

    @cached_property
    def library(self) -> Library:
        library = Library(self.engine, self.embedder, self.multilingual.bridge)
        install_starter(library)
        return library

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.library, self.backbone, across=Across(self.library.search_across, self.multilingual))

    @cached_property
    def examiner(self) -> Examiner:
        path = self.settings.model or SHIPPED_WEIGHTS
        try:
            config = read_config(path)
        except ValueError as error:
            raise StartError(f"FACTSTOP_MODEL: {error}. Unset it to use the shipped model.") from None
        if not config.abstains or config.encoder != ENTAILMENT_MODEL:
            raise StartError("FACTSTOP_MODEL must be of the `default` configuration: `paper` never says unverified.")
        version = base_version(self.settings.model)
        return Examiner(See.load(path, self.backbone), version, self.model_thread)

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
    def model_thread(self) -> ModelThread:
        return ModelThread()

    @cached_property
    def pages(self) -> Pages | None:
        return Pages() if self.settings.open_links and not self.settings.offline else None

    @cached_property
    def search_watch(self) -> SearchWatch:
        return SearchWatch(self.health, self.settings.paid_searches_a_day)

    def load(self) -> None:
        """Does now, on the caller's thread, what the first check would wait for."""
        self.sources, self.examiner, self.matcher  # noqa: B018
        self.library.warm_up()

    @asynccontextmanager
    async def pipeline(self) -> AsyncIterator[Pipeline]:
        """Loads the models before it yields, so enter it before anything is served."""
        sources, thread, watch = self.sources, self.model_thread, self.search_watch
        examiners = Examiners(self.examiner, self.multilingual)
        selector = Selector(self.embedder, self.runtime, thread, self.settings.claim_selection)
        corrections = Corrections(self.engine, self.embedder, self.matcher, self.multilingual)
        recaller = Recaller(self.matcher, corrections, selector, thread)
        live_model = LiveModel(self.engine, self.examiner)

        def catch_up() -> None:
            corrections.catch_up()
            live_model.catch_up()

        async with (
            WebSearch(self.providers, on_answer=watch.on_answer, may_ask=watch.may_ask) as web,
            self.pages or nullcontext(),
        ):
            deeper = DeepReader(self.pages, self.embedder, examiners, thread)
            yield Pipeline(
                reader=Reader(self.pages, sources),
                selector=selector,
                recaller=recaller,
                settler=Settler(Gatherer(web, self.library), recaller, examiners, deeper, sources, thread),
                examiners=examiners,
                library=self.library,
                model_thread=thread,
                catch_up=catch_up,
            )

    @asynccontextmanager
    async def desk(self) -> AsyncIterator[Desk]:
        """Checks in this process, cached and stored."""
        async with self.pipeline() as pipeline, self.desk_for(pipeline) as desk:
            yield desk
