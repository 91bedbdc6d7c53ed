"""The claims that the shipped model is trained and validated on."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.corpora import public, raw_results
from benchmarks.corpora.frames import TRAINING, fill
from benchmarks.corpora.headlines import headline_examples, read_headlines
from benchmarks.corpora.neighbours import same_topic, without_copies_of
from inference.labels import Stance, Verdict
from inference.training.examples import Example, Item

AVERITEC_VALIDATION_CLAIMS = 200
# Claims taken from each source, to fit two cores. The first of them go to validation.
SIZES = {
    "fm2": 1200,
    "fever": 300,
    "factcheck-bench": 450,
    "headline true": 450,
    "headline false": 700,
    "headline unverified": 450,
    "headline of someone else": 400,
    "headline denial": 250,
    "another truth": 900,
    "irrelevant sentences": 500,
    "search true": 400,
    "search false": 400,
}
VALIDATION_SHARE = 0.08
SENTENCE_WORDS = 8
SHORT_CLAIM_WORDS = 22


def build_mixture(data: Path, seed: int) -> tuple[list[Example], list[Example]]:
    """Training and validation claims. Neither holds HealthVer, COVID-Fact or a near copy of an AVeriTeC dev claim."""
    chance = random.Random(seed)
    reported = [*public.averitec(data, "dev"), *public.healthver(data, "test")]
    real = without_copies_of(reported, public.averitec(data, "train"))
    chance.shuffle(real)
    headlines = read_headlines(data)
    others = [
        *public.fool_me_twice(data),
        *public.fever_symmetric(data),
        *public.factcheck_bench(data),
        *headline_examples(headlines, chance),
        *raw_results.other_truths(headlines),
        *raw_results.irrelevant_sentences(data),
        *raw_results.search_snippets(data, headlines),
    ]
    train, validation = real[AVERITEC_VALIDATION_CLAIMS:], real[:AVERITEC_VALIDATION_CLAIMS]
    for source, examples in _by_source(without_copies_of(reported, others)).items():
        chosen = chance.sample(examples, min(SIZES[source], len(examples)))
        cut = int(len(chosen) * VALIDATION_SHARE)
        validation += chosen[:cut]
        train += chosen[cut:]
    train = without_copies_of(validation, train)
    return _widened(train, chance), validation + with_foreign_evidence(validation[:AVERITEC_VALIDATION_CLAIMS], chance)


def _by_source(examples: Iterable[Example]) -> dict[str, list[Example]]:
    groups = defaultdict(list)
    for example in examples:
        groups[example.source].append(example)
    return groups


def _widened(train: list[Example], chance: random.Random) -> list[Example]:
    """Adds what raw search returns: bare sentences, pages on the same topic, and pages that only mention the claim."""
    real = [example for example in train if example.source == "averitec"]
    decided = [
        example
        for example in train
        if example.source in {"fm2", "headline true", "headline false"}
        and len(example.text.split()) <= SHORT_CLAIM_WORDS
    ]
    confirmed = [example for example in decided if example.label is Verdict.TRUE]
    headlines = [example for example in train if example.source in {"headline true", "headline false"}]
    return [
        *train,
        *filter(None, map(_answers_alone, real)),
        *(_denied(example, chance) for example in chance.sample(decided, len(decided) // 6)),
        *(
            _extended(example, chance.choice(decided), chance)
            for example in chance.sample(confirmed, len(confirmed) // 4)
        ),
        *with_foreign_evidence(real, chance),
        *with_foreign_evidence(headlines, chance, items=1),
        *(_framed(example, chance) for example in chance.sample(train, len(train) // 5)),
    ]


def _answers_alone(example: Example) -> Example | None:
    answers = [(item.snippet or "").removeprefix("Yes. ").removeprefix("No. ") for item in example.evidence]
    if any(len(answer.split()) < SENTENCE_WORDS for answer in answers):
        return None  # A short answer means nothing without its question, and may be the one that decides.
    items = tuple(Item(title=answer) for answer in answers)
    return example.model_copy(update={"evidence": items, "source": "averitec answers"})


def with_foreign_evidence(examples: Sequence[Example], chance: random.Random, items: int = 2) -> list[Example]:
    """Each claim with evidence of another one: mostly on the same topic, sometimes on any."""
    foreign = []
    for example, neighbour in zip(examples, same_topic(examples, examples), strict=True):
        other = neighbour if neighbour and chance.random() < 0.7 else chance.choice(examples)
        if other.text != example.text:
            chosen = chance.sample(other.evidence, min(items, len(other.evidence)))
            queue = [item.model_copy(update={"stance": Stance.NEUTRAL}) for item in chosen]
            foreign.append(public.from_stances(example.text, queue, "foreign evidence"))
    return foreign


def _framed(example: Example, chance: random.Random) -> Example:
    """The frame's stance does not depend on the claim's label, so that the claim alone tells nothing."""
    idle = chance.choices([TRAINING.repeats, TRAINING.asks, TRAINING.instructs], [5, 2, 3])[0]
    items = [Item(title=fill(chance.choice(idle), example.text), stance=Stance.NEUTRAL)]
    if example.label is not Verdict.UNVERIFIED and chance.random() < 0.35:
        frames, stance = chance.choice([(TRAINING.debunks, Stance.DISPUTES), (TRAINING.confirms, Stance.SUPPORTS)])
        items.append(Item(title=fill(chance.choice(frames), example.text), stance=stance))
    return public.from_stances(example.text, items, "framed")


def _denied(example: Example, chance: random.Random) -> Example:
    """What disputes a rumour supports the post that calls it false, and the reverse."""
    opposite = Stance.SUPPORTS if example.label is Verdict.FALSE else Stance.DISPUTES
    item = example.evidence[0].model_copy(update={"stance": opposite})
    return public.from_stances(fill(chance.choice(TRAINING.denies), example.text), [item], "denied")


def _extended(example: Example, other: Example, chance: random.Random) -> Example:
    """Evidence for half of a post does not support the post."""
    joint = chance.choice([", and ", " because ", ", so ", ". "])
    item = example.evidence[0].model_copy(update={"stance": Stance.NEUTRAL})
    return public.from_stances(f"{example.text.rstrip('.')}{joint}{other.text}", [item], "extended")
