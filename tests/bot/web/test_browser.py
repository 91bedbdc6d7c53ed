import asyncio
import os
import shutil
import socket

import pytest
import uvicorn
from playwright.async_api import async_playwright, expect

from bot.core.checker import key_of
from bot.store.sign_in import TERMINAL, SignInStore
from bot.store.tables.corrections import CorrectionRow
from tests.fakes.core import until
from tests.fakes.review import POOL, add_flag, rows

FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
FLAGS += ["--disable-component-update", "--disable-sync"]
MARKUP = f'<img src=x onerror="alert(1)"></textarea><b id=planted>{"W" * 200}</b>'


@pytest.fixture
async def address(stranger):
    server = uvicorn.Server(uvicorn.Config(stranger.app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = asyncio.create_task(server.serve([listener]))
        await until(lambda: server.started)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        await serving


@pytest.fixture(scope="module")
def chromium():
    """Module scope runs it before `home` clears the environment."""
    if not (path := shutil.which("chromium")):
        (pytest.fail if os.environ.get("FACTSTOP_TEST_STRICT") else pytest.skip)("chromium is not on PATH")
    return path


@pytest.fixture
async def page(chromium, address, engine):
    complaints = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        page = await browser.new_page(base_url=address)
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        await page.goto(await SignInStore(engine).new_link(address, TERMINAL))
        await page.get_by_role("button", name="Sign in").click()
        await page.wait_for_url("/")
        yield page
        await browser.close()
    assert not complaints


async def press(page, *keys):
    await page.wait_for_load_state()
    for key in keys:
        await page.keyboard.press(key)


async def test_review_by_keyboard_and_every_page_on_each_screen(page, engine):
    for member in (1, 2):
        add_flag(engine, member=member, chat=-member)
    add_flag(engine, MARKUP, reason=MARKUP)
    await page.reload()
    await press(page, "j", "j", "k", "Enter")
    await expect(page.get_by_role("heading", level=1)).to_have_text(POOL)
    await expect(page.locator("svg.confidence").first).to_have_accessible_name(
        "Confidence 31% after source 1, 58% after source 2, 91% after source 3, stopped at 3 of 8"
    )
    await press(page, "3", "e", "Control+a")
    await page.keyboard.type("The pool closes forever")
    await press(page, "Control+Enter")
    await expect(page.get_by_role("status")).to_contain_text("Relabelled 2 flags")
    assert [(row.claim, row.label) for row in rows(engine, CorrectionRow)] == [("The pool closes forever", "mixed")]
    await press(page, "u")
    await expect(page.locator("[data-row]")).to_have_count(2)
    await press(page, "g", "t")
    await page.get_by_label("Text or link").fill(MARKUP)
    await press(page, "Control+Enter")
    await expect(page.get_by_label("The answer")).to_contain_text("<img src=x")

    for path in ("", "/", f"/claims/{key_of(MARKUP)}", "/corrections?state=withdrawn", "/log", "/dashboard", "/models"):
        if path:
            await page.goto(path)
        await expect(page.locator("#planted")).to_have_count(0)
        for scheme, width, background in (("light", 360, "rgb(245, 245, 249)"), ("dark", 1280, "rgb(15, 16, 22)")):
            await page.emulate_media(color_scheme=scheme)
            await page.set_viewport_size({"width": width, "height": 800})
            await expect(page.locator("body")).to_have_css("background-color", background)
            assert await page.evaluate("document.documentElement.scrollWidth") <= width, path
