"""A post's words without its decoration, and its links."""

import unicodedata

import regex

from retrieval.posts.lettering import closed_up, in_one_alphabet, undressed
from retrieval.sources.addresses import is_domain

MAX_CROSSED_OUT = 50

_IN_NAME = r"\p{Latin}\p{Cyrillic}0-9_\-"
_DOMAIN = rf"(?<![@./{_IN_NAME}])(?P<domain>(?:[{_IN_NAME}]{{1,63}}+\.){{1,8}}(?:[a-z]{{2,24}}+|[A-Z]{{2,24}}+))"
# Chinese leaves no space around a link.
_IN_LINK = r"(?:[^\s<>\"“”\p{Han}\u3000-\u303f\uff00-\uff65\p{Extended_Pictographic}]|(?<=[/=])\p{Han}++)"
_LINK = regex.compile(
    rf"(?:(?i:https?://|(?<![a-z])www\.|pic\.twitter\.com/)|{_DOMAIN}(?<!pic\.twitter\.com)(?=/[\w+@?#~%-])){_IN_LINK}++"
)
_NAMED_SITE = regex.compile(rf"{_DOMAIN}(?![@{_IN_NAME}])")
_LABELLED_LINK = regex.compile(r"\[([^\[\]\n]++)\]\((https?://(?:[^\s()]|\([^\s()]*+\))++)\)")
_LINK_TAIL = ".,;:!?]'’*_~…"
_INVISIBLE = regex.compile(r"[[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cs}\p{Cc}\u20e3]--\s]", regex.V1)
_PICTURES = regex.compile(
    r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\u2500-\u2775\u2794-\u27bf꧁꧂\ufffc]+"
)
_EMPHASIS = regex.compile(r"(?<![\w*_`])[*_`]++(?=\S)|(?<=[^\s*_`])[*_`]++(?!\w)")
_STRUCK = regex.compile(r"(?<![^\s*_])~~?(?P<struck>[^\s\d~][^~\n]*+)(?<!\s)~")
_FORBIDS = regex.compile(r"\W*(?:(?:do not|don.?t|never|no|n[ãa]o|nunca)\b|不要|别|千万)", regex.IGNORECASE)
_CROSS = regex.compile("[❌❎✖✗✘]")
_REPEATED_MARKS = regex.compile(r"([!?])[!?]+")
# Compatibility folding would turn 10² into 102, and 1½ into eleven halves.
_FOLDABLE = regex.compile(r"\P{No}+")
_KEYCAP_BULLET = regex.compile(r"^\d\ufe0f?\u20e3(?!\d)", regex.MULTILINE)

_DAY = r"\d{1,4}[./-]\d\d?(?:[./-]\d{1,4})?"
_TIME = r"(?:[上下]午 ?)?\d\d?[:.]\d\d(?::\d\d)?(?: ?[ap]\.? ?m\.?)?"
_STAMP = rf"(?:{_DAY},? {_TIME}|{_TIME},? {_DAY})"
# What a chat app adds when a message is copied, exported or forwarded.
_ADDED_BY_APP = regex.compile(
    rf"^(?:(?:\[{_STAMP}\]|{_STAMP} -) [^:]{{1,40}}:(?: |$)|.{{1,40}}, \[{_STAMP}\]:?$"
    r"|(?:>+ )+(?!\d)|[•·] ?|[-=~_*+#]{3,}$)"
    r"|^\W*(?:(?:begin )?forwarded(?: message| many times)?|(?:mensaje )?reenviado(?: muchas veces)?"
    r"|已转发|多次转发|转发多次"
    r"|(?:mensagem )?encaminhad[ao](?: com frequ[eê]ncia| muitas vezes)?|\[forwarded from [^\]]{1,60}\])\W*$"
    r"|<(?:media omitted|this message was edited|multimedia omitido|mídia oculta)>",
    regex.IGNORECASE,
)


def clean(text: str) -> str:
    """Drops links, emoji, invisible characters, emphasis marks and chat apps' labels, and makes letters plain."""
    if not text.isascii():
        is_numbered = len(_KEYCAP_BULLET.findall(text)) > 1 and regex.search(r"(?m)^1\ufe0f?\u20e3", text)
        text = undressed(_KEYCAP_BULLET.sub("", text) if is_numbered else text)
    text = _LABELLED_LINK.sub(r"\1", _INVISIBLE.sub("", text))
    text = _PICTURES.sub("  ", _LINK.sub(lambda link: "  " if _is_link(link) else link[0], text))
    text = _FOLDABLE.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    lines = (closed_up(line) for line in in_one_alphabet(text).splitlines())
    lines = (" ".join(_REPEATED_MARKS.sub(r"\1", _EMPHASIS.sub("", line)).split()) for line in lines)
    return "\n".join(filter(None, (_ADDED_BY_APP.sub("", line).strip() for line in lines)))


def crossed_out(text: str) -> list[str]:
    """What the writer struck through or marked with a cross, cleaned. A row of crosses is only an alarm."""
    lines = [line for line in text.splitlines() if not _FORBIDS.match(line)]
    struck = [found["struck"] for found in _STRUCK.finditer(text)]
    marked = [line for line in lines if len(_CROSS.findall(line)) == 1 or line.count("\u0336") > 1]
    return list(filter(None, map(clean, [*struck, *marked][:MAX_CROSSED_OUT])))


def links_in(text: str) -> list[str]:
    text = _LABELLED_LINK.sub(r"\1 \2 ", _INVISIBLE.sub("", text))
    links = (_without_tail(link[0]) for link in _LINK.finditer(text) if _is_link(link))
    return list(dict.fromkeys(link if regex.match("(?i)https?://", link) else f"https://{link}" for link in links))


def sites_named_in(text: str) -> list[str]:
    """Such as "gifts.example" in a cleaned text. They stay in it, as "Amazon.com" may be what a claim is about."""
    return list(dict.fromkeys(filter(is_domain, _NAMED_SITE.findall(text))))


def _is_link(found: regex.Match[str]) -> bool:
    return not found["domain"] or is_domain(found["domain"])


def _without_tail(link: str) -> str:
    """A closing bracket stays if the link opened it, as Wikipedia's do."""
    bare = link.rstrip(_LINK_TAIL + ")")
    return f"{bare})" if bare.count("(") > bare.count(")") and link[len(bare) :].startswith(")") else bare
