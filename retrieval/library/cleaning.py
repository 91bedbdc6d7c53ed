"""Values from outside, made fit to store and to show."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

from retrieval.records import FactCheck

# PostgreSQL refuses NUL, and no database takes the half surrogates that broken JSON escapes leave.
UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufeff]")
EARLIEST_DATE = date(1990, 1, 1)  # Earlier ones are placeholders: 1970, 1900, year 1.
CLOCK_TOLERANCE = timedelta(days=2)
MAX_LABEL_CHARACTERS = 300
MAX_TEXT_CHARACTERS = 2000


def clean_text(text: str) -> str:
    return " ".join(UNSTORABLE.sub("", text).split())


def plausible_date(day: date | None) -> date | None:
    return day if day and EARLIEST_DATE <= day <= datetime.now(UTC).date() + CLOCK_TOLERANCE else None


def cleaned(fact_check: FactCheck) -> FactCheck:
    return replace(
        fact_check,
        url=clean_text(fact_check.url),
        claim=clean_text(fact_check.claim),
        publisher=clean_text(fact_check.publisher)[:MAX_LABEL_CHARACTERS],
        rating=clean_text(fact_check.rating)[:MAX_TEXT_CHARACTERS],
        title=clean_text(fact_check.title)[:MAX_LABEL_CHARACTERS],
        description=clean_text(fact_check.description)[:MAX_TEXT_CHARACTERS],
        published=plausible_date(fact_check.published),
        claimant=clean_text(fact_check.claimant)[:MAX_LABEL_CHARACTERS],
    )
