import asyncio
import re
from datetime import timedelta

import pytest
from sqlalchemy import update

from bot.settings import Settings
from bot.store.access import now
from bot.store.tables.review import DecisionRow, SignInRow
from bot.web.app import console
from tests.fakes.review import Visitor, add_flag, rows


def closed_routes(engine):
    for path, methods in console(Settings(), engine, None).openapi()["paths"].items():
        for method in methods:
            if path != "/sign-in":
                yield method, re.sub("{.*}", "1", path.replace("{key}", "a" * 32))


async def test_every_route_needs_a_session_and_every_form_its_token(stranger, engine):
    add_flag(engine)
    routes = list(closed_routes(engine))
    assert {("get", "/corrections.csv"), ("post", "/reject"), ("post", "/sign-out")} <= set(routes)
    assert {(await stranger.request(*route)).status_code for route in routes} == {401}
    await stranger.sign_in()
    for data in ({}, {"csrf": "é" * 32}):
        posts = [await stranger.post(path, data=data) for method, path in routes if method == "post"]
        assert {response.status_code for response in posts} == {403}
    assert not rows(engine, DecisionRow)


@pytest.mark.both_databases
async def test_a_link_survives_previews_works_once_and_is_stored_hashed(stranger, engine):
    token = await stranger.new_token()
    assert token not in str(rows(engine, SignInRow))
    await stranger.read(f"/sign-in?token={token}")
    assert (await stranger.get("/", headers={"cookie": f"factstop={token}"})).status_code == 401
    tries = await asyncio.gather(*(stranger.post("/sign-in", data={"token": token}) for _ in range(3)))
    assert sorted(response.status_code for response in tries) == [200, 403, 403]
    assert stranger.cookies["factstop"] not in str(rows(engine, SignInRow))


async def test_links_and_sessions_expire(maintainer, engine):
    token = await maintainer.new_token()
    with engine.begin() as connection:
        connection.execute(update(SignInRow).values(expires_at=now() - timedelta(seconds=1)))
    assert (await maintainer.get("/")).status_code == 401
    assert (await maintainer.post("/sign-in", data={"token": token})).status_code == 403


async def test_signing_out_ends_the_session_on_the_server(maintainer):
    cookie = f"factstop={maintainer.cookies['factstop']}"
    await maintainer.submit("/sign-out")
    assert (await maintainer.get("/", headers={"cookie": cookie})).status_code == 401


async def test_https_makes_the_cookie_secure_and_a_removed_maintainer_is_out(engine):
    settings = Settings(public_url="https://console.example", maintainers=["telegram:5"])
    async with Visitor(settings, engine) as visitor:
        cookie = (await visitor.sign_in("telegram:5")).history[0].headers["set-cookie"]
        assert all(part in cookie for part in ("__Host-factstop=", "Secure", "HttpOnly", "SameSite=lax"))
    async with Visitor(settings.model_copy(update={"maintainers": []}), engine) as restarted:
        restarted.cookies = visitor.cookies
        assert (await restarted.get("/")).status_code == 401


async def test_bodies_are_capped(maintainer):
    assert (await maintainer.submit("/sign-in", token="a" * 70_000)).status_code == 413
    assert (await maintainer.submit("/reject", q="a" * 70_000)).status_code == 413
    assert (await maintainer.submit("/try", {"picture": b"a" * 11_000_001})).status_code == 413
    assert (await maintainer.submit("/try", {"picture": b"a" * 10_000_001})).status_code == 400


async def test_other_routes_are_open_under_any_host(stranger):
    stranger.app.get("/healthz")(lambda: "ok")
    assert (await stranger.get("/healthz", headers={"host": "another.example"})).status_code == 200
    assert "default-src 'none'" in (await stranger.get("/")).headers["content-security-policy"]
