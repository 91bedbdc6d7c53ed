"""A result for people who did not ask. It holds none of the post's words or links, so nobody can speak through it."""

import re

from bot.core import citing
from bot.core.checker import Basis, CheckRequest, CheckResult
from bot.core.compose import vote_buttons
from bot.core.language import say
from bot.core.reply import Button, Buttons, Line, Reply, line
from inference.labels import Stance
from retrieval.posts.cleaning import links_in
from retrieval.sources.addresses import address_of

MAX_SOURCES = 3
REPEATED_LETTERS = 25  # A claim that shares a run this long with the post repeats it.


def compose_public(
    lead: str, result: CheckResult, request: CheckRequest, more_buttons: Buttons = (), *, names_claim: bool = False
) -> Reply:
    """`names_claim` is for a message that stands under no post. It gives the published wording, never the post's."""
    cited = result.correction or next(iter(result.fact_checks), None)
    claim = citing.quoted(cited.claim) if cited else ""
    # Or "False" would seem to be said of all the post.
    is_named = bool(claim) and (
        names_claim or not (links_in(claim) or _shares_a_run(claim, [request.post, *result.claims]))
    )
    return Reply.of(
        [line(lead)],
        [citing.heading(result), *([line(claim)] if is_named else [])],
        _grounds(result, request),
        [line(say(citing.FOOTER))],
        buttons=vote_buttons(result.id) + more_buttons,
    )


def mute_button(check_id: str) -> Buttons:
    return ((Button(say("🔇 Remove and mute (admins)"), f"mute:{check_id}"),),) if check_id else ()


def _shares_a_run(claim: str, texts: list[str]) -> bool:
    letters, said = _letters(claim), list(filter(None, map(_letters, texts)))
    runs = [letters[start : start + REPEATED_LETTERS] for start in range(max(1, len(letters) - REPEATED_LETTERS + 1))]
    return any(text in letters or any(run in text for run in runs) for text in said)


def _grounds(result: CheckResult, request: CheckRequest) -> list[Line]:
    if result.correction:
        return citing.correction(result.correction)
    own_sites = {address_of(url).owner for url in [*links_in(request.post), *request.links, request.source]} - {""}
    said = [_letters(text) for text in (request.post, *result.claims) if _letters(text)]

    def repeats_post(title: str) -> bool:
        return any(text in _letters(title) or _letters(title) in text for text in said)

    if result.basis is Basis.FACT_CHECK:
        return [
            citing.rating(cited.model_copy(update={"title": ""}) if repeats_post(cited.title) else cited)
            for cited in result.fact_checks
        ]
    disputing = [
        item.model_copy(update={"title": item.site}) if repeats_post(item.title) else item
        for item in result.examined
        if item.stance is Stance.DISPUTES and address_of(item.url).owner not in own_sites
    ]
    return [citing.evidence(number, item) for number, item in enumerate(disputing[:MAX_SOURCES], 1)]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())
