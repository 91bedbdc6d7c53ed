"""Writing the passages of trusted documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Engine
from sqlmodel import col, select

from retrieval.library.cleaning import MAX_LABEL_CHARACTERS, clean_text, plausible_date
from retrieval.library.entries import Encoded, Entries, indexed_text
from retrieval.library.keys import digest
from retrieval.library.report import Report
from retrieval.library.sql import in_batches, upsert, writing
from retrieval.library.tables import PassageRow

BATCH_PASSAGES = 256


@dataclass(frozen=True, slots=True)
class Passage:
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Document:
    name: str  # A later document of the same name replaces this one.
    passages: Sequence[Passage]
    url: str = ""
    published: date | None = None


def document_key(name: str) -> str:
    return digest(clean_text(name))


def replace_document(engine: Engine, entries: Entries, document: Document) -> Report:
    """All at once, so that search never mixes two editions. Only new passages are embedded."""
    rows = _rows(document)
    texts = {key: indexed_text(row.text, row.title) for key, row in rows.items()}
    in_document = col(PassageRow.document_key) == document_key(document.name)
    with engine.connect() as connection:
        missing = list(texts.keys() - entries.present(connection, texts))
    encoded: dict[str, Encoded] = {}
    for start in range(0, len(missing), BATCH_PASSAGES):
        encoded |= entries.encode(texts[key] for key in missing[start : start + BATCH_PASSAGES])
    with writing(engine) as connection:
        stored = {row.key: row._asdict() for row in connection.execute(select(PassageRow).where(in_document))}
        gone = in_batches(stored.keys() - rows.keys())
        removed = sum(entries.delete_records(connection, col(PassageRow.key).in_(some)) for some in gone)
        changed = [row.model_dump() for key, row in rows.items() if row.model_dump() != stored.get(key)]
        upsert(connection, PassageRow, changed)
        indexed = entries.present(connection, texts)
        unindexed = {key: text for key, text in texts.items() if key not in indexed}
        encoded |= entries.encode(text for text in unindexed.values() if text not in encoded)
        entries.store(connection, {key: encoded[text] for key, text in unindexed.items()})
    added = len(rows.keys() - stored.keys())
    report = Report(added=added, updated=len(changed) - added, unchanged=len(rows) - len(changed))
    if removed:
        report.warnings[f"passages removed, as this replaces the earlier {document.name}"] = removed
    return report


def _rows(document: Document) -> dict[str, PassageRow]:
    rows: dict[str, PassageRow] = {}
    for position, passage in enumerate(document.passages):
        title, text = clean_text(passage.title)[:MAX_LABEL_CHARACTERS], clean_text(passage.text)
        key = digest(document_key(document.name), title, text)
        if text and key not in rows:
            rows[key] = PassageRow(
                key=key,
                document_key=document_key(document.name),
                document=clean_text(document.name),
                position=position,
                title=title,
                text=text,
                url=clean_text(document.url),
                published=plausible_date(document.published),
            )
    return rows
