"""What is fed to the product, and the outcome that docs/limits.md promises."""

import gzip
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from benchmarks.limits.feeding import (
    Feed,
    as_album,
    as_claim_feed,
    as_console_form,
    as_feed_page,
    as_link,
    as_news_feed,
    as_search_reply,
    command,
)
from benchmarks.limits.inputs import (
    AWKWARD,
    RUMOUR,
    batch,
    blank_picture,
    bomb,
    filled,
    jpeg_of_scans,
    names,
    numbered,
    picture_of_lines,
)
from tests.fakes.feeds import claim_review, page, rss
from tests.fakes.site import article_page

MB = 10**6
POST = 49_900  # With room for a rumour beside it.


@dataclass(frozen=True)
class Trial:
    limit: str
    feed: Feed
    suffix: str
    shape: str
    content: Callable[[], str | bytes]
    outcome: str  # A pattern.
    is_past: bool = False


type Case = tuple[str, Callable[[], str | bytes], str]


def trials(limit: str, feed: Feed, suffix: str, under: list[Case], past: list[Case]) -> list[Trial]:
    make = partial(Trial, limit, feed, suffix)
    return [make(*case) for case in under] + [make(*case, is_past=True) for case in past]


def awkward_post(unit: str) -> Case:
    run = filled(unit, POST)
    return f"all {unit!a}", lambda: batch(f"{RUMOUR} {run}x", f"Is {run} {RUMOUR}?"), r'\A(\{"verdict.*\n){2}\Z'


def items(count: int, size: int) -> list[dict[str, str]]:
    return [{"title": "Brains", "snippet": filled(AWKWARD[n % 12], size)} for n in range(count)]


def review(**fields: object) -> str:
    return json.dumps(claim_review("https://checks.example/tea", "Tea cures flu", **fields))


def correction(evidence_chars: int) -> str:
    return batch("Shop {} has closed", label="false", evidence=items(1, evidence_chars))


CHECK, BATCH = command("check --json"), command("check --batch")
IMPORT, FEEDBACK = command("library import"), command("feedback import --approve")
ANSWERED, NOT_TRUE, ADDED = '"verdict"', '"verdict": ?"(?!true)', r"\b1 added"

