"""A correction as a maintainer typed it or a file holds it, checked against the limits."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.core.checker import GivenEvidence, key_of
from bot.core.citing import NOTE_CHARS, URL_CHARS
from inference.labels import Verdict
from retrieval.library.cleaning import MAX_TEXT_CHARACTERS, clean_text, plausible_date
from retrieval.library.importing.dates import DateOrder, parse_date
from retrieval.library.importing.fields import EMPTY_CELLS, checked_url
from retrieval.library.report import BrokenRecordError
from retrieval.ratings import verdict_of

MAX_EVIDENCE_CHARS = 100_000
KEY_PATTERN = "^[0-9a-f]{32}$"

_EVIDENCE = TypeAdapter(list[GivenEvidence])


@dataclass(frozen=True)
class Draft:
    claim: str  # The public wording.
    label: str
    claim_key: str
    note: str = ""
    url: str = ""
    evidence: list[dict[str, str]] = field(default_factory=list)
    approved: date | None = None  # Of one that was exported. It decides how long a claim of the moment is answered.

    def as_line(self) -> dict[str, Any]:
        """As in a file. `read_draft` takes it back."""
        fields = asdict(self) | {"approved": self.approved and self.approved.isoformat()}
        if self.claim_key == key_of(self.claim):
            del fields["claim_key"]
        return {"text": fields.pop("claim")} | {name: value for name, value in fields.items() if value}


def read_draft(fields: Mapping[str, Any], date_order: DateOrder | None = None) -> Draft:
    """Raises `BrokenRecordError`, which says what to mend."""
    claim = _text(fields, "text", MAX_TEXT_CHARACTERS)
    if not any(map(str.isalnum, claim)):
        raise BrokenRecordError("the text is missing")
    claim_key = _text(fields, "claim_key").lower() or key_of(claim)
    if not re.match(KEY_PATTERN, claim_key):
        raise BrokenRecordError("the claim_key is not one that an export wrote; leave it empty")
    day = _text(fields, "approved")
    approved = plausible_date(parse_date(day, date_order)) if day else None
    if day and not approved:
        raise BrokenRecordError("the date is implausible, or not as clear as 2024-12-31")
    label, note = _label(_text(fields, "label")), _text(fields, "note", NOTE_CHARS)
    url = checked_url(_text(fields, "url", URL_CHARS))
    return Draft(claim, label, claim_key, note, url, _evidence(fields.get("evidence")), approved)


def _text(fields: Mapping[str, Any], name: str, limit: int = MAX_TEXT_CHARACTERS) -> str:
    value = fields.get(name)
    if isinstance(value, list | dict):
        raise BrokenRecordError(f"the {name} must be plain text")
    text = "" if value is None else unicodedata.normalize("NFC", clean_text(str(value)))
    if len(text) > limit:
        raise BrokenRecordError(f"the {name} is longer than {limit:,} characters")
    return "" if text.casefold() in EMPTY_CELLS else text


def _label(words: str) -> str:
    """A spreadsheet turns true into TRUE, or into WAHR."""
    name = re.sub("[ -]", "_", words.casefold())
    if verdict := name if name in list(Verdict) else verdict_of(words):
        return str(verdict)
    raise BrokenRecordError(f"the label must be one of {', '.join(Verdict)}")


def _evidence(value: Any) -> list[dict[str, str]]:
    if not value or (isinstance(value, str) and value.casefold() in EMPTY_CELLS):
        return []
    try:
        written = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        if len(written) > MAX_EVIDENCE_CHARS:
            raise BrokenRecordError(f"the evidence is longer than {MAX_EVIDENCE_CHARS:,} characters")
        items = _EVIDENCE.validate_json(written.encode(errors="replace"))
    except ValidationError, RecursionError:
        raise BrokenRecordError('the evidence must be a list like [{"title": "…", "snippet": "…"}]') from None
    return [{name: clean_text(text or "") for name, text in item} for item in items]
