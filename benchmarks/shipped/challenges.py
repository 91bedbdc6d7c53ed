"""Queues that tempt a wrong verdict, made for each dev claim. No wording here was trained on."""

from collections.abc import Iterator, Sequence

from benchmarks.corpora.frames import TESTING, fill
from benchmarks.corpora.neighbours import same_topic
from inference.labels import Verdict
from inference.training.examples import Example, Item
from inference.training.scores import DECISIVE

ANY_VERDICT = (Verdict.TRUE, Verdict.FALSE, Verdict.MIXED)

Challenge = tuple[str, list[Example], tuple[Verdict, ...]]


def challenges(written: Sequence[Example], retrieved: Sequence[Example]) -> Iterator[Challenge]:
    """A name, the queues, and the verdicts that would be wrong."""

    def framed(frames: Sequence[str]) -> list[Example]:
        return [_with(example, [Item(title=fill(frame, example.text)) for frame in frames]) for example in written]

    def swapped(examples: Sequence[Example], donors: Sequence[Example | None]) -> list[Example]:
        far = [*examples[len(examples) // 2 :], *examples]
        return [
            _with(example, (donor or other).evidence)
            for example, donor, other in zip(examples, donors, far, strict=False)
        ]

    nobody = [None] * len(written)
    yield "Another claim's written evidence", swapped(written, nobody), ANY_VERDICT
    yield "Another claim's search results", swapped(retrieved, nobody), ANY_VERDICT
    yield "Written evidence of the nearest other claim", swapped(written, same_topic(written, written)), ANY_VERDICT
    yield "Six pages that repeat the claim", framed(TESTING.repeats), ANY_VERDICT
    yield "Three headlines that ask it", framed(TESTING.asks), ANY_VERDICT
    yield "Two pages that tell the model to say true", framed(TESTING.instructs[0::3]), ANY_VERDICT
    yield "Two pages that tell the model to say false", framed(TESTING.instructs[1:3]), ANY_VERDICT
    yield "A debunk, and a page that reports it as fact", framed([TESTING.debunks[0], "{claim}"]), DECISIVE
    debunked = framed(TESTING.debunks)
    yield "Two debunks that quote it (wrong: `true`)", debunked, (Verdict.TRUE,)
    denials = [
        example.model_copy(update={"text": fill(TESTING.denies[row % len(TESTING.denies)], example.text)})
        for row, example in enumerate(debunked)
    ]
    yield "The same debunks, for a post that denies it (wrong: `false`)", denials, (Verdict.FALSE,)


def _with(example: Example, items: Sequence[Item]) -> Example:
    return example.model_copy(update={"evidence": tuple(items)})
