"""What of a claim may be sent to a provider."""

import re
import textwrap
import unicodedata

from publicsuffixlist import PublicSuffixList

from retrieval.search.phone_numbers import without_phone_numbers

MAX_CLAIM_CHARS = 1000
MAX_QUERY_CHARS = 400
MAX_QUERY_WORDS = 50

_TOP_LEVEL_DOMAINS = PublicSuffixList(accept_unknown=False, only_icann=True)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Thai, Chinese and Japanese leave no space around an address, which would otherwise take the whole sentence with it.
_UNSPACED_SCRIPT = re.compile("[\\u0e00-\\u0e7f\\u3000-\\u9fff]+")
_JOINERS = "\u200c\u200d"
_AT = r"(?: ?[\[(]at[\])] ?| @ |@ ?)"
_DOT = r"(?:\.| ?[\[(]dot[\])] ?)"
_CONTACT = re.compile(
    "|".join(
        (
            r"(?:[a-z][a-z0-9+]*://|\bwww\.|\b(?:mailto|tel):(?=\S))\S*",
            r"<(?:@[!&]?|#)\d+>",  # Discord's mentions.
            rf"[\w.+'%-]+{_AT}[\w-]+(?:{_DOT}[\w-]+)*{_DOT}[^\W\d]{{2,}}",
            r"[\w.+'%-]+@[^\W\d][\w.-]*",  # Payment addresses such as name@bank.
            r"@\w[\w.@-]*",
            r"(?<![\w/])/?u/[\w-]+",
            r"\b(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?(?:/|\?(?=\w))\S*",
            r"\b\d{1,3}(?:\.\d{1,3}){3}[:/]\S+",
        )
    ),
    re.I,
)
_BARE_DOMAIN = re.compile(r"\b(?:[\w-]+\.)+(?:[a-z]{2,}|[A-Z]{2,})\b")  # Spares a missing space, as in "shut.It".
_UNFINISHED_END = re.compile(r"[\d\s()+.-]{0,30}[!-~]{0,100}\Z")
_OPERATOR = re.compile(r"""["“”„|]|(?<![^\s"“”„|])[-!:<\\]+|(?<=[^\W\d]):[-!:<\\]*""")


def query_for(claim: str) -> str:
    """The claim without links, e-mail addresses, handles and phone numbers. Empty when no word is left."""
    text = "".join(filter(_is_visible, _opening_of(claim))).translate(_FULL_WIDTH)
    text = _single_spaced(_UNSPACED_SCRIPT.sub(r" \g<0> ", text))
    text = _BARE_DOMAIN.sub(_name_of_site, _CONTACT.sub(" ", text))
    text = _single_spaced(without_phone_numbers(_single_spaced(text)))
    return text if any(character.isalnum() for character in text) else ""


def for_search_engine(query: str) -> str:
    """Fits Brave's limits, the tightest documented, and drops what engines obey: !bang, :language, -word, site:."""
    words = _OPERATOR.sub(" ", query).split()[:MAX_QUERY_WORDS]
    return next(iter(textwrap.wrap(" ".join(words), MAX_QUERY_CHARS, break_on_hyphens=False)), "")


def _opening_of(claim: str) -> str:
    """A cut through an address or a number would leave a piece that no longer looks like one, so that goes too."""
    if len(claim) <= MAX_CLAIM_CHARS:
        return claim
    return _UNFINISHED_END.sub("", claim[:MAX_CLAIM_CHARS])


def _name_of_site(match: re.Match[str]) -> str:
    """In "Amazon.com is closing" the site is the subject, so its name stays."""
    suffix = _TOP_LEVEL_DOMAINS.publicsuffix(match[0])
    return match[0][: -len(suffix) - 1].rpartition(".")[2] if suffix else match[0]


def _is_visible(character: str) -> bool:
    return character.isspace() or character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def _single_spaced(text: str) -> str:
    return " ".join(text.split())
