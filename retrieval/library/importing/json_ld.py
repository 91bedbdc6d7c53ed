"""The JSON-LD that a web page holds."""

import json
from collections.abc import Iterator

from lxml import etree


def json_ld_in(root: etree._Element) -> Iterator[object]:
    for script in root.iter("script"):
        if script.get("type", "").strip().lower().startswith("application/ld+json"):
            try:
                yield json.loads(script.text or "", strict=False)
            except ValueError, RecursionError:
                continue
