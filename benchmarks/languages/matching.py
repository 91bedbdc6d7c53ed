"""python -m benchmarks.languages.matching [--tuning]

Matches the posts of posts.txt against the library in FACTSTOP_HOME, and writes the figures of docs/languages.md.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

import click
from sqlalchemy import create_engine
from sqlmodel import SQLModel, select

from benchmarks.languages.posts import SAME, Case, read_cases
from benchmarks.report import table, write_section
from bot.model_wiring import ModelParts
from bot.settings import load_settings
from retrieval.languages import ENGLISH, language_of
from retrieval.library.fact_checks import fact_check_of
from retrieval.library.library import Candidate, Library
from retrieval.library.tables import FactCheckRow
from retrieval.matching.matcher import Matcher
from retrieval.matching.recall import Recall
from retrieval.multilingual.across import Across
from retrieval.records import FactCheck

COPY_COSINE = 0.75  # Several publishers check one rumour.
GROUPS = {
    "Spanish": ["es"],
    "Portuguese": ["pt"],
    "Chinese": ["zh"],
    "French, German, Italian, Russian": ["fr", "de", "it", "ru"],
    "Arabic, Hindi, Indonesian, Japanese, Turkish": ["ar", "hi", "id", "ja", "tr"],
    "English": [ENGLISH],
}
HEADER = ["Post", "Shown", "Matched", "Near misses matched", "Matched, answer removed"]


class Trial:
    def __init__(self, library: Library, parts: ModelParts, answers: dict[str, FactCheck]) -> None:
        self._library, self._answers, self._hidden = library, answers, set[str]()
        self._matcher = Matcher(self, parts.backbone, across=Across(self._search_across, parts.multilingual))

    def row(self, cases: Sequence[Case]) -> list[str]:
        same = [case for case in cases if case.kind == SAME]
        found = {case: self._recall(case) for case in cases}

        def count(among: Sequence[Case], holds: Callable[[Case], object]) -> str:
            return f"{sum(bool(holds(case)) for case in among)}/{len(among)}" if among else ""

        def is_among(case: Case, fact_checks: Sequence[FactCheck]) -> bool:
            return any(item.url in self._copies(case) for item in fact_checks)

        for case in (case for case in cases if not case.is_reported):
            if wrong := (self._recall(case, hide=True) if case.kind == SAME else found[case]).matches:
                print(case.text, "matched", wrong[0].claim)
        return [
            count(same, lambda case: is_among(case, found[case].matches + found[case].related)),
            count(same, lambda case: is_among(case, found[case].matches)),
            count([case for case in cases if case.kind != SAME], lambda case: is_among(case, found[case].matches)),
            count(same, lambda case: self._recall(case, hide=True).matches),
        ]

    def _recall(self, case: Case, *, hide: bool = False) -> Recall:
        """As of the fact-check's date, so that the rules of time do not hide mistakes."""
        self._hidden = self._copies(case) if hide else set()
        return self._matcher.recall(case.text, self._answers[case.key].published or date.min)

    def _copies(self, case: Case) -> set[str]:
        answer = self._answers[case.key]
        near = self._library.search(f"{answer.claim} {answer.title}", 20)
        return {answer.url, *(item.fact_check.url for item in near if item.cosine >= COPY_COSINE)}

    def search(self, text: str, limit: int) -> list[Candidate]:
        return [item for item in self._library.search(text, limit) if item.fact_check.url not in self._hidden]

    def _search_across(self, text: str, limit: int) -> list[Candidate]:
        return [item for item in self._library.search_across(text, limit) if item.fact_check.url not in self._hidden]


def in_spanish(cases: Sequence[Case], answers: dict[str, FactCheck], parts: ModelParts) -> tuple[Trial, list[Case]]:
    """Each Spanish translation stands in for its fact-check, and the original claim becomes a post."""
    translations = [case for case in cases if (case.kind, case.language) == (SAME, "es")]
    records = {case.key: replace(answers[case.key], claim=case.text, title="") for case in translations}
    engine = create_engine("sqlite://")
    SQLModel.metadata.create_all(engine)
    library = Library(engine, parts.embedder, parts.multilingual.bridge)
    library.add(records.values())
    library.index_other_languages()
    originals = [replace(case, language=ENGLISH, text=answers[case.key].claim) for case in translations]
    return Trial(library, parts, records), [*originals, *(case for case in cases if case not in translations)]


@click.command()
@click.option("--tuning", is_flag=True, help="Print the tuning posts' figures and mistakes, and write nothing.")
def main(tuning: bool) -> None:
    parts, cases = ModelParts(load_settings()), [case for case in read_cases() if case.is_reported != tuning]
    parts.multilingual.load().result()
    parts.library.index_other_languages()
    with parts.engine.connect() as connection:
        rows = {row.key[: len(cases[0].key)]: row for row in connection.execute(select(FactCheckRow))}
    answers = {case.key: fact_check_of(rows[case.key]) for case in cases}
    trials = {"english": (Trial(parts.library, parts, answers), cases), "spanish": in_spanish(cases, answers, parts)}
    sections = {"detection": f"{sum(language_of(case.text) == case.language for case in cases)} of {len(cases)}"}
    for name, (trial, posts) in trials.items():
        groups = {group: [case for case in posts if case.language in codes] for group, codes in GROUPS.items()}
        sections[name] = table(HEADER, [[group, *trial.row(each)] for group, each in groups.items() if each])
    for name, body in sections.items():
        print(body) if tuning else write_section("languages.md", name, body)


if __name__ == "__main__":
    main()
