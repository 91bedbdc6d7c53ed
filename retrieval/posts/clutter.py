"""The words that an app shows around a post: status bar, handles, times, counts and buttons. Model-made."""

import re

from retrieval.posts.cues import cue, folded

MAX_NAME_WORDS = 4

_CLOCK = r"\d\d?:\d\d(?: ?[ap]\.?m\.?)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|ene|abr|ago|dic|fev|mai|set|out|dez)[a-z]{0,6}\.?"
_AGE = r"\d+ ?(?:[smhdwy]|mins?|hrs?|(?:minute|hour|day|week|month|year|minuto|hora|dia)s?)"
_WHEN = cue(
    rf"""(?:(?:today|yesterday|hoy|ayer|hoje|ontem) )?(?:at |a las |as )?{_CLOCK}|(?:hace |ha )?{_AGE}(?: ago)?|just now
    {_MONTH} \d\d?(?:, \d{{4}})?|\d\d? (?:de )?{_MONTH}(?: (?:de )?\d{{4}})?|\d\d?/\d\d?/\d{{2,4}}""",
    r"\d+(?:分钟|小时|天)前|(?:\d{4}年)?\d\d?月\d\d?日|[上下]午|昨天|刚刚",
)
_CONTROLS = cue(
    r"""likes?|repl(?:y|ies)|shares?|comments?|re(?:tweet|post)s?|quotes?(?: tweets?)?|views?|bookmarks?\
        |follow(?:ing|ers)?
    send|save|post|tweet|thread|home|search|back|edited|sponsored|promoted|subscribe(?:rs)?|online|today\
        |yesterday|members
    (?:see|show|read) (?:more|translation|this thread)|translate (?:post|tweet)|most relevant|view (?:all|more)\
        |delivered
    (?:post|tweet) your reply|(?:write|add) a comment|(?:type a )?message|imessage|last seen|twitter (?:for \w+|web app)
    forwarded(?: many times)?|liked by .{1,40} others|replying to|[345]g|lte|volte|wi.?fi|verizon|at&t|t.mobile|vodafone
    whatsapp|facebook|instagram|telegram|chats|me gusta|responder|respuestas|compartir|compartidos?\
        |comentar(?:ios?)?|seguir
    ver (?:mas|mais|traduccion|traducao)|reenviado(?: muchas veces)?|en linea|mensaje|hoy|ayer|visualizac\w+|enviar|mil
    curtir|curtidas?|compartilha\w+|encaminhada(?: com frequencia)?|mensagem|hoje|ontem|\d[\d.,]* ?[km]""",
    r"点?赞|评论|转发|分享|回复|关注|收藏|阅读|在看|全文|发送|中国(?:移动|联通|电信)|微信|微博|[\d.]+万|来自.{1,12}(?:客户端|iphone)",
)
_MATTERS = cue(r"no|not|never|dont|nao|nunca|fake|false|hoax|myth|fals[oa]", "不|没|非|假|谣")
_HANDLE = re.compile(r"(?<!\w)@[\w.]+|\b[ur]/\w+")
_UNDER_A_NAME = re.compile(
    r"\+\d[\d ()-]{7,}(?:~.{0,30})?|~ ?\w.{0,25}|.{1,50}, (?:You|Tú|Você)|\d+ ?[mhdw]\W*|online|last seen .{1,30}"
    r"|[\d,. ]+[KM]? ?(?:members|subscribers|followers)(?:, \d+ online)?|\d+(?:分钟|小时|天)前\W*(?:来自.{1,20})?"
)
_CLOCK_ALONE = re.compile(rf"{_CLOCK}[ ✓✔√/v]*", re.IGNORECASE)
FOLDED_AWAY = re.compile(r"(?:\.\.\.?|…) ?(?:(?:see|show|read) more|more|ver (?:más|mais)|全文|展开)$", re.IGNORECASE)
_TIME_SENT = re.compile(rf"(?:(?<=[.!?。！？])\s*{_CLOCK}|\b(?P<word>\w+) +{_CLOCK} ?[✓✔√/]+)[ ✓✔√/]*$", re.IGNORECASE)


def is_clutter(row: str) -> bool:
    rest = _CONTROLS.sub(" ", _WHEN.sub(" ", _HANDLE.sub(" ", folded(row))))
    letters = [letter for letter in rest if letter.isalpha()]
    # An icon is often read as a letter.
    return is_byline(row) or (len(letters) <= 2 and not re.search(r"[^\W\d_]{2}", rest))


def is_byline(row: str) -> bool:
    """Such as "@ann", "3h ·", "Ann Lee @ann · 3h" or "Ann Today at 10:42"."""
    if _UNDER_A_NAME.fullmatch(row):
        return True
    handle = _HANDLE.search(row)
    when = re.search(rf"[·•]|(?:today|yesterday) at|\b{_AGE} ago$", row, re.IGNORECASE)
    if not (mark := handle or when):
        return False
    before, after = row[: mark.start()], _HANDLE.sub(" ", row[mark.start() :])
    rest = _CONTROLS.sub(" ", _WHEN.sub(" ", folded(after)))
    opens_as_one = is_name(before) or not re.search(r"[^\W\d]", _WHEN.sub(" ", folded(before)))
    return opens_as_one and not re.search(r"[^\W\d]{2}", rest)


def is_name(row: str) -> bool:
    words = [word for word in row.split() if word[0].isalpha()]
    is_titled = all(not word.islower() or word in ("de", "da", "of", "for", "the") for word in words)
    is_short = 0 < len(words) <= MAX_NAME_WORDS and len(row.encode()) <= 36
    if not (is_short and is_titled) or _MATTERS.search(folded(row)):
        return False
    return not re.search(r"[!?。！？,，]|\w{3}\.$", row.strip())


def is_time_sent(piece: str) -> bool:
    return bool(_CLOCK_ALONE.fullmatch(piece))


def without_time_sent(text: str) -> str:
    """A chat bubble has its time on its last line. A time that ends a sentence stays."""
    return _TIME_SENT.sub(lambda found: found["word"] or "", text)
