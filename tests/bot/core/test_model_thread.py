import asyncio
import threading

from bot.core.model_thread import ModelThread, gives_way


async def test_a_members_steps_all_run_before_waiting_auto_checks():
    thread, order, release = ModelThread(), [], threading.Event()

    async def auto():
        gives_way.set(True)
        await thread.run(order.append, "auto")

    first = asyncio.create_task(thread.run(release.wait))
    autos = [asyncio.create_task(auto()) for _ in range(3)]
    asked = [asyncio.create_task(thread.run(order.append, "asked")) for _ in range(3)]
    await asyncio.sleep(0)
    release.set()
    await asyncio.gather(first, *autos, *asked)
    thread.close()
    assert order == ["asked"] * 3 + ["auto"] * 3
