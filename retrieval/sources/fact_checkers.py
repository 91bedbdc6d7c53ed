"""Addresses that lead to fact-checks."""

import re

from retrieval.sources.addresses import address_of
from retrieval.sources.standing import entries_covering

# Model-made. These publish only fact-checks, which many of the IFCN's signatories do not.
_SITES = """snopes.com politifact.com factcheck.org fullfact.org leadstories.com checkyourfact.com
    truthorfiction.com africacheck.org pesacheck.org dubawa.org factcheckni.org science.feedback.org
    healthfeedback.org climatefeedback.org logicallyfacts.com boomlive.in altnews.in factly.in newschecker.in
    vishvasnews.com factcrescendo.com stopfake.org teyit.org mimikama.org factual.afp.com checamos.afp.com
    factuel.afp.com dpa-factchecking.com facta.news maldita.es chequeado.com factchequeado.com colombiacheck.com
    ecuadorchequea.com boliviaverifica.bo verificado.com.mx aosfatos.org lupa.news lupa.uol.com.br boatos.org
    e-farsas.com projetocomprova.com.br poligrafo.sapo.pt tfc-taiwan.org.tw mygopen.com factchecklab.org
    piyao.org.cn"""
_ENTRIES = frozenset(_SITES.split())
_SECTION = re.compile(
    r"fact-?check\w*(?:-.*)?|factchecking|verificacion|verifica|checagem|fato-ou-fake|estadao-verifica|comprova|confere"
    r"|faktencheck|faktenfinder|reality-check|les-decodeurs|piyao"
)


def is_fact_checker(link: str) -> bool:
    """Whether the site publishes nothing else."""
    return not _ENTRIES.isdisjoint(entries_covering(address_of(link)))


def is_fact_checkers_address(link: str) -> bool:
    """Any site's fact-check section counts too, though anyone can name a section so."""
    address = address_of(link)
    parts = [address.host.partition(".")[0], *address.segments]
    return is_fact_checker(link) or any(_SECTION.fullmatch(part.lower()) for part in parts)
