"""The live corrections in memory, by key, by words and by meaning."""

import math
import threading
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, Engine, select

from bot.core.checker import CitedCorrection, key_of
from bot.core.correction_vectors import CorrectionVectors
from bot.store.corrections import batches
from bot.store.tables.corrections import CorrectionRow, CorrectionState
from inference.labels import Verdict
from inference.multilingual.models import MultilingualModels
from retrieval.languages import ENGLISH, language_of
from retrieval.library.entries import Embeds
from retrieval.library.ranking import BACKGROUND_RECORDS
from retrieval.library.sql import revision, table_of
from retrieval.library.words import terms
from retrieval.matching.post import read_post
from retrieval.multilingual.finder import MAX_SENTENCES
from retrieval.posts.cleaning import clean

MIN_SHARE = 0.3  # Of a correction's words, weighted by rarity, that a text must have to be found by them.
WEIGHED = 40
NEAREST = 6


@dataclass(frozen=True, slots=True, order=True)
class Correction:
    """The newest sorts last."""

    approved_at: datetime
    id: int
    claim_key: str
    claim: str
    label: Verdict
    note: str
    url: str

    @property
    def keys(self) -> set[str]:
        return {self.claim_key, key_of(clean(self.claim))}

    def cited(self) -> CitedCorrection:
        day = self.approved_at.date()
        return CitedCorrection(id=self.id, claim=self.claim, note=self.note, url=self.url, approved=day)


class CorrectionIndex:
    """Every method blocks and is safe to call from several threads."""

    def __init__(self, engine: Engine, embedder: Embeds, multilingual: MultilingualModels | None = None) -> None:
        self._engine = engine
        self._vectors = CorrectionVectors(engine, embedder, multilingual)
        self._lock = threading.Lock()
        self._revision = -1
        self._held: dict[int, tuple[Correction, list[int]]] = {}  # With the terms of each.
        self._ids: defaultdict[str | int, list[int]] = defaultdict(list)  # By key and by term.

    def __len__(self) -> int:
        return len(self._held)

    def catch_up(self) -> None:
        with self._lock, self._engine.connect() as connection:
            if (current := revision(connection)) != self._revision:
                self._level_with(connection)
                self._revision = current
        self._vectors.embed_some()

    def with_key(self, *keys: str) -> Correction | None:
        with self._lock:
            return max((self._held[n][0] for key in keys for n in self._ids.get(key, ())), default=None)

    def near(self, text: str) -> list[Correction]:
        """Words find what meaning cannot: one sentence among many, and what has yet to be embedded."""
        likely = self.sharing_words(text)
        if (embedder := self._vectors.embedder_for(text)) is None:
            return likely
        post, is_english = read_post(text), language_of(text) == ENGLISH
        # A translation shares no words, so each sentence is tried.
        sentences = [post.closest_sentence(e.claim) for e in likely] if is_english else post.sentences[:MAX_SENTENCES]
        texts = dict.fromkeys([text, *(sentences if len(post.sentences) > 1 else ())])
        ids = self._vectors.nearest(list(texts), embedder, {each.id: each.claim for each in likely}, NEAREST)
        with self._lock:
            close = [self._held[n][0] for n in ids if n in self._held]
        return close if is_english else list(dict.fromkeys([*close, *likely]))

    def sharing_words(self, text: str) -> list[Correction]:
        wanted = set(terms(text).tolist())
        with self._lock:
            shared: dict[int, float] = defaultdict(float)
            for term in wanted & self._ids.keys():
                rarity = self._rarity(term)
                for n in self._ids[term]:
                    shared[n] += rarity
            weighed = Counter(shared).most_common(WEIGHED)
            shares = [(weight / sum(map(self._rarity, self._held[n][1])), self._held[n][0]) for n, weight in weighed]
        return [correction for share, correction in sorted(shares, reverse=True)[:NEAREST] if share >= MIN_SHARE]

    def _rarity(self, term: int) -> float:
        return math.log((len(self._held) + BACKGROUND_RECORDS) / (len(self._ids[term]) + 0.5))

    def _level_with(self, connection: Connection) -> None:
        """A row never changes, so only those that are new to this process are read."""
        row = table_of(CorrectionRow).c
        live = set(connection.scalars(select(row.id).where(row.state == CorrectionState.LIVE)).all())
        columns = select(*row["approved_at", "id", "claim_key", "claim", "label", "note", "url"])
        new = [
            Correction(approved_at, n, claim_key, claim, Verdict(label), note, url)
            for ids in batches(live - self._held.keys())
            for approved_at, n, claim_key, claim, label, note, url in connection.execute(columns.where(row.id.in_(ids)))
        ]
        gone = self._held.keys() - live
        if new or gone:
            self._vectors.change({correction.id: correction.claim for correction in new}, gone)
        # Only now, so that a fault in reading leaves nothing half done.
        dropped = [self._held.pop(n) for n in gone]
        for word in {word for correction, words in dropped for word in _entries(correction, words)}:
            self._ids[word] = [n for n in self._ids[word] if n not in gone]
        for correction in new:
            words = list(set(terms(correction.claim).tolist()))
            self._held[correction.id] = correction, words
            for word in _entries(correction, words):
                self._ids[word].append(correction.id)


def _entries(correction: Correction, words: list[int]) -> list[str | int]:
    return [*correction.keys, *words]
