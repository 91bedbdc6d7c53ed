"""One loopback server that stands in for every search provider. Use it as an async context manager."""

import asyncio
import socket
from collections import defaultdict
from contextlib import contextmanager

from aiohttp import web

from retrieval.search.build import build_providers
from tests.fakes import search_apis, search_engines
from tests.fakes.search_apis import BRAVE_KEY, GOOGLE_KEY

SERVICES = {**search_apis.SERVICES, **search_engines.SERVICES}


class FakeSearch:
    """Services are wikipedia, searxng, brave, google_fact_check, and ddgs's duckduckgo, yahoo and startpage."""

    def __init__(self):
        self.results = defaultdict(list)  # By service: Evidence, or FactCheck for Google. Or a function of the query.
        self.queries = defaultdict(list)  # By service: every query received.
        self.fields = defaultdict(list)  # By service: every request's.
        self.user_agents = []
        self.url = ""
        self._replies = {}
        self._gates = {}
        self._arrivals = defaultdict(asyncio.Event)

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get(search_engines.STARTPAGE_HOME, search_engines.startpage_home)
        for name, service in SERVICES.items():
            app.router.add_route(service.method, service.path, self._handler(name, service))
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *exception):
        for gate in self._gates.values():
            gate.set()
        await self._runner.cleanup()

    def providers(self, *names, **settings):
        """The real providers of these names, or all five, pointed at this server."""
        urls = dict.fromkeys(("searxng_url", "wikipedia_url", "ddgs_url", "brave_url", "google_url"), self.url)
        usual = {"brave_key": BRAVE_KEY, "google_key": GOOGLE_KEY, "contact": "ops@example.org"}
        return [each for each in build_providers(**urls | usual | settings) if not names or each.name in names]

    def reply(self, service, status=200, *, headers=None, text=None, json=None):
        """Gives this reply to every request, until `recover`."""
        if json is None:
            self._replies[service] = lambda: web.Response(status=status, headers=headers, text=text)
        else:
            self._replies[service] = lambda: web.json_response(json, status=status, headers=headers)

    def recover(self, service):
        del self._replies[service]

    def hold(self, service):
        """Leaves requests unanswered until the returned event is set."""
        self._gates[service] = asyncio.Event()
        return self._gates[service]

    async def asked(self, service):
        await asyncio.wait_for(self._arrivals[service].wait(), 30)

    def _handler(self, name, service):
        async def handle(request):
            fields = await request.post() if request.method == "POST" else request.query
            self.queries[name].append(fields.get(service.query_field, ""))
            self.fields[name].append(fields)
            self.user_agents.append(request.headers.get("User-Agent", ""))
            self._arrivals[name].set()
            if name in self._gates:
                await self._gates[name].wait()
            if name in self._replies:
                return self._replies[name]()
            results = self.results[name]
            if callable(results):
                results = results(self.queries[name][-1])
            return service.answer(fields, request.headers, results, len(self.queries[name]))

        return handle


@contextmanager
def refusing_url():
    """A loopback port that is ours, but on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"
