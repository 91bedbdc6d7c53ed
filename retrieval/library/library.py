"""The library as the rest of the program sees it."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Engine, distinct, func
from sqlmodel import col, select

from inference.on_demand import DeclinedError
from retrieval.languages import ENGLISH, language_of
from retrieval.library import activity
from retrieval.library.cleaning import clean_text, cleaned
from retrieval.library.entries import Embeds, Entries
from retrieval.library.fact_checks import FactCheckWriter, fact_check_of
from retrieval.library.foreign import index_foreign
from retrieval.library.index import Hit, Index
from retrieval.library.keys import fact_check_key, page_key
from retrieval.library.passages import Document, document_key, replace_document
from retrieval.library.reindexing import reindex
from retrieval.library.report import Report
from retrieval.library.sql import writing
from retrieval.library.tables import FactCheckRow, PassageRow
from retrieval.records import Evidence, FactCheck

PROVIDER_NAME = "library"
MIN_PASSAGE_COSINE = 0.4
REMEMBERED_QUERIES = 16


@dataclass(frozen=True, slots=True)
class Candidate:
    fact_check: FactCheck
    score: float  # Standard deviations above the library's mean by words, plus the same by meaning.
    cosine: float  # Between the text and the claim with its headline.


@dataclass(frozen=True, slots=True)
class Counts:
    fact_checks: int  # Summaries included.
    summaries: int
    documents: int
    passages: int


class Library:
    """Every method blocks and is safe to call from several threads. Processes share a library through SQL."""

    def __init__(self, engine: Engine, embedder: Embeds, bridge: Embeds | None = None) -> None:
        """`bridge` embeds other languages in the space of `embedder`."""
        self.engine = engine
        self._fact_checks = Entries(FactCheckRow, embedder)
        self._passages = Entries(PassageRow, embedder)
        self._fact_check_index = Index(engine, self._fact_checks)
        self._passage_index = Index(engine, self._passages)
        self._writer = FactCheckWriter(engine, self._fact_checks)
        self._embed = _remembering(embedder)
        self._foreign = Entries(FactCheckRow, bridge) if bridge else None
        self._foreign_index = Index(engine, self._foreign) if self._foreign else None
        self._embed_foreign = _remembering(bridge or embedder)

    def warm_up(self) -> None:
        """Reads the index into memory now. Otherwise the first search does."""
        self._fact_check_index.catch_up()
        self._passage_index.catch_up()
        if self._foreign_index:
            self._foreign_index.catch_up()

    def search(self, text: str, limit: int) -> list[Candidate]:
        """The nearest fact-checks, best first, however far they are."""
        return _candidates(self._fact_check_index.search(text, limit, self._embed))

    def search_across(self, text: str, limit: int) -> list[Candidate]:
        """For English, the nearest in other languages, with no model loaded. For other text, the nearest in any."""
        is_english = language_of(text) == ENGLISH
        embed = self._embed if is_english else self._embed_foreign
        hits = self._foreign_index.search(text, limit, embed) if self._foreign_index else []
        if not is_english:
            # Shared words find names, but they also crowd out every record in another language.
            hits += self._fact_check_index.search(text, limit, embed)
            hits += self._fact_check_index.search(text, limit, embed, by_words=False)
        return _candidates(hits)

    def search_documents(self, text: str, limit: int) -> list[Evidence]:
        """Passages of trusted documents that are on the text's subject, best first."""
        hits = self._passage_index.search(text, limit, self._embed, MIN_PASSAGE_COSINE)
        return [Evidence(row.title, row.text, row.url, row.published, PROVIDER_NAME, trusted=True) for row, *_ in hits]

    def add(self, fact_checks: Iterable[FactCheck], report: Report | None = None) -> Report:
        """Adds or updates in batches, each searchable once stored. Counts go into `report` if one is given."""
        report = report or Report()
        self._writer.add(fact_checks, report)
        return report

    def set_summaries(self, summaries: Sequence[FactCheck]) -> Report:
        """Adds these summaries, and drops any others."""
        report = self.add(summaries)
        wanted = {fact_check_key(cleaned(summary)) for summary in summaries}
        is_summary = col(FactCheckRow.is_summary).is_(True)
        with self.engine.connect() as connection:
            unwanted = set(connection.scalars(select(FactCheckRow.key).where(is_summary))) - wanted
        if unwanted:
            with writing(self.engine) as connection:
                self._fact_checks.delete_records(connection, is_summary & col(FactCheckRow.key).in_(unwanted))
        return report

    def add_document(self, document: Document) -> Report:
        return replace_document(self.engine, self._passages, document)

    def remove(self, name: str) -> int:
        """Deletes the fact-checks with this link or this exact claim, or the document of this name. Counts rows."""
        if not (name := clean_text(name)):
            return 0
        is_named = (col(FactCheckRow.page_key) == page_key(name)) & (col(FactCheckRow.url) != "")
        with writing(self.engine) as connection:
            passages = self._passages.delete_records(connection, col(PassageRow.document_key) == document_key(name))
            return passages + self._fact_checks.delete_records(connection, is_named | (col(FactCheckRow.claim) == name))

    def reindex(self, stop: threading.Event | None = None) -> int:
        """Embeds the records that only another embedder has seen; search misses them until then. Usually none."""
        total = 0
        for entries in (self._fact_checks, self._passages):
            for count in reindex(self.engine, entries):
                total += count
                if stop and stop.is_set():
                    return total
        return total

    def index_other_languages(self, stop: threading.Event | None = None) -> None:
        """Call after adding. Until then, or if memory is short, such records are found only by their words."""
        if self._foreign:
            with suppress(DeclinedError):
                index_foreign(self.engine, self._fact_checks, self._foreign, stop)

    def counts(self) -> Counts:
        fact_checks = select(func.count()).select_from(FactCheckRow)
        queries = (
            fact_checks,
            fact_checks.where(col(FactCheckRow.is_summary).is_(True)),
            select(func.count(distinct(col(PassageRow.document_key)))),
            select(func.count()).select_from(PassageRow),
        )
        with self.engine.connect() as connection:
            return Counts(*(connection.execute(query).scalar_one() for query in queries))

    def loading(self) -> AbstractContextManager[None]:
        """Makes `is_loading` true in every process while the block runs."""
        return activity.active(self.engine)

    def is_loading(self) -> bool:
        return activity.is_active(self.engine)


def _remembering(embedder: Embeds) -> Callable[[str], NDArray[np.float32]]:
    """One check searches several indexes for the same text."""
    return lru_cache(REMEMBERED_QUERIES)(lambda text: embedder.embed([text])[0])


def _candidates(hits: Iterable[Hit]) -> list[Candidate]:
    return [Candidate(fact_check_of(row), score, cosine) for row, score, cosine in hits]
