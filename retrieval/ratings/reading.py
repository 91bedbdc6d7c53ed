"""Read a whole rating: its first clause gives the verdict, and what follows can only weaken it."""

from functools import lru_cache
from itertools import chain, dropwhile, groupby

from inference.labels import Verdict
from retrieval.ratings.clause import clause_verdict
from retrieval.ratings.spelling import Words, clauses_of
from retrieval.ratings.vocabulary import Role, Vocabulary, vocabularies

MAX_RATING_CHARACTERS = 2000  # Anything longer is an article in the wrong field.

_SPOILS_TRUE = frozenset({Role.FALSE, Role.MIXED, Role.UNVERIFIED, Role.NO_EVIDENCE, Role.NEGATION, Role.PARTLY})


def verdict_of(rating: str) -> Verdict | None:
    """TRUE, FALSE, MIXED or UNVERIFIED for a publisher's rating, and None when in doubt."""
    return _agreed_verdict(rating) if len(rating) <= MAX_RATING_CHARACTERS else None


@lru_cache(maxsize=4096)
def _agreed_verdict(rating: str) -> Verdict | None:
    """A rating does not name its language, so every language that can read it must agree."""
    clauses = clauses_of(rating)
    if not clauses:
        return None
    languages = [language for language in vocabularies().values() if clauses[0][0] in language.first_words]
    verdicts = {verdict for language in languages if (verdict := _opening_verdict(clauses, language))}
    if len(verdicts) != 1:
        return None
    verdict = verdicts.pop()
    # Each is asked, or "Correct, mais ..." would pass as English with an unknown explanation.
    weakened = {_weakened(verdict, clauses, language) for language in languages if _opening_verdict(clauses, language)}
    if Verdict.MIXED in weakened:
        return Verdict.MIXED
    return None if None in weakened else verdict


def _opening_verdict(clauses: list[Words], language: Vocabulary) -> Verdict | None:
    if len(clauses) == 1 and clauses[0] in language.bare_denials:
        return Verdict.FALSE
    parts = _parts(clauses, language)
    if parts == [[Role.YES]] or parts[:2] == [[Role.YES], [Role.BUT]]:
        return Verdict.TRUE
    return clause_verdict(parts[0]) if parts else None


def _weakened(verdict: Verdict, clauses: list[Words], language: Vocabulary) -> Verdict | None:
    """What is left of the opening verdict after the rest has been read."""
    if verdict not in (Verdict.TRUE, Verdict.FALSE):
        return verdict
    rest = _parts(clauses, language)[1:]
    later_verdicts = [clause_verdict(part) for part in rest]
    if any(clause in language.bare_denials for clause in clauses[1:]):
        return None
    if verdict is Verdict.TRUE:
        if [Role.BUT] in rest or Verdict.MIXED in later_verdicts:
            return Verdict.MIXED
        return verdict if _SPOILS_TRUE.isdisjoint(chain(*rest)) else None
    if Verdict.TRUE in later_verdicts:
        return Verdict.MIXED if [Role.BUT] in rest else None
    if rest[:1] == [[Role.BUT]] and not {Role.TRUE, Role.YES}.isdisjoint(chain(*rest)):
        return Verdict.MIXED
    return None if [Role.NEGATION] in rest or [Role.YES] in rest else verdict


def _parts(clauses: list[Words], language: Vocabulary) -> list[list[Role]]:
    """The clauses as roles, with each "but" set apart and a leading label such as "Verdict:" dropped."""
    parts = (
        list(part)
        for clause in clauses
        for _, part in groupby(language.roles_of(clause), lambda role: role is Role.BUT)
    )
    return list(dropwhile(lambda part: set(part) == {Role.FILLER}, parts))
