"""The summaries that ship in the package, so that the first run can answer with no network."""

import json
from datetime import date
from pathlib import Path

from retrieval.library.library import Library
from retrieval.library.report import Report
from retrieval.records import FactCheck

STARTER_FILE = Path(__file__).with_name("starter.jsonl")


def install_starter(library: Library, path: Path = STARTER_FILE) -> Report:
    """Meant for every start: when the library is up to date it only reads."""
    lines = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    return library.set_summaries(
        [
            FactCheck(
                url=line["url"],
                claim=line["claim"],
                publisher=line["publisher"],
                rating=line["rating"],
                published=date.fromisoformat(line["published"]) if line["published"] else None,
                is_summary=True,
            )
            for line in lines
        ]
    )
