"""Rebuilds the claim spotter's weights, and measures them on texts that it has not seen.

python -m benchmarks.claim_spotter DATA
"""

import csv
import json
import random
from pathlib import Path

import click
import numpy as np
import safetensors.numpy
from sklearn.neural_network import MLPClassifier

from benchmarks.corpora import public
from benchmarks.corpora.headlines import read_headlines
from benchmarks.report import table, write_section
from inference.claim_spotter import SHIPPED_WEIGHTS, ClaimSpotter
from inference.embedding import Embedder
from inference.runtime import choose_runtime
from inference.training.scores import Share
from retrieval.posts.candidates import candidates_in
from retrieval.posts.cleaning import clean

SEED = 0
TRAINING_MESSAGES = 3000  # The first of the file. The rest are reported on.
MESSAGES_KEPT_IN_VALIDATION = 0.02
THRESHOLD_MESSAGES = 800  # Of those, the ones that set the threshold.
SHORT_CLAIM_WORDS = 8
# Model-made, as the public sets hold few claims as short and homely as those that members type.
EVERYDAY_CLAIMS = Path(__file__).with_name("everyday_claims.txt")
# Model-made: the padding of chain messages and the small talk of bot users, which no public set holds.
PADDING = """\
Good morning everyone | Hello my dear friends | Hi all, hope you are well | Dear family | God bless you all
Please forward this to everyone you know | Share with all your contacts | Send this to ten friends | Pass it on
Please read to the end | This is very important | URGENT | Breaking news | Forwarded as received | Copy and paste this
Stay safe everyone | Look after each other | Have a blessed day | Love you all | Thank you so much | Happy new year
I heard this from a friend | My neighbour told me something awful | A doctor I know sent me this | I just read this
You won't believe it | Wake up people | Do your own research | They don't want you to know | Share before it is deleted
Is this true? | Can you check this? | What do you think? | Who are you? | What can you do? | Test | Thanks, bot
I think that film was terrible | Pizza is the best food ever | Politicians are awful | What a beautiful day
I love this song | In my opinion the old design was nicer | That is so sad | Shame on them | Cats are better than dogs
The meeting is moved to three | Dinner is ready | My train is delayed | Mum is coming over on Sunday | Call me later"""


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    embedder = Embedder(choose_runtime())
    messages = [record["text"] for record in public.json_lines(data / "chat" / "sms.jsonl")]
    _train(embedder, _labelled(data, messages[THRESHOLD_MESSAGES:TRAINING_MESSAGES]), messages[:THRESHOLD_MESSAGES])
    spotter = ClaimSpotter(embedder)

    def kept(texts: list[str]) -> str:
        return str(Share.of([bool(select_claims(clean(text), spotter).claims) for text in texts]))

    rows = [
        ["CheckThat! 1B dev_test claims", kept([text for text, is_claim in _tweets(data, "dev_test") if is_claim])],
        ["AVeriTeC dev claims", kept([example.text for example in public.averitec(data, "dev")])],
        ["Ordinary text messages", kept(messages[TRAINING_MESSAGES:])],
    ]
    write_section("checking.md", "claims", table(["Texts", "Taken to hold a claim"], rows))


def _tweets(data: Path, split: str) -> list[tuple[str, bool]]:
    with (data / "chat" / f"checkthat-claims-{split}.tsv").open(encoding="utf-8", newline="") as file:
        return [(row[3], row[4] == "1") for row in list(csv.reader(file, delimiter="\t"))[1:]]


def _phrases(text: str) -> list[str]:
    return [phrase.strip() for line in text.splitlines() for phrase in line.split("|")]


def _labelled(data: Path, messages: list[str]) -> list[tuple[str, bool]]:
    chance = random.Random(SEED)
    debates = json.loads((data / "chat" / "claimbuster.json").read_bytes())
    checked = [headline.claim for headline in read_headlines(data)]
    claims = [
        *chance.sample(checked, 2500),
        *(claim for claim in checked if len(claim.split()) <= SHORT_CLAIM_WORDS),
        *(spelling for claim in _phrases(EVERYDAY_CLAIMS.read_text("utf-8")) for spelling in (claim, f"{claim}.") * 3),
        *chance.sample([example.text for example in public.fool_me_twice(data)], 400),
        *(example.text for example in public.fever_symmetric(data)),
        *(example.text for example in public.factcheck_bench(data)),
        *chance.sample([example.text for example in public.covid_fact(data)], 400),
        *(example.text for example in public.averitec(data, "train")),
        *chance.sample([text for text, is_claim in _tweets(data, "train") if is_claim], 600),
    ]
    others = [*messages, *(phrase + end for phrase in _phrases(PADDING) for end in ("", ".", "!"))]
    return [
        # Members drop the full stop, so it must not be what marks a claim.
        *((chance.choice([claim, claim.rstrip(".")]), True) for claim in claims),
        *((sentence, False) for text in others for sentence in candidates_in(clean(text))),
        *((record["text"], bool(record["label"])) for record in chance.sample(debates, 2000)),
    ]


def _train(embedder: Embedder, rows: list[tuple[str, bool]], messages: list[str]) -> None:
    vectors, labels = embedder.embed([clean(text) for text, _ in rows]), np.array([label for _, label in rows])
    network = MLPClassifier((64,), alpha=0.03, early_stopping=True, random_state=SEED).fit(vectors, labels)
    # A message counts as a claim if any of its sentences does.
    queues = filter(None, (candidates_in(clean(message)) for message in messages))
    highest = [network.predict_proba(embedder.embed(sentences))[:, 1].max() for sentences in queues]
    bar = np.quantile(highest, 1 - MESSAGES_KEPT_IN_VALIDATION)
    weights = {
        "hidden": network.coefs_[0],
        "hidden_bias": network.intercepts_[0],
        "output": network.coefs_[1][:, 0],
        "output_bias": network.intercepts_[1] - np.log(bar / (1 - bar)),
    }
    safetensors.numpy.save_file(
        {name: np.ascontiguousarray(w, np.float32) for name, w in weights.items()}, SHIPPED_WEIGHTS
    )


if __name__ == "__main__":
    main()
