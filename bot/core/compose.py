"""A result, put into words."""

import math
import re
from datetime import date

from bot.core.checker import Basis, CheckResult, CitedFactCheck, Examined, Link, Note
from bot.core.reply import Line, Reply, Span
from inference.labels import Stance, Verdict

CLAIM_CHARS = 280
TITLE_CHARS = 110
NAME_CHARS = 60
URL_CHARS = 500

_MODEL_HEADINGS = {
    Verdict.TRUE: "✅ Likely true",
    Verdict.FALSE: "❌ Likely false",
    Verdict.MIXED: "⚠️ Likely partly true or misleading",
}
_FACT_CHECK_HEADINGS = {
    Verdict.TRUE: "✅ True",
    Verdict.FALSE: "❌ False",
    Verdict.MIXED: "⚠️ Partly true or misleading",
}
_HEDGED = re.compile("mostly|largely|barely", re.IGNORECASE)
_HEDGED_HEADINGS = _FACT_CHECK_HEADINGS | {Verdict.TRUE: "✅ Mostly true", Verdict.FALSE: "❌ Mostly false"}
_OTHER_CLAIM = {
    Verdict.TRUE: "seems true",
    Verdict.FALSE: "seems false",
    Verdict.MIXED: "seems misleading",
    Verdict.UNVERIFIED: "unverified",
}
_UNVERIFIED = "❔ Unverified: I could not tell whether this is true or false"
_NO_CLAIM = "💬 I found no factual claim to check. If there is one, spell it out with names and details."
_FOOTER = "Automatic check. Open the sources before you pass it on."
_STANCES = {Stance.SUPPORTS: "supports it", Stance.DISPUTES: "disputes it", Stance.NEUTRAL: "does not settle it"}
_NOTES = {
    Note.SEARCH_DOWN: "Web search is down, so I may have missed sources. Try again later.",
    Note.SEARCH_PARTLY_DOWN: "One of my search providers is down, so I may have missed sources.",
    Note.NOTHING_FOUND: "I searched, and found no sources on this.",
    Note.SEARCH_OFF: "Web search is turned off here, so I looked only in the library.",
    Note.LIBRARY_LOADING: "The fact-check library is still loading, so I may have missed one. Try again later.",
    Note.SAME_CAPTION: "That rates a photo or video with this caption, not the event. Compare it with any you saw.",
    Note.CHECKERS_DISAGREE: "Fact-checkers disagree on this. Read both sides.",
    Note.LOCAL_DANGER: "This warning names no place. Ask your local authorities whether it applies to you.",
    Note.TIED_TO_A_MOMENT: "This claim is tied to a moment, so older and undated sources cannot decide it.",
    Note.MAY_HAVE_CHANGED: "That rating was for another time, so it may not hold for this post.",
    Note.WEAK_SOURCES: "Those pages are not enough to decide it: I need an established source or independent ones.",
    Note.PARTLY_CHECKED: "The post says more than this. I could not settle the rest.",
    Note.OTHER_LANGUAGE: "I can judge evidence in English only, and this seems to be another language.",
    Note.TOO_LONG: "That sentence is too long for me to judge. Send its main claim alone.",
    Note.LINK_NOT_OPENED: "I did not open the link, and say nothing of what is behind it. Paste its text to check it.",
}


def compose(result: CheckResult) -> Reply:
    if result.verdict is Verdict.NO_CLAIM:
        return Reply(_paragraphs([(Span(_NO_CLAIM),)], _notes(result), _related(result)), result.id)
    head: list[Line] = [(Span(_heading(result), bold=True),)]
    if result.about:
        head.append((Span(f"“{_clip(result.about, CLAIM_CHARS)}”"),))
    if result.basis is Basis.FACT_CHECK:
        body = [line for fact_check in result.fact_checks for line in _fact_check(fact_check)]
    else:
        body = _reading(result)
    return Reply(
        _paragraphs(head, body, _other_claims(result), _notes(result), _related(result), [(Span(_FOOTER),)]), result.id
    )


def _heading(result: CheckResult) -> str:
    if result.verdict is Verdict.UNVERIFIED:
        return _UNVERIFIED
    if result.basis is Basis.FACT_CHECK:
        is_hedged = any(_HEDGED.search(cited.rating) for cited in result.fact_checks)
        return (_HEDGED_HEADINGS if is_hedged else _FACT_CHECK_HEADINGS)[result.verdict]
    # Rounded down, and never 100: a model is not certain.
    return f"{_MODEL_HEADINGS[result.verdict]} · {min(99, math.floor(result.confidence * 100))}% sure"


def _fact_check(cited: CitedFactCheck) -> list[Line]:
    action = f"rated this {_rating(cited.rating)}" if cited.rating else "looked into this"
    when = f", {_day(cited.published)}" if cited.published else ""
    said = f"{_clip(cited.publisher, NAME_CHARS)} {action}{when}"
    label = "Our summary of the claim it checked" if cited.is_summary else "The claim it checked"
    return [
        (Span(f"{said}: "), _link(cited)) if cited.title else (Span(said),),
        (Span(f"{label}: “{_clip(cited.claim, CLAIM_CHARS)}”"),),
    ]


def _rating(words: str) -> str:
    """The publisher's word. Feeds often hold its slug, such as "mostly-false"."""
    if words.islower() and " " not in words:
        words = words.replace("-", " ").replace("_", " ").title()
    return _clip(words, TITLE_CHARS)


def _reading(result: CheckResult) -> list[Line]:
    read = len(result.examined)
    if not read:
        return []
    sources = "source" if result.available == 1 else "sources"
    ending = ", then stopped:" if read < result.available else ":"
    heading = (Span(f"Read {read} of {result.available} {sources}{ending}"),)
    return [heading, *(_item(number, item) for number, item in enumerate(result.examined, 1))]


def _item(number: int, item: Examined) -> Line:
    details = [_clip(item.site, NAME_CHARS), _day(item.published) if item.published else "", _STANCES[item.stance]]
    return (Span(f"{number}. "), _link(item), Span("".join(f" · {detail}" for detail in details if detail)))


def _other_claims(result: CheckResult) -> list[Line]:
    others = [row for row in zip(result.claims, result.claim_verdicts, strict=False) if row[0] != result.about]
    lines = [(Span(f"• “{_clip(claim, TITLE_CHARS)}” · {_OTHER_CLAIM[verdict]}"),) for claim, verdict in others]
    return [(Span("Also in the post (send one alone to see its sources):"),), *lines] if lines else []


def _notes(result: CheckResult) -> list[Line]:
    satire = [f"{_clip(site, NAME_CHARS)} is known as a satire site." for site in result.satire_sites]
    return [(Span(text),) for text in [*satire, *(_NOTES[note] for note in result.notes)]]


def _related(result: CheckResult) -> list[Line]:
    if not result.related:
        return []
    heading = (Span("Related fact-checks, which may be about another claim or time:"),)
    return [heading, *((Span("• "), _link(link)) for link in result.related)]


def _link(link: Link) -> Span:
    usable = link.url.startswith(("https://", "http://")) and len(link.url) <= URL_CHARS
    return Span(_clip(link.title, TITLE_CHARS) or "Untitled", url=link.url if usable else "")


def _paragraphs(*paragraphs: list[Line]) -> tuple[Line, ...]:
    return tuple(line for paragraph in paragraphs if paragraph for line in [(), *paragraph])[1:]


def _clip(text: str, chars: int) -> str:
    """On one line, so that outside text cannot pose as a line of the reply."""
    text = " ".join(text.split())
    return text if len(text) <= chars else text[: chars - 1].rstrip() + "…"


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
