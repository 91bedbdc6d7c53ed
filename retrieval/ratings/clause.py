"""The verdict of one clause. One unknown word voids it: in "fake ballots were found", "fake" rates nothing."""

from collections.abc import Sequence
from itertools import groupby

from inference.labels import Verdict
from retrieval.ratings.vocabulary import Role

_PLAIN = {
    Role.TRUE: Verdict.TRUE,
    Role.PROVEN: Verdict.TRUE,
    Role.FALSE: Verdict.FALSE,
    Role.MIXED: Verdict.MIXED,
    Role.UNVERIFIED: Verdict.UNVERIFIED,
    Role.NO_EVIDENCE: Verdict.UNVERIFIED,
}


def clause_verdict(roles: Sequence[Role]) -> Verdict | None:
    meaningful = [role for role in roles if role is not Role.FILLER]
    if meaningful[:1] == [Role.NO_EVIDENCE]:
        return Verdict.UNVERIFIED
    if Role.UNKNOWN in meaningful or Role.YES in meaningful:
        return None
    terms = [list(term) for is_and, term in groupby(meaningful, lambda role: role is Role.AND) if not is_and]
    verdicts = {_term_verdict(term) for term in terms}
    if not verdicts or None in verdicts:
        return None
    if len(verdicts) == 1:
        return verdicts.pop()
    # "Misleading and false" is false; "true and misleading" is not true.
    return Verdict.FALSE if Verdict.FALSE in verdicts and Verdict.TRUE not in verdicts else Verdict.MIXED


def _term_verdict(roles: Sequence[Role]) -> Verdict | None:
    """One rating word with its qualifiers."""
    ratings = {role for role in roles if role in _PLAIN}
    if ratings == {Role.TRUE, Role.FALSE} and Role.PARTLY in roles:
        return Verdict.MIXED
    if len(ratings) != 1:
        return None
    rating = ratings.pop()
    if Role.NEGATION in roles:
        return _negated_verdict(rating, roles)
    verdict = _PLAIN[rating]
    if Role.DOUBT in roles or verdict is Verdict.UNVERIFIED:
        return Verdict.UNVERIFIED
    if Role.PARTLY in roles:
        return Verdict.MIXED
    if verdict is Verdict.TRUE and Role.MEDIA in roles:
        return None
    return verdict


def _negated_verdict(rating: Role, roles: Sequence[Role]) -> Verdict | None:
    if roles.count(Role.NEGATION) > 1 or roles.count(rating) > 1:
        return None
    if rating is Role.PROVEN:
        return Verdict.UNVERIFIED
    if rating is not Role.TRUE:
        return None  # "Not false" stops short of true.
    if Role.DOUBT in roles:
        return Verdict.UNVERIFIED
    if Role.PARTLY in roles:
        return Verdict.MIXED
    # Only the order of "entirely not true" is a full denial. Turkish and Hindi say "entirely true not" for a part.
    if Role.DEGREE in roles and not roles.index(Role.DEGREE) < roles.index(Role.NEGATION) < roles.index(rating):
        return Verdict.MIXED
    return Verdict.FALSE
