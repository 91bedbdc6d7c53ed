"""A query's language, as each provider names it. English queries are sent with the provider's defaults."""

from retrieval.languages import ENGLISH, language_of
from retrieval.matching.words import word_set

# Brave refuses a code that it does not know, and a refusal rests it for everybody.
_BRAVE = {
    code: code
    for code in word_set("ar bg bn ca cs da de es et fi fr he hi hr hu it ko lt lv nl pl ro ru sk sl sv th tr uk vi")
}
_BRAVE |= {"pt": "pt-br", "zh": "zh-hans", "ja": "jp", "no": "nb"}
_REGIONS = {code: f"{code}-{code}" for code in word_set("bg de es fi fr hr hu id it lt lv nl no pl ro ru sk th tr")}
_REGIONS |= {"pt": "br-pt", "zh": "cn-zh", "ja": "jp-jp", "ko": "kr-kr", "ar": "xa-ar", "uk": "ua-uk", "vi": "vn-vi"}
_REGIONS |= {"cs": "cz-cs", "da": "dk-da", "sv": "se-sv", "el": "gr-el", "he": "il-he", "tl": "ph-tl", "ca": "ct-ca"}


def language_option(name: str, query: str) -> dict[str, str]:
    """For a provider that takes ISO 639-1 codes."""
    language = language_of(query)
    return {} if language == ENGLISH else {name: language}


def brave_option(query: str) -> dict[str, str]:
    code = _BRAVE.get(language_of(query))
    return {"search_lang": code} if code else {}


def ddgs_option(query: str) -> dict[str, str]:
    region = _REGIONS.get(language_of(query))
    return {"region": region} if region else {}
