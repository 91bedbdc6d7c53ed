"""Who is asking. Every page but the sign-in needs a session, and every form its CSRF token."""

import hmac
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Path, Query, Request
from sqlalchemy import Engine
from starlette.datastructures import FormData

from bot.core.checker import Checker
from bot.settings import Settings
from bot.store.decisions import MAX_ID, DecisionStore
from bot.store.sign_in import TERMINAL, SignInStore
from retrieval.library.keys import digest

MAX_FORM_BYTES = 65_536


@dataclass(frozen=True)
class Site:
    settings: Settings
    engine: Engine
    checker: Checker

    @property
    def is_https(self) -> bool:
        return self.settings.console_url.lower().startswith("https:")

    @property
    def cookie(self) -> str:
        """The prefix keeps sibling domains from setting it."""
        return "__Host-factstop" if self.is_https else "factstop"


@dataclass(frozen=True)
class Visit:
    request: Request
    site: Site
    maintainer: str
    token: str
    form: FormData

    @property
    def engine(self) -> Engine:
        return self.site.engine

    @property
    def decisions(self) -> DecisionStore:
        return DecisionStore(self.engine, self.maintainer)

    @property
    def csrf(self) -> str:
        return digest("csrf", self.token)

    @property
    def fields(self) -> dict[str, str]:
        return {name: value for name, value in self.form.items() if isinstance(value, str)}


async def visit(request: Request) -> AsyncIterator[Visit]:
    """A stranger's body is never read."""
    site: Site = request.app.state.site
    token = request.cookies.get(site.cookie, "")
    maintainer = await SignInStore(site.engine).maintainer_of(token) if token else None
    if maintainer is None or maintainer not in (TERMINAL, *site.settings.maintainers):
        raise HTTPException(401, "Sign in with a link.")
    async with request.form(max_files=1, max_fields=20) as form:
        request.state.visit = current = Visit(request, site, maintainer, token, form)
        given = current.fields.get("csrf", "").encode(errors="replace")
        if request.method != "GET" and not hmac.compare_digest(given, current.csrf.encode()):
            raise HTTPException(403, "That form is from another session or site. Reload the page and try again.")
        yield current


Visiting = Annotated[Visit, Depends(visit)]
Number = Annotated[int, Path(ge=0, le=MAX_ID)]
PageNumber = Annotated[int, Query(alias="page", ge=1, le=1_000_000)]
