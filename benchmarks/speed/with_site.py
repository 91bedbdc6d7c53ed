"""factstop, with links leading to one loopback site and nowhere else.

python -m benchmarks.speed.with_site PORT ARGUMENTS…
"""

import sys

from bot.cli.main import main
from bot.model_wiring import ModelParts
from retrieval.articles.pages import Pages
from tests.fakes.site import LOOPBACK, Resolver

HOST = "news.example"

if __name__ == "__main__":
    port, resolver = int(sys.argv.pop(1)), Resolver()
    resolver.ports[HOST] = [port]
    ModelParts.pages = Pages(also_reach=[(LOOPBACK, port)], resolver=resolver)  # type: ignore[method-assign, assignment]
    main()
