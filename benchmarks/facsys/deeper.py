"""Reading deeper beside the first pass, on AVeriTeC's evidence laid out as the pages that it came from."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sqlmodel import SQLModel, create_engine

from benchmarks.corpora import public
from benchmarks.corpora.mixture import build_mixture
from benchmarks.report import table
from benchmarks.shipped.__main__ import SEED
from bot.core.deeper import DeepReader
from bot.core.examiner import Examiner
from bot.core.examiners import Examiners
from bot.core.finding import unread
from bot.core.model_thread import ModelThread
from bot.core.pipeline import today
from bot.core.post import post_of
from bot.core.source_rules import SourceRules
from inference.backbone import ENTAILMENT_MODEL, Backbone
from inference.embedding import Embedder
from inference.labels import Verdict
from inference.multilingual.models import MultilingualModels
from inference.runtime import Runtime
from inference.see.model import SHIPPED_WEIGHTS, See
from inference.training.scores import DECISIVE, Share
from retrieval.articles.pages import Article, Pages
from retrieval.posts.sentences import sentences_of
from retrieval.records import Evidence
from retrieval.sources.ratings import SourceRatings

DEADLINE_S = 600  # So that a busy machine changes no verdict.
PASSES = ("First pass", "Deeper, on every claim", "Deeper, after an `unverified`")

_ARCHIVE = re.compile(r"^https?://web\.archive\.org/web/\w+/")


@dataclass(frozen=True)
class Case:
    claim: str
    label: Verdict
    pages: Mapping[str, str]  # Text by address.


class _LaidOut(Pages):
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts

    async def read(self, url: str) -> Article:
        return Article(url, "", self._texts[url])


def shipped_reader(runtime: Runtime, embedder: Embedder) -> DeepReader:
    thread = ModelThread()
    examiner = Examiner(See.load(SHIPPED_WEIGHTS, Backbone(ENTAILMENT_MODEL, runtime)), "shipped", thread)
    return DeepReader(None, embedder, Examiners(examiner, MultilingualModels(runtime)), thread)


def shipped_rules(cache: Path, overrides: Mapping[str, str] | None = None) -> SourceRules:
    engine = create_engine(f"sqlite:///{cache / 'ratings.db'}")
    SQLModel.metadata.create_all(engine)
    return SourceRules(SourceRatings(engine, overrides), [])


def written(data: Path, split: str) -> list[Case]:
    """People's answers, without the questions, which no page has."""
    cases = []
    for record in json.loads((data / "averitec" / f"{split}.json").read_bytes()):
        answers = (answer for question in record["questions"] for answer in question["answers"])
        pages = _pages(
            (answer["source_url"], answer.get("boolean_explanation") or answer["answer"])
            for answer in answers
            if answer.get("source_url")
        )
        cases.append(Case(record["claim"], public.AVERITEC_LABELS[record["label"]], pages))
    return cases


def retrieved(data: Path) -> list[Case]:
    found = public.json_lines(data / "averitec" / "dev-retrieved.jsonl")
    return [
        replace(case, pages=_pages((hit["url"], hit["sentence"]) for hit in record["top_10"]))
        for case, record in zip(written(data, "dev"), found, strict=True)
    ]


def validation(data: Path) -> list[Case]:
    """The training claims that the shipped model did not learn from."""
    unseen = {example.text for example in build_mixture(data, SEED)[1] if example.source == "averitec"}
    return [case for case in written(data, "train") if case.claim in unseen]


def _pages(paragraphs: Iterable[tuple[str, str]]) -> dict[str, str]:
    pages = defaultdict(list)
    for url, paragraph in paragraphs:
        pages[_ARCHIVE.sub("", url)].append(paragraph)
    return {url: "\n".join(lines) for url, lines in pages.items() if sentences_of(lines[0])}


async def verdicts_on(case: Case, reader: DeepReader, rules: SourceRules) -> tuple[Verdict, ...]:
    """One for each of `PASSES`. A page's first sentence stands for its search result."""
    day, post, reader = today(), post_of(case.claim), replace(reader, pages=_LaidOut(case.pages))
    results = [Evidence(sentences_of(text)[0], url=url, published=day) for url, text in case.pages.items()]
    queue = rules.credible_first(results)
    first = await reader.examiners.examine(case.claim, queue[: reader.examiners.max_items], rules)
    untitled = [replace(item, title="") for item in queue]
    alone = after = await reader.second_look(unread(case.claim), untitled, post, rules, day)
    if first.verdict is not Verdict.UNVERIFIED:
        return first.verdict, alone.verdict, Verdict.UNVERIFIED
    if alone.verdict is not Verdict.UNVERIFIED:
        after = await reader.second_look(first, untitled, post, rules, day)
    return first.verdict, alone.verdict, after.verdict


async def deeper_table(sets: Mapping[str, Sequence[Case]], runtime: Runtime, embedder: Embedder, cache: Path) -> str:
    reader, rules, rows = replace(shipped_reader(runtime, embedder), deadline_s=DEADLINE_S), shipped_rules(cache), []
    for name, cases in sets.items():
        answers = [await verdicts_on(case, reader, rules) for case in cases]
        for title, verdicts in zip(PASSES, zip(*answers, strict=True), strict=True):
            pairs = [(case.label, verdict) for case, verdict in zip(cases, verdicts, strict=True)]
            right = Share.of([verdict is label for label, verdict in pairs if verdict in DECISIVE])
            maligned = Share.of([verdict is Verdict.FALSE for label, verdict in pairs if label is Verdict.TRUE])
            rows.append([name, title, str(right), str(maligned)])
    reader.model_thread.close()
    return table(["Pages of", "Pass", "True/false verdicts that are right", "True claims called false"], rows)
