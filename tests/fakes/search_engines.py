"""Result pages in the markup that ddgs's scrapers look for."""

from urllib.parse import quote

from aiohttp.web import Response

from tests.fakes.search_apis import Service

STARTPAGE_HOME = "/www.startpage.com/"
_STARTPAGE_TOKEN = "form-token"


def duckduckgo(fields, headers, items, requests):
    if any(word.startswith("!") for word in fields["q"].split()):
        return Response(status=303, headers={"Location": "/a-bang-was-obeyed"})
    return _page(
        f'<div class="result__body"><h2>{item.title}</h2>'
        f'<a href="//duckduckgo.com/l/?uddg={quote(item.url, safe="")}&rut=1">{item.snippet}</a></div>'
        for item in items
    )


def yahoo(fields, headers, items, requests):
    return _page(
        f'<div><div class="compTitle"><a href="https://r.example/RU={quote(item.url, safe="")}/RK=2">'
        f"<h3>{item.title}</h3></a></div><div>{item.snippet}</div></div>"
        for item in items
    )


async def startpage_home(request):
    return _page([f'<form id="search"><input name="sc" value="{_STARTPAGE_TOKEN}"></form>'])


def startpage(fields, headers, items, requests):
    if fields.get("sc") != _STARTPAGE_TOKEN:
        return Response(status=302, headers={"Location": "/sp/captcha"})
    return _page(
        f'<div class="result css-1"><a href="{item.url}"><h2>{item.title}</h2></a><p>{item.snippet}</p></div>'
        for item in items
    )


def _page(parts):
    return Response(text=f"<html><body>{''.join(parts)}</body></html>", content_type="text/html")


SERVICES = {
    "duckduckgo": Service("GET", "/html.duckduckgo.com/html/", "q", duckduckgo),
    "yahoo": Service("GET", "/search.yahoo.com/{path:search.*}", "p", yahoo),
    "startpage": Service("POST", "/www.startpage.com/sp/search", "query", startpage),
}
