"""Each way of choosing an article's claims, against Snopes' claim and against the sentences that people marked."""

import time
from collections.abc import Callable, Sequence
from functools import cache
from statistics import mean, median

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from scipy.stats import bootstrap

from benchmarks.facsys.articles import Story
from benchmarks.report import table
from bot.core.choosing import MAX_CLAIMS, Choice, Method
from bot.core.post import MAX_POST_CHARS, Post
from inference.claim_spotter import ClaimSpotter
from inference.ranking import closest
from retrieval.posts.candidates import candidates_in
from retrieval.posts.headline import statements_in
from retrieval.posts.sentences import sentences_of

SAME_SENTENCE = 0.7  # ROUGE-1 F1, as the marked sentences were split and cleaned differently.

Chooser = Callable[[Story], Sequence[str]]

_scorer = RougeScorer(["rouge1", "rougeL"], use_stemmer=True)


def post_of(story: Story) -> Post:
    return Post(f"{story.headline}\n{story.body}", "", [], story.headline)


def choosers(spotter: ClaimSpotter, summaries: dict[str, str]) -> dict[str, Chooser]:
    @cache
    def choice(story: Story) -> Choice:
        return Choice(post_of(story), spotter)

    def from_body(story: Story, method: Method, summary: str = "") -> list[str]:
        return [claim for claim in choice(story).claims(method, summary) if claim not in statements_in(story.headline)]

    @cache
    def embedded(story: Story) -> tuple[list[str], np.typing.NDArray[np.float32]]:
        sentences = candidates_in(story.body)
        return sentences, spotter.embed(sentences)

    def as_printed(story: Story, signal: str) -> list[str]:
        sentences, vectors = embedded(story)
        return [sentences[at] for at in sorted(closest(spotter.embed([signal])[0], vectors, MAX_CLAIMS))]

    return {
        "First three sentences": lambda story: sentences_of(story.body)[:MAX_CLAIMS],
        "P1, as in the paper": lambda story: as_printed(story, story.headline),
        "P2, as in the paper": lambda story: as_printed(story, summaries[story.body]),
        "`p1`, body sentences": lambda story: from_body(story, Method.P1),
        "`p2`, body sentences": lambda story: from_body(story, Method.P2, summaries[story.body]),
        "**`gist`, body sentences**": lambda story: from_body(story, Method.GIST),
        "Headline alone": lambda story: [story.headline],
        "T5 summary alone": lambda story: [summaries[story.body]],
        "P3: headline and summary": lambda story: [story.headline, summaries[story.body]],
        "`gist`, with the headline": lambda story: choice(story).claims(),
    }


def selection_table(stories: Sequence[Story], ways: dict[str, Chooser]) -> str:
    checked, marked = [each for each in stories if each.claim], [each for each in stories if each.marked]
    header = ["Chosen", "Words", "ROUGE-1", "ROUGE-L", "Opening of that length", "Gain over it", "Marked sentences"]
    rows = [[name, *_against_snopes(checked, way), _against_marks(marked, way)] for name, way in ways.items()]
    return f"{table(header, rows)}\n\n{len(checked)} articles with Snopes' claim, and {len(marked)} with marks."


def _against_snopes(stories: Sequence[Story], way: Chooser) -> list[str]:
    lengths, chosen, longest_runs, openings = [], [], [], []
    for story in stories:
        text = " ".join(way(story))
        scores = _scorer.score(story.claim, text)
        lengths.append(len(text.split()))
        chosen.append(scores["rouge1"].fmeasure)
        longest_runs.append(scores["rougeL"].fmeasure)
        openings.append(_rouge_1(story.claim, " ".join(story.body.split()[: lengths[-1]])))

    def gain(ours: Sequence[float], theirs: Sequence[float]) -> float:
        return sum(ours) / sum(theirs) - 1

    spread = bootstrap((chosen, openings), gain, paired=True, n_resamples=1000, method="percentile", rng=0)
    low, high = spread.confidence_interval
    figures = (f"{100 * mean(values):.1f}" for values in (chosen, longest_runs, openings))
    return [f"{mean(lengths):.0f}", *figures, f"{gain(chosen, openings):+.0%} ({low:+.0%} to {high:+.0%})"]


def _against_marks(stories: Sequence[Story], way: Chooser) -> str:
    hits = [
        any(_rouge_1(marked, sentence) >= SAME_SENTENCE for marked in story.marked)
        for story in stories
        for sentence in way(story)
    ]
    return f"{mean(hits):.0%} of {len(hits)}"


def _rouge_1(target: str, text: str) -> float:
    return float(_scorer.score(target, text)["rouge1"].fmeasure)


def speed_table(stories: Sequence[Story], spotter: ClaimSpotter) -> str:
    usual = int(median(len(story.body) for story in stories))
    endless = "\n".join(story.body for story in stories)
    rows = []
    for name, size in (("The median", usual), ("Ten times that", 10 * usual), ("The longest", MAX_POST_CHARS)):
        seconds = []
        for place, story in enumerate(stories[:5]):
            start = time.process_time()
            Choice(post_of(Story(story.headline, endless[place * size :][:size])), spotter).claims()
            seconds.append(time.process_time() - start)
        rows.append([f"{name}: {size:,} characters", f"{max(seconds):.2f} s"])
    return table(["Article", "Processor time, slowest of five"], rows)
