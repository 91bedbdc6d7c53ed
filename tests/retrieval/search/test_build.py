from retrieval.search.build import build_providers


def names(**settings):
    return [provider.name for provider in build_providers(**settings)]


def test_only_keyless_providers_are_on_by_default():
    assert names() == names(brave_key="", google_key="", searxng_url="") == ["ddgs", "wikipedia"]


def test_a_key_turns_a_provider_on_and_keyless_ones_can_be_turned_off():
    assert names(brave_key="key", use_ddgs=False, use_wikipedia=False) == ["brave"]
