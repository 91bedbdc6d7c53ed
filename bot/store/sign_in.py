"""Single-use links to the console."""

from bot.store.access import Store


class SignInStore(Store):
    async def new_link(self, console_url: str, maintainer: str) -> str:
        raise NotImplementedError
