"""The language that the bot speaks. Each task has its own, as with Django's and Flask's translations."""

import gettext
import io
import string
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from babel.dates import format_date
from babel.messages import mofile, pofile
from babel.numbers import format_decimal

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "es": "Español", "pt": "Português", "zh": "中文"}
CATALOGUES = Path(__file__).parents[1] / "locales"

_spoken = ContextVar("spoken", default=ENGLISH)


def known_language(*tags: str) -> str:
    """The first of these, such as "pt-BR", that has a catalogue. Empty if none has."""
    codes = (tag.partition("-")[0].lower() for tag in tags)
    return next((code for code in codes if code in LANGUAGES), "")


@contextmanager
def speaking(*tags: str) -> Iterator[None]:
    with _spoken.set(known_language(*tags) or ENGLISH):
        yield


def spoken() -> str:
    return _spoken.get()


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        """In Spanish and Portuguese, "1,000" is one."""
        return format_decimal(value, locale=spoken()) if format_spec == "," else format(value, format_spec)


def phrase(text: str) -> str:
    """Marks a constant for the catalogues. `say` translates it when it is used."""
    return text


def say(text: str, /, **values: object) -> str:
    return _Formatter().format(catalogue(spoken()).gettext(text), **values)


def say_count(one: str, several: str, count: int, /, **values: object) -> str:
    return _Formatter().format(catalogue(spoken()).ngettext(one, several, count), count=count, **values)


def say_day(day: date) -> str:
    # Translators: a date pattern, in Unicode's notation.
    return format_date(day, say("d MMM y"), spoken())


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Compiled here, so that no binary can fall behind its source."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
