"""How many of the feed's ratings are mapped, and whether the starter library's facts are the feed's.

python -m benchmarks.ratings DATA_FOLDER [--list VERDICT]
"""

import argparse
import hashlib
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from inference.labels import Verdict
from retrieval.ratings import verdict_of

Record = dict[str, Any]

TARGET_SHARE = 0.97
OUTCOMES = (Verdict.TRUE, Verdict.FALSE, Verdict.MIXED, Verdict.UNVERIFIED, None)


def read_feed(data: Path) -> list[Record]:
    feed = json.loads((data / "fact-checks" / "claimreview-feed.json").read_text(encoding="utf-8"))
    return [record for element in feed["dataFeedElement"] for record in element.get("item") or []]


def rating_of(record: Record) -> str:
    return str(record.get("reviewRating", {}).get("alternateName", ""))


def date_of(record: Record) -> str | None:
    """The feed's dates in 1970 are broken timestamps, so they count as missing."""
    published = str(record.get("datePublished", ""))
    return published if published and not published.startswith("1970") else None


def is_held_out(spelling: str) -> bool:
    return hashlib.sha256(spelling.encode()).digest()[-1] % 2 == 1


def mapped_share(counts: Mapping[str, int]) -> float:
    return sum(count for spelling, count in counts.items() if verdict_of(spelling)) / sum(counts.values())


def print_coverage(counts: Mapping[str, int]) -> None:
    parts = {
        "Development half": {spelling: count for spelling, count in counts.items() if not is_held_out(spelling)},
        "Held-out half": {spelling: count for spelling, count in counts.items() if is_held_out(spelling)},
        "Whole feed": counts,
    }
    print("| Part | Records | Mapped | Spellings | Mapped |\n|---|---|---|---|---|")
    for name, part in parts.items():
        spelling_share = mapped_share(dict.fromkeys(part, 1))
        print(f"| {name} | {sum(part.values()):,} | {mapped_share(part):.2%} | {len(part):,} | {spelling_share:.1%} |")
    print("\n| Verdict | Records | Spellings |\n|---|---|---|")
    for outcome in OUTCOMES:
        matching = [count for spelling, count in counts.items() if verdict_of(spelling) is outcome]
        print(f"| {outcome or 'none'} | {sum(matching):,} | {len(matching):,} |")


def starter_faults(lines: list[Record], records: list[Record]) -> Iterator[str]:
    by_url = defaultdict(list)
    for record in records:
        by_url[record["url"]].append(record)
    for line in lines:
        matches = by_url[line["url"]]
        if len(matches) != 1:
            yield f"{line['url']}: {len(matches)} records have this URL"
            continue
        (record,) = matches
        facts = {
            "publisher": record["author"]["name"],
            "rating": rating_of(record),
            "published": date_of(record),
        }
        for field, fact in facts.items():
            if line[field] != fact:
                yield f"{line['url']}: {field} is {line[field]!r}, but {fact!r} in the feed"
        if line["claim"].casefold() == record["claimReviewed"].casefold():
            yield f"{line['url']}: the claim is copied, not restated"


def check_starter(records: list[Record]) -> bool:
    text = files("retrieval").joinpath("library/starter.jsonl").read_text(encoding="utf-8")
    lines = [json.loads(line) for line in text.splitlines()]
    verdicts = Counter(verdict_of(line["rating"]) for line in lines)
    faults = list(starter_faults(lines, records))
    print(
        f"\nStarter library: {len(lines)} claims, {verdicts[Verdict.TRUE]} true, {verdicts[Verdict.FALSE]} false, "
        f"{len(faults)} differences from the feed",
        *faults,
        sep="\n",
    )
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds fact-checks/claimreview-feed.json")
    parser.add_argument(
        "--list", choices=[str(outcome or "none") for outcome in OUTCOMES], help="print that verdict's spellings"
    )
    arguments = parser.parse_args()
    records = read_feed(arguments.data)
    counts = Counter(spelling for record in records if (spelling := rating_of(record).strip()))
    if arguments.list:
        for spelling, count in counts.most_common():
            if (verdict_of(spelling) or "none") == arguments.list:
                print(f"{count}\t{' '.join(spelling.split())}")
        return 0
    print_coverage(counts)
    return 0 if check_starter(records) and mapped_share(counts) >= TARGET_SHARE else 1


if __name__ == "__main__":
    sys.exit(main())
