"""The paper's table 2 on the dnf-nli rows: content alone, BERT_Concat, and the shipped model reading deeper."""

import asyncio
import csv
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import GroupKFold

from benchmarks.corpora.neighbours import near_copy_groups
from benchmarks.facsys.articles import dnf_stories
from benchmarks.facsys.bert import BertClassifier
from benchmarks.facsys.deeper import shipped_reader, shipped_rules
from benchmarks.report import table
from bot.core.choosing import MAX_CLAIMS, Choice
from bot.core.excerpts import excerpt_of
from bot.core.post import Post
from inference.backbone import Text
from inference.claim_spotter import ClaimSpotter
from inference.embedding import Embedder
from inference.labels import Verdict
from inference.ranking import closest
from inference.runtime import Runtime
from inference.training.examples import Example
from inference.training.scores import DECISIVE, Share
from retrieval.articles.article import Article
from retrieval.posts.sentences import sentences_of
from retrieval.records import Evidence
from retrieval.sources.standing import Standing

FOLDS = 4
LABELS = {"0": Verdict.FALSE, "1": Verdict.MIXED, "3": Verdict.TRUE, "4": Verdict.UNVERIFIED}  # Opinions are left out.
CLASSES = list(LABELS.values())
SOURCE = "evidence.example"


@dataclass(frozen=True)
class Row:
    headline: str
    content: str
    evidence: str
    label: Verdict


def read_rows(data: Path) -> list[Row]:
    """Both files, as the test file repeats the training file's articles. Headlines come from DNF-300."""
    stories, rows = dnf_stories(data), []
    words = TfidfVectorizer(sublinear_tf=True)
    bodies = words.fit_transform(story.body for story in stories)
    for split in ("train", "test"):
        with (data / "articles" / f"dnf-nli-{split}.csv").open(encoding="utf-8", newline="") as file:
            for record in csv.DictReader(file):
                if record["label"] in LABELS:
                    content, evidence = record["content"], record["evidence_text"]
                    headline = stories[int((bodies @ words.transform([content]).T).argmax())].headline
                    rows.append(Row(headline, content, "" if evidence == "nan" else evidence, LABELS[record["label"]]))
    return rows


def veracity_table(data: Path, runtime: Runtime, embedder: Embedder, cache: Path) -> str:
    rows = read_rows(data)
    bert = BertClassifier(runtime, cache, len(CLASSES))
    answers = {
        "Not enough information without evidence, else partly true": [
            Verdict.MIXED if row.evidence else Verdict.UNVERIFIED for row in rows
        ],
        "BERT, content only": _by_folds(bert, rows, [row.content for row in rows]),
        "BERT_Concat, P1": _by_folds(bert, rows, [_pair(row, embedder) for row in rows]),
        "The shipped model, reading deeper": asyncio.run(_ours(rows, runtime, embedder, cache)),
    }
    header = [
        *("Model", "Macro F1", "Accuracy", "Accuracy, rows with evidence"),
        *("True/false verdicts that are right", "True articles called false"),
    ]
    figures = table(header, ([name, *_figures(rows, given)] for name, given in answers.items()))
    return f"{figures}\n\n{len(rows)} rows, {sum(bool(row.evidence) for row in rows)} of them with evidence."


def _pair(row: Row, embedder: Embedder) -> Text:
    def best(signal: str, text: str) -> str:
        sentences = sentences_of(_with_capitals(text))
        vectors = embedder.embed([signal, *sentences])
        return " ".join(sentences[at] for at in closest(vectors[0], vectors[1:], MAX_CLAIMS))

    claims = best(row.headline, row.content)
    return best(claims, row.evidence), claims


def _with_capitals(text: str) -> str:
    """The rows are in lower case, where no sentence seems to start."""
    return ". ".join(part[:1].upper() + part[1:] for part in text.split(". "))


def _by_folds(bert: BertClassifier, rows: Sequence[Row], texts: Sequence[Text]) -> list[Verdict]:
    groups = near_copy_groups([Example(text=row.content, label=row.label, evidence=()) for row in rows])
    answers: dict[int, Verdict] = {}
    for fold, (seen, unseen) in enumerate(GroupKFold(FOLDS).split(rows, groups=groups)):
        torch.manual_seed(fold)
        examples = [(texts[at], CLASSES.index(rows[at].label)) for at in seen]
        classes = bert.fit_and_predict(examples, [texts[at] for at in unseen], random.Random(fold))
        answers.update(zip(unseen, (CLASSES[each] for each in classes), strict=True))
    return [answers[at] for at in range(len(rows))]


async def _ours(rows: Sequence[Row], runtime: Runtime, embedder: Embedder, cache: Path) -> list[Verdict]:
    spotter, reader = ClaimSpotter(embedder), shipped_reader(runtime, embedder)
    rules = shipped_rules(cache, {SOURCE: Standing.ESTABLISHED})

    async def verdict_on(claim: str, article: Article) -> Verdict:
        excerpt = excerpt_of(Evidence("", url=article.url), article, claim, embedder)
        result = await reader.judge(claim, [excerpt] if excerpt else [], rules)
        return result.verdict if result else Verdict.UNVERIFIED

    answers = []
    for row in rows:
        post = Post(f"{row.headline}\n{_with_capitals(row.content)}", "", [], row.headline)
        article = Article(f"https://{SOURCE}/article", "", _with_capitals(row.evidence))
        claims = Choice(post, spotter).claims() if row.evidence else []
        verdicts = {await verdict_on(claim, article) for claim in claims}
        worst = next((each for each in (Verdict.FALSE, Verdict.MIXED) if each in verdicts), Verdict.UNVERIFIED)
        answers.append(Verdict.TRUE if verdicts == {Verdict.TRUE} else worst)
    reader.model_thread.close()
    return answers


def _figures(rows: Sequence[Row], answers: Sequence[Verdict]) -> list[str]:
    labels, pairs = [row.label for row in rows], list(zip(rows, answers, strict=True))
    return [
        f"{f1_score(labels, answers, average='macro'):.1%}",
        f"{accuracy_score(labels, answers):.1%}",
        f"{Share.of([answer is row.label for row, answer in pairs if row.evidence]).value:.1%}",
        str(Share.of([answer is row.label for row, answer in pairs if answer in DECISIVE])),
        str(Share.of([answer is Verdict.FALSE for row, answer in pairs if row.label is Verdict.TRUE])),
    ]