TRIALS = [
    *trials(
        "A post",
        BATCH,
        ".jsonl",
        [
            *map(awkward_post, AWKWARD),
            ("sentences", lambda: batch(numbered("Bus {} is cancelled. ", POST)), NOT_TRUE),
            ("names", lambda: batch(f"{RUMOUR} {names(POST)}"), ANSWERED),
            ("headline", lambda: batch(RUMOUR, headline=numbered("Bus {} is off? | ", POST)), ANSWERED),
            ("links", lambda: batch(numbered("https://a{}.example/b ", POST)), "link_not_opened"),
            ("crossed out", lambda: batch(numbered("~Bus {} is off~ ", POST) + RUMOUR), ANSWERED),
        ],
        [
            ("3 MB", lambda: batch(filled("a ", 3 * MB)), "too long"),
        ],
    ),
    *trials(
        "A batch line",
        BATCH,
        ".jsonl",
        [
            ("100 full items", lambda: batch(RUMOUR, evidence=items(100, 19_990)), ANSWERED),
            ("4 MB of lists", lambda: batch(RUMOUR, extra=[[]] * 990_000), ANSWERED),
        ],
        [
            ("200 MB", lambda: batch("a" * 200 * MB, RUMOUR), f"at most 4,000,000 bytes.*\n.*{ANSWERED}"),
            ("100,000 items", lambda: batch(RUMOUR, evidence=items(100_000, 1)), "at most 100 evidence"),
            ("a 3 MB item", lambda: batch(RUMOUR, evidence=items(1, 3 * MB)), "at most 20,000"),
            ("nested", lambda: '{"text": "a", "extra": ' + "[" * 3 * MB, "recursion limit"),
        ],
    ),
    *trials(
        "A file given as the post",
        CHECK,
        "",
        [
            (
                "a 5 MB page",
                lambda: article_page("Buses", numbered("Bus {} is cancelled. ", 4_900_000)),
                "verdict|no article",
            ),
        ],
        [
            ("200 MB of text", lambda: "a" * 200 * MB, "at most 1,000,000 bytes"),
            ("a 200 MB page", lambda: "<html>" + "a" * 200 * MB, "at most 5,000,000 bytes"),
            ("a 200 MB picture", lambda: blank_picture(9, 9) + bytes(200 * MB), "at most 10,000,000 bytes"),
        ],
    ),
    *trials(
        "Pictures",
        as_album(10),
        "",
        [
            ("ten of 30 megapixels", lambda: blank_picture(5470, 5470, "RGBA"), "picture_without_text"),
            ("ten 30,000 high", lambda: blank_picture(1000, 30_000), "picture_without_text"),
            ("ten 30,000 wide", lambda: blank_picture(30_000, 1000), "picture_without_text"),
            ("ten of 96 scans", lambda: jpeg_of_scans(90), "picture_without_text"),
            ("ten of 1,000 lines", lambda: picture_of_lines(1000), NOT_TRUE),
        ],
        [
            ("900 megapixels", lambda: blank_picture(30_000, 30_000), "30 megapixels"),
            ("150,000 scans", lambda: jpeg_of_scans(150_000), "picture_unreadable"),
            ("a million wide", lambda: blank_picture(MB, 1), "30 megapixels"),
        ],
    ),
    *trials("Pictures", as_album(10_000), "", [], [("10,000", lambda: blank_picture(9, 9), "too many pictures")]),
    *trials(
        "A linked page",
        as_link,
        "",
        [
            ("long", lambda: article_page("Buses", numbered("Bus {} is cancelled. ", 500_000)), "is_cut=True"),
            ("one word", lambda: article_page("Buses", "a" * 4_900_000), "no_article"),
            ("nested", lambda: "<html><body>" + "<div>" * 199_000, "no_article"),
            ("attributes", lambda: f"<html><body><p {numbered('a{}=b ', 4_900_000)}>", "no_article"),
        ],
        [
            ("a million tags", lambda: "<html><body>" + "<p>a" * MB, "no_article"),
        ],
    ),
    *trials("A linked page", as_link, ".gz", [], [("a bomb", lambda: bomb(1000), "no_article")]),
    *trials(
        "A search reply",
        as_search_reply,
        "",
        [
            (
                "open tags",
                lambda: json.dumps({"results": [{"title": filled("<a b=", 1500), "url": "x"}] * 1250}),
                "0 results",
            ),
        ],
        [
            ("nested", lambda: "[" * 1_900_000, "not the expected JSON"),
        ],
    ),
    *trials("A search reply", as_search_reply, ".gz", [], [("a bomb", lambda: bomb(1000), "too large")]),
    *trials(
        "A JSON record",
        IMPORT,
        ".json",
        [
            ("one string", lambda: review(description="a" * 9_900_000), ADDED),
            ("an open tag", lambda: review(description="<a b=" + " " * 9_900_000 + "c"), ADDED),
            ("lists", lambda: review(extra=[[]] * 2_450_000), ADDED),
            ("a key of brackets", lambda: json.dumps({"claim": "Tea cures flu", "(" * 9_900_000: 1}), ADDED),
            ("200 deep", lambda: "[" * 199 + review() + "]" * 199, ADDED),
        ],
        [
            ("200 MB", lambda: review(description="a" * 200 * MB), "longer than 10,000,000"),
            ("nested", lambda: "[" * 200 * MB, "nested more than 200"),
        ],
    ),
    *trials(
        "A JSON record",
        IMPORT,
        ".jsonl",
        [],
        [
            (
                "a 200 MB line",
                lambda: f"{review(extra=[[]] * 50 * MB)}\n{review()}",
                f"(?s){ADDED}.*longer than 10,000,000",
            ),
            ("a nested line", lambda: f"{'[' * 9 * MB}\n{review()}", f"(?s){ADDED}.*not valid JSON"),
        ],
    ),
    *trials(
        "A CSV file",
        IMPORT,
        ".csv",
        [
            ("100 MB", lambda: "claim,title\n" + filled(f"Tea cures flu,{'a ' * 200}\n", 99 * MB), ADDED),
            ("a million rows", lambda: "claim\n" + "Tea cures flu\n" * 999_000, ADDED),
            ("cells of brackets", lambda: f"{'(' * 131_000}\n" * 30 + "claim\nTea cures flu", ADDED),
        ],
        [
            ("200 MB", lambda: "a" * 200 * MB, "100 MB at most"),
            ("49 million rows", lambda: "claim\n" + "a\n" * 49 * MB, "more than 1,000,000 lines"),
            ("10 million columns", lambda: "claim," + numbered("a{},", 90 * MB), "line 1: .*longer than 1,000,000"),
            ("a 500 kB cell", lambda: "claim\n" + "a" * 500_000, "line 2: .*longer than 131,072"),
        ],
    ),
    *trials(
        "A document",
        IMPORT,
        ".md",
        [
            ("one word", lambda: "a" * 4_990_000, "added"),
            ("one paragraph", lambda: filled("好。", 1_660_000), "added"),
            ("marks", lambda: filled("*a [b](<&", 4_990_000), "added"),
            ("a long heading", lambda: f"# T\n## {'a ' * MB}\n" + "Open.\n\n" * 90_000, "added"),
        ],
        [
            ("200 MB", lambda: "a" * 200 * MB, "5 MB at most"),
            ("paragraphs", lambda: filled("a\n\n", 4_990_000), "more than 100,000"),
            ("nested lists", lambda: filled("- " * 9 + "a\n", 4_990_000), "more than 100,000"),
        ],
    ),
    *trials(
        "Sync",
        as_news_feed,
        "",
        [
            ("10 MB of entries", lambda: rss(*["x"] * 190_000), "100 skipped|1 skipped"),
            ("10 MB of open tags", lambda: '<rss version="2.0">' + filled("<a ", 9_900_000), "0 added"),
        ],
        [],
    ),
    *trials(
        "Sync",
        as_feed_page,
        "",
        [
            ("a page of 5 MB", lambda: page(claim_review("", "Tea cures flu")) + "<p>a" * 1_200_000, ADDED),
        ],
        [],
    ),
    *trials("Sync", as_news_feed, ".gz", [], [("a bomb", lambda: bomb(1000), "larger than 10 MB")]),
    *trials("Sync", as_feed_page, ".gz", [], [("a page that is a bomb", lambda: bomb(1000), "larger than 5 MB")]),
    *trials(
        "Sync", as_claim_feed, ".gz.gz", [], [("a bomb in a bomb", lambda: gzip.compress(bomb(2000)), "compressed")]
    ),
    *trials(
        "A feedback file",
        FEEDBACK,
        ".jsonl",
        [
            ("100 MB", lambda: numbered(correction(99_000), 99 * MB), r"\b99\d approved"),
            ("a million bad lines", lambda: "{\n" * 999_000, "no usable line"),
        ],
        [
            ("200 MB", lambda: "a" * 200 * MB, "at most 100,000,000 bytes"),
            ("33 million lines", lambda: "{}\n" * 33 * MB, "at most 1,000,000"),
            ("9 MB of evidence", lambda: correction(9 * MB), "line 1: the evidence is longer"),
            ("a 9 MB wording", lambda: batch("a" * 9 * MB, label="false"), "line 1: the text is longer"),
        ],
    ),
    *trials(
        "A console form",
        as_console_form,
        "",
        [("64 kB", lambda: "a" * 65_000, "HTTP (?!413|5)")],
        [
            ("50 MB", lambda: "a" * 50 * MB, "HTTP 413"),
        ],
    ),
]
