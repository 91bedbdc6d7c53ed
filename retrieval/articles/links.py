"""What a link's spelling alone says against opening it."""

import re

from yarl import URL

from retrieval.articles.article import Obstacle
from retrieval.sources.addresses import MAX_URL_CHARS, Address, address_of, is_tracking

MIN_RANDOM_VALUE_CHARS = 16
MIN_RANDOM_SEGMENT_CHARS = 24  # WeChat's public articles have 22.


def _places(entries: str) -> re.Pattern[str]:
    """Matches an `Address.entry` at or under any of these."""
    return re.compile(rf"(?:[^/]+\.)?(?:{'|'.join(entry.replace('.', '[.]') for entry in entries.split())})(?:/|$)")


_INVITATIONS_AND_DOCUMENTS = _places(
    r"""(?:t.me|telegram.me|telegram.dog)/(?:\+[^/]*|joinchat|c|addlist|login|[^/]+bot) discord.gg discord.gift
    discord(?:app)?.com discordapp.net chat.whatsapp.com call.whatsapp.com api.whatsapp.com wa.me signal.group signal.me
    line.me/(?:r/)?ti invite.viber.com m.me weixin.qq.com/g slack.com zoom.us meet.google.com meet.jit.si webex.com
    teams.microsoft.com teams.live.com calendly.com (?:docs|drive|mail|calendar|photos|accounts).google.com forms.gle
    photos.app.goo.gl dropbox.com 1drv.ms onedrive.live.com sharepoint.com forms.office.com icloud.com notion.so box.com
    wetransfer.com we.tl mega.nz pan.baidu.com docs.qq.com docusign.(?:com|net) figma.com onetimesecret.com privnote.com
    list-manage.com sendgrid.net safelinks.protection.outlook.com"""
)
_VIDEOS = _places(
    """youtube.com youtu.be youtube-nocookie.com tiktok.com douyin.com bilibili.com b23.tv vimeo.com dailymotion.com
    twitch.tv rumble.com bitchute.com odysee.com kwai.com
    fb.watch (?:facebook|instagram).com/(?:watch|reels?|share/[vr])"""
)
_BEHIND_A_LOGIN = _places(
    """facebook.com fb.com instagram.com threads.(?:net|com) x.com twitter.com linkedin.com snapchat.com nextdoor.com
    weibo.(?:com|cn) xiaohongshu.com"""
)
_NO_ARTICLES = _places(
    "t.me telegram.me consent.[a-z.]+ tenor.com giphy.com imgur.com open.spotify.com maps.app.goo.gl google.com/maps"
)
_WRAPPERS = _places("google.[a-z.]+/url lm?.facebook.com l.instagram.com youtube.com/redirect out.reddit.com")

_SECRET_NAME = re.compile(
    r".*(?:token|secret|passw|signature|session|credential|invit|unsub|magic|reset|verif|confirm|activat).*|x-(?:amz|goog)-.*"
    r"|(?:.*[_-]|api|auth|oob|access|login|rl)?(?:key|code|sig|auth|otp|jwt|pwd|pass|pin|ticket|nonce|hmac|hash|e?mail)",
    re.I,
)
_ACTION = re.compile(
    r"(?:[a-z]+[-_])?(?:reset|unsub(?:scribe)?|opt-?out|magic|verif(?:y|ication|icar)|confirm(?:ation|ar)?|activate"
    r"|invit(?:e|es|ation|ations)|token|auth|oauth2?|sso|password|redeem|rsvp|approve|recover|restablecer|redefinir"
    r"|convite|descadastrar)(?:[-_]?(?:your-)?(?:password|link|email|account|login|senha))?(?:\.\w+)?"
    r"|join|baja|passwordreset",
    re.I,
)
_LOGIN = re.compile(r"(?:log|sign)[-_]?(?:in|on|up)|subscribe|register|paywall|entrar|iniciar-sesion|assine", re.I)
_WORD = re.compile(r"(?![a-f]+$)[A-Za-z][a-z]+|[^\x00-\x7f]+")
_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w+/=.~-]+", re.A)
_NAMES_AN_ARTICLE = re.compile(
    r"articles?|content|news|story|stories|posts?|noticias?|artigos?|doi|id|p|releases?", re.I
)
_SIGNED = re.compile(r"eyJ[\w-]{8,}\.|;jsessionid=", re.I)


def obstacle_in(link: str) -> Obstacle | None:
    address = address_of(link)
    if not address.host or len(link) > MAX_URL_CHARS or _is_private(link, address):
        return Obstacle.NOT_OPENED
    if _VIDEOS.match(address.entry):
        return Obstacle.VIDEO
    last = address.segments[-1].partition(".")[0] if address.segments else ""
    if _BEHIND_A_LOGIN.match(address.entry) or _LOGIN.fullmatch(last):
        return Obstacle.LOGIN
    return Obstacle.NO_ARTICLE if _NO_ARTICLES.match(address.entry) else None


def unwrapped(link: str) -> str:
    """The target of a search engine's or social network's outgoing link."""
    address = address_of(link)
    targets = (value for name, value in address.parameters if name in ("u", "q", "url") and value.startswith("http"))
    return next(targets, link) if _WRAPPERS.match(address.entry) else link


def without_tracking(url: URL) -> URL:
    """A site need not learn from whom the member had the link."""
    return url.without_query_params(*filter(is_tracking, url.query)).with_fragment(None)


def is_home_page(link: str) -> bool:
    address = address_of(link)
    path = "/".join(address.segments)
    is_root = re.fullmatch(r"(?:[a-z]{2}(?:[-_][a-z]{2})?)?/?(?:home|(?:index|default)\.\w+)?", path, re.I)
    return bool(address.host and is_root) and all(is_tracking(name) for name, _ in address.parameters)


def _is_private(link: str, address: Address) -> bool:
    """Opening such a link could spend it, act in the member's name, or show a private page."""
    if _INVITATIONS_AND_DOCUMENTS.match(address.entry):
        return True
    in_fragment = re.findall(r"(\w+)=([^&]*)", link.partition("#")[2])
    parameters = [pair for pair in [*address.parameters, *in_fragment] if not is_tracking(pair[0])]
    if any(_SECRET_NAME.fullmatch(name) or _ACTION.fullmatch(value) for name, value in parameters):
        return True
    if any(_SIGNED.search(part) for part in [*address.segments, *(value for _, value in parameters)]):
        return True
    if any(_is_random(value or name, MIN_RANDOM_VALUE_CHARS) for name, value in parameters):
        return True
    # News sites have a "verify" section and long identifiers too, but with a headline or "article" beside them.
    has_headline = any(map(_is_slug, address.segments))
    if any(_ACTION.fullmatch(part) and not (has_headline and part.startswith("verif")) for part in address.segments):
        return True
    is_article = has_headline or any(map(_NAMES_AN_ARTICLE.fullmatch, address.segments))
    return not is_article and any(_is_random(part, MIN_RANDOM_SEGMENT_CHARS) for part in address.segments)


def _is_random(text: str, min_chars: int) -> bool:
    return len(text) >= min_chars and bool(_RANDOM.fullmatch(text)) and not _is_slug(text)


def _is_slug(text: str) -> bool:
    words = [piece for piece in re.split(r"[-_./+]", text) if _WORD.fullmatch(piece)]
    return len(words) >= 3 or (len(words) == 2 and 2 * len("".join(words)) >= len(text) - 3)
