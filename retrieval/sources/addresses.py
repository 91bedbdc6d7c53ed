"""Links reduced to what identifies them: the site, the host and the path."""

import re
from dataclasses import dataclass
from functools import lru_cache

from publicsuffixlist import PublicSuffixList
from yarl import URL

MAX_URL_CHARS = 2048

SUFFIXES = PublicSuffixList()

_ARCHIVE_PREFIXES = re.compile(r"^(?:(?:https?:/+)?(?:web\.|wayback\.|www\.)?archive\.org/web/[\d*][^/]*/)+", re.I)
_WEB_SCHEME = re.compile(r"^(?:https?:/+|//)", re.I)  # Archives often collapse the two slashes into one.
_OTHER_SCHEME = re.compile(r"[a-z][a-z+-]*:(?!\d)", re.I)
_HOST = re.compile(r"[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|[0-9a-f:]+")
_EDITION_LABELS = frozenset({"www", "m", "mobile", "amp"})
_TRACKING_PARAMETER = re.compile(
    r"(?:utm|at|ns|pk|mtm|hsa|gad|guce|__cft|__tn)_.*|(?:fb|g|d|ms|tt|tw|y)cli?k?id|[gw]braid|igsh(?:id)?|mc_[ce]id|mkt_tok"
    r"|ocid|cvid|cmpid|cmp|ref|ref_src|ref_url|amp|_ga|_gl|_hs(?:enc|mi)|srsltid|smid|si|mibextid|spm|xtor"
    r"|guccounter|source",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Address:
    host: str = ""  # Lower case, in punycode, without "www.".
    segments: tuple[str, ...] = ()
    parameters: tuple[tuple[str, str], ...] = ()

    @property
    def site(self) -> str:
        is_ip_address = self.host.rpartition(".")[2].isdigit()
        return self.host if is_ip_address else SUFFIXES.privatesuffix(self.host) or self.host

    @property
    def owner(self) -> str:
        """The site less its suffix, so that bbc.com and bbc.co.uk are one source."""
        name = self.site.partition(".")[0]
        return self.site if name.isdigit() or SUFFIXES.is_public(self.site) else name

    @property
    def entry(self) -> str:
        """The spelling under which ratings are kept."""
        return "/".join((self.host, *self.segments)).lower()


@lru_cache(maxsize=4096)
def address_of(link: str) -> Address:
    """Takes a link with or without a scheme, or the Wayback Machine's copy of one. Anything else has no host."""
    link = _ARCHIVE_PREFIXES.sub("", link.strip()[:MAX_URL_CHARS])
    link, schemes_removed = _WEB_SCHEME.subn("", link)
    if not schemes_removed and _OTHER_SCHEME.match(link):
        return Address()
    try:
        # Browsers read a backslash as a slash, which decides the host of "a.example\@b.example".
        url = URL("https://" + link.replace("\\", "/"))
        host = (url.raw_host or "").lower().rstrip(".").removeprefix("www.")
    except ValueError, IndexError:
        return Address()
    if not _HOST.fullmatch(host):
        return Address()
    return Address(host, tuple(part for part in url.parts[1:] if part), tuple(url.query.items()))


def site_of(url: str) -> str:
    """The registered domain, such as bbc.co.uk for news.bbc.co.uk. Empty when `url` is not a web address."""
    return address_of(url).site


def is_domain(name: str) -> bool:
    """False for "Node.js" and "notes.txt"."""
    return bool(SUFFIXES.privatesuffix(name, accept_unknown=name.endswith(".example")))


def is_tracking(parameter: str) -> bool:
    return bool(_TRACKING_PARAMETER.fullmatch(parameter))


def page_of(url: str) -> Address:
    """Equal for spellings of one page: any scheme, mobile or AMP edition, fragment or tracking parameter."""
    address = address_of(url)
    subdomains = address.host.removesuffix(address.site).split(".")[:-1]
    return Address(
        ".".join([*(label for label in subdomains if label not in _EDITION_LABELS), address.site]),
        tuple(segment for segment in address.segments if segment not in ("amp", "index.html")),
        tuple(sorted(pair for pair in address.parameters if not is_tracking(pair[0]))),
    )
