"""SIGINT and SIGTERM, as a request to finish."""

import asyncio
import signal
import threading


def stop_on_signal(stop_jobs: threading.Event) -> asyncio.Event:
    """Call once the models are loaded: until then there is nothing to finish, and a signal ends the process at once."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        stop_jobs.set()
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, on_signal)
    return stop
