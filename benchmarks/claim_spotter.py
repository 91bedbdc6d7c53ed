"""Rebuilds the weights of the claim spotter and the chat filter, and measures both on texts that they have not seen.

python -m benchmarks.claim_spotter DATA
"""

import time
from pathlib import Path

import click

from benchmarks import spotter_texts
from benchmarks.corpora import public
from benchmarks.report import table, write_section
from benchmarks.spotter_training import train
from bot.core.choosing import Choice
from bot.core.post import Post
from inference.chat_filter import MAX_CHAT_CHARS, ChatFilter
from inference.claim_spotter import ClaimSpotter
from inference.embedding import Embedder
from inference.runtime import choose_runtime
from inference.training.scores import Share
from retrieval.posts.cleaning import clean

REPORTED_CLAIMS = 1500


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--measure-only", is_flag=True, help="Keep the shipped weights.")
def main(data: Path, measure_only: bool) -> None:
    embedder = Embedder(choose_runtime())
    if not measure_only:
        train(spotter_texts.training_texts(data), embedder)
    spotter, chat_filter = ClaimSpotter(embedder), ChatFilter()
    messages, probes = spotter_texts.messages(data)[1], spotter_texts.phrase_lists("spotter_probes.toml")
    checked = spotter_texts.checked_claims(data)[1]
    checked = checked[:: len(checked) // REPORTED_CLAIMS][:REPORTED_CLAIMS]
    sets = {
        "CheckThat! 1B dev_test claims": spotter_texts.claim_tweets(data, "dev_test"),
        "AVeriTeC dev claims": [example.text for example in public.averitec(data, "dev")],
        "Fact-checked claims, in lower case": [claim.lower() for claim in checked],
        "Short rumours, model-made": probes["rumours"],
        "Claims in other languages, model-made": probes["foreign_claims"],
        "Opinions, model-made": probes["opinions"],
        "Ordinary text messages": messages,
    }
    rows = [
        [
            name,
            str(Share.of([not chat_filter.is_plain_chat(text) for text in texts])),
            str(Share.of([bool(Choice(Post(clean(text), "", []), spotter).claims()) for text in texts])),
        ]
        for name, texts in sets.items()
    ]
    longest = [" ".join(messages[at : at + 20])[:MAX_CHAT_CHARS] for at in range(0, len(messages), 20)]
    speed = (
        f"The filter takes {_microseconds(chat_filter, messages):.0f} µs of one core for an ordinary message, and "
        f"{_microseconds(chat_filter, longest):.0f} µs for one of {MAX_CHAT_CHARS} characters."
    )
    figures = table(["Texts", "Pass the chat filter", "Hold a claim, by the spotter"], rows)
    write_section("facsys.md", "claims", f"{figures}\n\n{speed}")


def _microseconds(chat_filter: ChatFilter, texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        chat_filter.is_plain_chat(text)
    return (time.process_time() - start) / len(texts) * 1e6


if __name__ == "__main__":
    main()
