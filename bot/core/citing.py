"""The pieces of a reply that name a verdict or a source. Outside text is clipped to one line here."""

import math
import re

from bot.core.checker import Basis, CheckResult, CitedCorrection, CitedFactCheck, Examined, Link
from bot.core.language import phrase, say, say_day
from bot.core.reply import Line, Span, line
from inference.labels import Stance, Verdict

CLAIM_CHARS = 280
TITLE_CHARS = 110
NAME_CHARS = 60
NOTE_CHARS = 600
URL_CHARS = 500

HEADINGS = {
    Verdict.TRUE: phrase("✅ True"),
    Verdict.FALSE: phrase("❌ False"),
    Verdict.MIXED: phrase("⚠️ Partly true or misleading"),
    Verdict.UNVERIFIED: phrase("❔ Unverified: I could not tell whether this is true or false"),
    Verdict.NO_CLAIM: phrase("💬 No factual claim"),
}
_MODEL_HEADINGS = {
    Verdict.TRUE: phrase("✅ Likely true · {percent}% sure"),
    Verdict.FALSE: phrase("❌ Likely false · {percent}% sure"),
    Verdict.MIXED: phrase("⚠️ Likely partly true or misleading · {percent}% sure"),
}
_HEDGED = re.compile("mostly|largely|barely", re.IGNORECASE)
_HEDGED_HEADINGS = HEADINGS | {Verdict.TRUE: phrase("✅ Mostly true"), Verdict.FALSE: phrase("❌ Mostly false")}
_STANCES = {
    Stance.SUPPORTS: phrase("supports it"),
    Stance.DISPUTES: phrase("disputes it"),
    Stance.NEUTRAL: phrase("does not settle it"),
}
FOOTER = phrase("Automatic check. Open the sources before you pass it on.")


def heading(result: CheckResult) -> Line:
    if result.basis is Basis.EVIDENCE and result.verdict in _MODEL_HEADINGS:
        # Rounded down, and never 100: a model is not certain.
        return line(
            say(_MODEL_HEADINGS[result.verdict], percent=min(99, math.floor(result.confidence * 100))), bold=True
        )
    is_hedged = any(_HEDGED.search(cited.rating) for cited in result.fact_checks)
    return line(say((_HEDGED_HEADINGS if is_hedged else HEADINGS)[result.verdict]), bold=True)


def rating(cited: CitedFactCheck) -> Line:
    """Who rated it what and when, with the link."""
    publisher = clip(cited.publisher, NAME_CHARS)
    if cited.rating:
        said = say("{publisher} rated this {rating}", publisher=publisher, rating=_rating_in_words(cited.rating))
    else:
        said = say("{publisher} looked into this", publisher=publisher)
    said += f", {say_day(cited.published)}" if cited.published else ""
    if not (cited.title or cited.url):
        return line(said)
    return (Span(f"{said}: "), link(Link(title=cited.title or say("read the fact-check"), url=cited.url)))


def correction(cited: CitedCorrection) -> list[Line]:
    said = say("This bot's maintainers reviewed this on {day}", day=say_day(cited.approved))
    source = (Span(f"{said}: "), link(Link(title=say("their source"), url=cited.url))) if cited.url else line(said)
    return [source, line(clip(cited.note, NOTE_CHARS))] if cited.note else [source]


def evidence(number: int, item: Examined) -> Line:
    details = [
        clip(item.site, NAME_CHARS),
        say_day(item.published) if item.published else "",
        say(_STANCES[item.stance]),
    ]
    return (Span(f"{number}. "), link(item), Span("".join(f" · {detail}" for detail in details if detail)))


def link(target: Link) -> Span:
    usable = target.url.startswith(("https://", "http://")) and len(target.url) <= URL_CHARS
    return Span(clip(target.title, TITLE_CHARS) or say("Untitled"), url=target.url if usable else "")


def quoted(text: str, chars: int = CLAIM_CHARS) -> str:
    return f"“{clip(text, chars)}”"


def clip(text: str, chars: int) -> str:
    """On one line, so that outside text cannot pose as a line of the reply."""
    text = " ".join(text.split())
    return text if len(text) <= chars else text[: chars - 1].rstrip() + "…"


def _rating_in_words(words: str) -> str:
    """The publisher's word. Feeds often hold its slug, such as "mostly-false"."""
    if words.islower() and " " not in words:
        words = words.replace("-", " ").replace("_", " ").title()
    return clip(words, TITLE_CHARS)
