"""What became of each claim, and the one answer that a post gets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.checker import Basis, CheckResult, CitedFactCheck, Examined, Link
from bot.core.language import say
from bot.core.notes import OUTAGES, RATING_MAY_NOT_HOLD, Note
from inference.labels import Stance, Verdict
from retrieval.matching.recall import MAX_RELATED, Recall
from retrieval.ratings import verdict_of
from retrieval.records import FactCheck
from retrieval.sources.addresses import address_of

MAX_CITED = 3

_STANCE_OF = {Verdict.TRUE: Stance.SUPPORTS, Verdict.FALSE: Stance.DISPUTES}
# Whose claim a reply is about, first to last.
_URGENCY = (Verdict.FALSE, Verdict.MIXED, Verdict.TRUE, Verdict.UNVERIFIED)
# These hold for the post, whichever claim is shown.
_OF_THE_POST = OUTAGES | {Note.KEPT_PRIVATE, Note.LANGUAGE_LOADING, Note.LANGUAGE_DECLINED}


@dataclass(frozen=True)
class Findings:
    """Of one text: the post's own words, or an article that it links to."""

    findings: Sequence[CheckResult]
    left_out: int = 0  # Its other sentences.
    related: Sequence[Link] = ()
    notes: Sequence[Note] = ()


def unread(claim: str) -> CheckResult:
    return CheckResult(verdict=Verdict.UNVERIFIED, claims=[claim], about=claim)


def from_recall(claim: str, recall: Recall) -> CheckResult:
    """With no match, an `unverified` that carries the related reading."""
    flags = {
        Note.SAME_CAPTION: recall.same_caption,
        Note.CHECKERS_DISAGREE: recall.disagree,
        Note.MAY_HAVE_CHANGED: recall.may_have_changed,
        Note.DOUBTFUL_MATCH: recall.is_doubtful,
        Note.TIED_TO_A_MOMENT: recall.outdated and not recall.matches,
        Note.LANGUAGE_LOADING: recall.language_loading,
        Note.LANGUAGE_DECLINED: recall.language_declined,
    }
    claim = recall.sentence or claim
    cited = _each_side_first(recall.matches)[:MAX_CITED]
    return CheckResult(
        verdict=recall.verdict,
        basis=Basis.FACT_CHECK if cited else Basis.NONE,
        confidence=recall.confidence,
        claims=[claim],
        claim_verdicts=[recall.verdict],
        about=claim,
        examined=[_examined(fact_check) for fact_check in cited],
        available=len(cited),
        fact_checks=[_cited(fact_check) for fact_check in cited],
        related=[Link(title=_title(near), url=near.url) for near in recall.related],
        notes=[note for note, applies in flags.items() if applies],
    )


def is_open(recalled: CheckResult) -> bool:
    """Whether search may still decide: no fact-check matched, or only unrated, doubtful or outdated ones."""
    if recalled.correction or {Note.SAME_CAPTION, Note.LOCAL_DANGER}.intersection(recalled.notes):
        return False
    return not RATING_MAY_NOT_HOLD.isdisjoint(recalled.notes) or not any(cited.rating for cited in recalled.fact_checks)


def combine(parts: Sequence[Findings]) -> CheckResult:
    """A post is true only if all of it is. Its worst claim is the one shown."""
    everything = [finding for part in parts for finding in part.findings]
    findings = [finding for finding in everything if finding.verdict is not Verdict.NO_CLAIM]
    left_out = sum(part.left_out for part in parts)
    result = _worst(findings, left_out) if findings else _no_claim(everything)
    for finding in findings:
        result = with_related(result, finding.related).noting(*(note for note in finding.notes if note in _OF_THE_POST))
    for part in parts:
        result = with_related(result, part.related).noting(*part.notes)
    return result


def _no_claim(findings: Sequence[CheckResult]) -> CheckResult:
    correction = next((finding.correction for finding in findings if finding.correction), None)
    return CheckResult(
        verdict=Verdict.NO_CLAIM, basis=Basis.CORRECTION if correction else Basis.NONE, correction=correction
    )


def _worst(findings: Sequence[CheckResult], left_out: int) -> CheckResult:
    shown = min(
        findings,
        key=lambda each: (_URGENCY.index(each.verdict), not each.correction, not each.fact_checks, not each.examined),
    )
    result = shown.but(
        claims=[each.about for each in findings],
        claim_verdicts=[each.verdict for each in findings],
        sentences=len(findings) + left_out,
    )
    if shown.verdict is not Verdict.TRUE:
        return result
    if left_out or any(finding.verdict is not Verdict.TRUE for finding in findings):
        return result.but(verdict=Verdict.UNVERIFIED, confidence=0.0).noting(Note.PARTLY_CHECKED)
    return result.but(confidence=math.prod(finding.confidence for finding in findings))


def with_related(result: CheckResult, more: Sequence[Link]) -> CheckResult:
    cited = {fact_check.url for fact_check in result.fact_checks}
    links = {link.url: link for link in [*result.related, *more] if link.url not in cited}
    return result.but(related=list(links.values())[:MAX_RELATED])


def _each_side_first(matches: Sequence[FactCheck]) -> list[FactCheck]:
    """So that a cut never hides the fact-checker who disagrees."""
    first_of_side = {verdict_of(match.rating): match for match in reversed(matches)}
    return sorted(matches, key=lambda match: match not in first_of_side.values())


def _title(fact_check: FactCheck) -> str:
    """A claim alone, as a link, would read as if the publisher had said it."""
    return fact_check.title or say("Fact-check of “{claim}”", claim=fact_check.claim)


def _examined(fact_check: FactCheck) -> Examined:
    return Examined(
        title=_title(fact_check),
        url=fact_check.url,
        stance=_STANCE_OF.get(verdict_of(fact_check.rating) or Verdict.UNVERIFIED, Stance.NEUTRAL),
        site=address_of(fact_check.url).host,
        published=fact_check.published,
    )


def _cited(fact_check: FactCheck) -> CitedFactCheck:
    return CitedFactCheck(
        title=fact_check.title,
        url=fact_check.url,
        publisher=fact_check.publisher,
        rating=fact_check.rating,
        claim=fact_check.claim,
        published=fact_check.published,
        is_summary=fact_check.is_summary,
    )
