"""False alarms of the scam caution and of the test for personal messages, and the cost of reading a short post.

python -m benchmarks.reading DATA
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from benchmarks.ratings import read_feed
from benchmarks.report import table, write_section
from bot.core.checker import CheckRequest
from bot.core.own_reply import without_own_reply
from bot.core.post import read_request
from inference.training.scores import Share
from retrieval.languages import language_of
from retrieval.posts.cleaning import clean
from retrieval.posts.personal import is_personal
from retrieval.posts.scams import reads_like_a_scam

# The rules were written with these in view, so they are not reported.
SEEN_MESSAGES = 3000
SEEN_EVERY_NTH_CLAIM = 10
TIMED = 1000


def median_ms(claims: Sequence[str]) -> float:
    times = []
    for claim in claims[:TIMED]:
        started = time.process_time()
        text, _ = without_own_reply(read_request(CheckRequest(text=claim)).text)
        reads_like_a_scam(text, has_unknown_link=False)
        language_of(text)
        times.append(time.process_time() - started)
    return 1000 * statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds chat/ and fact-checks/")
    data = parser.parse_args().data
    lines = (data / "chat" / "sms.jsonl").read_text("utf-8").splitlines()
    messages = [clean(json.loads(line)["text"]) for line in lines[SEEN_MESSAGES:]]
    unseen = (record for at, record in enumerate(read_feed(data)) if at % SEEN_EVERY_NTH_CLAIM)
    claims = [clean(record.get("claimReviewed") or "") for record in unseen]
    tests: dict[str, Callable[[str], bool]] = {
        "Scam caution": partial(reads_like_a_scam, has_unknown_link=False),
        "Scam caution, if each had a link to an unknown site": partial(reads_like_a_scam, has_unknown_link=True),
        "Personal": is_personal,
    }
    rows = [
        [name, *(str(Share.of([test(text) for text in texts])) for texts in (messages, claims))]
        for name, test in tests.items()
    ]
    shares = table(["Share that gets", "Ordinary text messages", "Fact-checked claims"], rows)
    cost = f"Reading one of those claims takes {median_ms(claims):.1f} ms of processor time (median)."
    write_section("posts.md", "reading", f"{shares}\n\n{cost}")


if __name__ == "__main__":
    main()
