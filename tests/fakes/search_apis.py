"""The four JSON search APIs, each with its documented limits."""

from collections.abc import Callable
from typing import NamedTuple

from aiohttp.web import Response, json_response

BRAVE_KEY = "brave-secret"
GOOGLE_KEY = "google-secret"


class Service(NamedTuple):
    method: str
    path: str
    query_field: str
    answer: Callable  # Takes the fields, the headers, the results to serve and the count of requests so far.


def wikipedia(fields, headers, pages, requests):
    if requests > (200 if "@" in headers.get("User-Agent", "") else 10):
        return Response(status=429, headers={"Retry-After": "60"})
    if (fields.get("action"), fields.get("list"), fields.get("format")) != ("query", "search", "json"):
        return Response(text="<html>API help</html>", content_type="text/html")
    terms = fields.get("srsearch", "")
    if not terms or not 1 <= int(fields.get("srlimit", 10)) <= 500:
        return json_response({"error": {"code": "badvalue"}})
    if len(terms) > 300:
        return json_response({"error": {"code": "cirrussearch-query-too-long"}})
    hits = [
        {"title": page.title, "snippet": page.snippet, "timestamp": "2026-12-31T00:00:00Z"}
        for page in pages
        if all(term in f"{page.title} {page.snippet}".lower() for term in terms.lower().split())
    ]
    return json_response({"query": {"search": hits}})


def searxng(fields, headers, items, requests):
    if fields.get("format") != "json":
        return Response(text="<html>Results</html>", content_type="text/html")
    if not fields.get("q"):
        return json_response({"error": "No query"}, status=400)
    if any(word[0] in "!:<" for word in fields["q"].split()):
        return Response(status=302, headers={"Location": "/an-operator-was-obeyed"})
    results = [
        {"title": item.title, "url": item.url, "content": item.snippet, "publishedDate": _timestamp(item)}
        for item in items
    ]
    return json_response({"results": results, "unresponsive_engines": []})


def brave(fields, headers, items, requests):
    if headers.get("X-Subscription-Token") != BRAVE_KEY:
        return json_response({"error": {"code": "SUBSCRIPTION_TOKEN_INVALID", "detail": "Bad token"}}, status=422)
    query = fields.get("q", "")
    if not 0 < len(query) <= 400 or len(query.split()) > 50 or int(fields.get("count", 20)) > 20:
        return json_response({"error": {"code": "VALIDATION", "detail": query}}, status=422)
    results = [
        {"title": item.title, "url": item.url, "description": item.snippet, "page_age": _timestamp(item)}
        for item in items
    ]
    return json_response({"web": {"results": results}} if results else {"type": "search"})


def google_fact_check(fields, headers, checks, requests):
    if fields.get("key") != GOOGLE_KEY:
        status = 400 if fields.get("key") else 403
        return json_response({"error": {"code": status, "message": f"Bad key {fields.get('key')}"}}, status=status)
    if not fields.get("query"):
        return json_response({"error": {"code": 400, "status": "INVALID_ARGUMENT"}}, status=400)
    claims = [{"text": check.claim, "claimant": check.claimant, "claimReview": [_review(check)]} for check in checks]
    return json_response({"claims": claims} if claims else {})


def _review(check):
    return {
        "publisher": {"name": check.publisher},
        "url": check.url,
        "title": check.title,
        "reviewDate": _timestamp(check),
        "textualRating": check.rating,
    }


def _timestamp(record):
    return record.published and f"{record.published}T00:00:00Z"


SERVICES = {
    "wikipedia": Service("GET", "/w/api.php", "srsearch", wikipedia),
    "searxng": Service("GET", "/search", "q", searxng),
    "brave": Service("GET", "/res/v1/web/search", "q", brave),
    "google_fact_check": Service("GET", "/v1alpha1/claims:search", "query", google_fact_check),
}
