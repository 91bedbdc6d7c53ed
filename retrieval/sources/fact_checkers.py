"""Addresses that lead to fact-checks."""

import re

from retrieval.sources.addresses import address_of
from retrieval.sources.standing import entries_covering, listed

_SECTION = re.compile(
    r"fact-?check\w*(?:-.*)?|factchecking|verificacion|verifica|checagem|fato-ou-fake|estadao-verifica|comprova|confere"
    r"|faktencheck|faktenfinder|reality-check|les-decodeurs|piyao"
)


def is_fact_checkers_address(link: str) -> bool:
    """A site that publishes nothing else, or any site's fact-check section. Anyone can name a section so."""
    address = address_of(link)
    if not listed("fact_checkers").isdisjoint(entries_covering(address)):
        return True
    return any(_SECTION.fullmatch(part.lower()) for part in [address.host.partition(".")[0], *address.segments])
