"""A result, put into words for the member who asked."""

from bot.core import citing
from bot.core.checker import Basis, CheckResult, CitedFactCheck, Link
from bot.core.citing import NAME_CHARS, TITLE_CHARS, clip, quoted
from bot.core.language import phrase, say, say_count
from bot.core.notes import WORDING, Note
from bot.core.reply import Button, Buttons, Line, Reply, Span, line
from inference.labels import Verdict

PICTURE_TEXT_CHARS = 500
QUOTE_CHARS = 400

_OTHER_CLAIM = {
    Verdict.TRUE: phrase("seems true"),
    Verdict.FALSE: phrase("seems false"),
    Verdict.MIXED: phrase("seems misleading"),
    Verdict.UNVERIFIED: phrase("unverified"),
}
NO_CLAIM = phrase("💬 I found no factual claim to check. If there is one, spell it out with names and details.")
# Each of these says itself why nothing was checked.
_NOT_A_RUMOUR = {Note.OWN_REPLY, Note.LINK_IS_FACT_CHECK}


def compose(result: CheckResult) -> Reply:
    related = _links(say("Related fact-checks, which may be about another claim or time:"), result.related)
    notes = [*_notes(result), *_what_was_read(result)]
    if result.verdict is Verdict.NO_CLAIM:
        head = [] if _NOT_A_RUMOUR.intersection(result.notes) else [line(say(NO_CLAIM))]
        return Reply.of(_caution(result), head, notes, related, buttons=vote_buttons(result.id) + _offers(result))
    return Reply.of(
        _caution(result),
        [citing.heading(result), *([line(quoted(result.about))] if result.about else [])],
        _grounds(result),
        _links(say("I found these, and have not judged them:"), result.listed),
        _other_claims(result),
        notes,
        related,
        [line(say(citing.FOOTER))],
        buttons=vote_buttons(result.id) + _offers(result),
    )


def vote_buttons(check_id: str) -> Buttons:
    row = (Button(say("👍 Helpful"), f"helpful:{check_id}"), Button(say("🚩 This is wrong"), f"wrong:{check_id}"))
    return (row,) if check_id else ()


def _offers(result: CheckResult) -> Buttons:
    rows = []
    if Note.KEPT_PRIVATE in result.notes:
        rows.append((Button(say("🔎 Search the web"), f"search:{result.id}"),))
    if result.verdict is Verdict.UNVERIFIED and result.claims and result.basis is not Basis.CORRECTION:
        rows.append((Button(say("🔔 Tell me if a fact-check appears"), f"watch:{result.id}"),))
    return tuple(rows) if result.id else ()


def _grounds(result: CheckResult) -> list[Line]:
    if result.correction:
        claim = say("The claim they checked: {claim}", claim=quoted(result.correction.claim))
        return [*citing.correction(result.correction), line(claim)]
    if result.basis is Basis.FACT_CHECK:
        return [each for cited in result.fact_checks for each in _fact_check(cited)]
    return _reading(result)


def _fact_check(cited: CitedFactCheck) -> list[Line]:
    if cited.is_summary:
        claim = say("Our summary of the claim it checked: {claim}", claim=quoted(cited.claim))
    else:
        claim = say("The claim it checked: {claim}", claim=quoted(cited.claim))
    return [citing.rating(cited), line(claim)]


def _reading(result: CheckResult) -> list[Line]:
    read = len(result.examined)
    if not read:
        return []
    if read < result.available:
        heading = say("Read {read} of {count} sources, then stopped:", read=read, count=result.available)
    else:
        heading = say_count("Read {read} of {count} source:", "Read {read} of {count} sources:", read, read=read)
    lines = [line(heading), *(citing.evidence(number, item) for number, item in enumerate(result.examined, 1))]
    if result.quote:
        lines.append(line(say("The sentence that decided: {sentence}", sentence=quoted(result.quote, QUOTE_CHARS))))
    return lines


def _other_claims(result: CheckResult) -> list[Line]:
    if result.sentences < 2:
        return []
    others = [row for row in zip(result.claims, result.claim_verdicts, strict=False) if row[0] != result.about]
    count = say("Checked {checked} of {count} sentences.", checked=len(result.claims), count=result.sentences)
    if not others:
        return [line(count)]
    besides = say("Besides the one above (send one alone to see its sources):")
    return [
        line(f"{count} {besides}"),
        *(line(f"• {quoted(claim, TITLE_CHARS)} · {say(_OTHER_CLAIM[verdict])}") for claim, verdict in others),
    ]


def _caution(result: CheckResult) -> list[Line]:
    """First, as it matters more than the verdict."""
    if Note.SCAM_SIGNS not in result.notes:
        return []
    # Bracketed, or the platform would make the name a link.
    sites = [clip(site, 4 * NAME_CHARS).replace(".", "[.]") for site in result.suspect_sites]
    leads = [line(say("Its link really leads to {site}", site=site)) for site in sites]
    return [line(say(WORDING[Note.SCAM_SIGNS]), bold=True), *leads]


def _notes(result: CheckResult) -> list[Line]:
    satire = [say("{site} is known as a satire site.", site=clip(site, NAME_CHARS)) for site in result.satire_sites]
    notes = [say(WORDING[note]) for note in result.notes if note is not Note.SCAM_SIGNS]
    return [line(text) for text in [*satire, *notes]]


def _what_was_read(result: CheckResult) -> list[Line]:
    read = [say("The article I read: {title}", title=quoted(each.title, TITLE_CHARS)) for each in result.articles]
    if result.picture_text:
        read.append(say("The text I read in the picture: {text}", text=quoted(result.picture_text, PICTURE_TEXT_CHARS)))
    return [line(text) for text in read]


def _links(heading: str, links: list[Link]) -> list[Line]:
    return [line(heading), *((Span("• "), citing.link(each)) for each in links)] if links else []
