import pytest

from retrieval.search.provider import ProviderError


@pytest.mark.parametrize(("remaining", "wait_s"), [("0, 900", 1), ("1, 0", 5000), ("0, 0", 5000), ("", 1)])
async def test_waits_for_the_window_that_is_spent(server, search, remaining, wait_s):
    server.reply("brave", 429, headers={"X-RateLimit-Reset": "1, 5000", "X-RateLimit-Remaining": remaining})
    with pytest.raises(ProviderError) as failure:
        await search("brave")
    assert failure.value.retry_after_s == wait_s
