"""When two records are the same one. These keys are stored: changing them takes a migration."""

import hashlib
import re

from retrieval.library.tables import KEY_LENGTH
from retrieval.records import FactCheck

URL_PARTS = re.compile(r"(?:https?://)?(?:www\.)?([^/?#]*)([^?#]*)\??([^#]*)", re.IGNORECASE)
TRACKING_PARAMETERS = ("utm_", "fbclid=", "gclid=", "gi=")


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:KEY_LENGTH]


def page_key(url: str) -> str:
    """Equal for the spellings of one address that feeds mix freely."""
    host, path, query = URL_PARTS.findall(url)[0]
    parameters = [pair for pair in query.split("&") if pair and not pair.startswith(TRACKING_PARAMETERS)]
    return digest(host.lower().removesuffix(":80").removesuffix(":443"), path.rstrip("/"), *parameters)


def fact_check_key(fact_check: FactCheck) -> str:
    """One page can check several claims. Without a page, the publisher tells two lists apart."""
    origin = page_key(fact_check.url) if fact_check.url else fact_check.publisher.casefold()
    return digest(origin, fact_check.claim.casefold())
