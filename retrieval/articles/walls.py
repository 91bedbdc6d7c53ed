"""Pages that stand in an article's place. Their words must never be checked as if they were the story."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from retrieval.articles.article import Obstacle

# In bytes of UTF-8, which suits Chinese as well as English.
MIN_PROSE = 100
MAX_TEASER = 600
MAX_NOTICE = 700


def _title(alternatives: str) -> re.Pattern[str]:
    """The whole title, but for the site's name."""
    return re.compile(rf"(?:^|[|:·–—-] )\W*(?:(?:oops|sorry|error)\W+)*(?:{alternatives})\W*(?:$|[|:·–—-] )", re.I)


_TITLES = {
    Obstacle.DEAD: _title(
        r"(?:40[34]|410|50[0-3])(?: error)?|(?:404\W*)?(?:page |article |file )?not found|nothing (?:was )?found"
        r"|(?:this |that |the )?(?:page|content|article|story|service) (?:(?:is|does)(?:n.t)? |can.t be |has been )?"
        r"(?:not |no longer |un)?(?:available|exist|found|removed)|account suspended|\S+\.\w+ is for sale"
        r"|p[aá]gina (?:no|não) (?:encontrada|existe)|(?:页面|网页|文章)(?:不存在|未找到|找不到了?)|找不到(?:页面|网页)"
    ),
    Obstacle.LOGIN: _title(
        r"(?:please )?(?:log|sign) ?(?:in|up)(?: (?:to|or|required)\b.{0,30})?|subscribe(?: (?:to|now)\b.{0,30})?"
        r"|members only|inici(?:a|ar|e) sesi[oó]n|suscr[ií]bete|(?:fazer|faça) login|entrar|assine|请?登录"
    ),
    Obstacle.NO_ARTICLE: _title(
        r"just a moment|one moment, please|attention required|access denied|are you a (?:robot|human)|security check"
        r"|(?:human|bot) verification|pardon our interruption|captcha|before you continue.{0,40}|we value your privacy"
        r"|your privacy choices|cookie (?:consent|settings|policy|notice)|privacy policy|terms of (?:use|service)"
        r"|search results.{0,60}|antes de continuar.{0,40}|un momento|um momento|安全验证|环境异常|访问被拒绝"
    ),
}
# These speak to the reader, which a report about cookies or paywalls does not.
_NOTICES = {
    Obstacle.LOGIN: (
        r"(?:^|[.!?] |please |or )(?:subscribe|(?:log|sign) ?(?:in|up)|register|create an? (?:free )?account)\b"
        r"[^.]{0,40}\bto (?:continue|keep reading|read|view|see|unlock|access)|to (?:continue|keep) reading,"
        r"|already (?:a (?:subscriber|member)|have an account)\?|unlimited (?:digital )?access (?:to our|for)"
        r"|this (?:article|story|content|post) is [^.]{0,30}(?:subscribers|members)|cancel any ?time"
        r"|you(?:.ve| have) (?:reached|read|used) [^.]{0,30}(?:limit|free (?:articles|stories))"
        r"|you (?:must|need to) (?:be )?(?:log|sign)(?:ged|ed)? ?in|forgot(?:ten)? (?:your )?password\?"
        r"|para (?:seguir leyendo|continuar (?:leyendo|lendo|a ler))|exclusiv[oa] para (?:suscriptores|assinantes)"
        r"|ya eres suscriptor|já é assinante|登录后(?:查看|阅读|继续)|订阅后|请先?登录|付费阅读|开通会员"
    ),
    Obstacle.DEAD: (
        r"(?:page|article|content|story) (?:that )?you(?:.re| are| were| have)? (?:looking|requested|trying)"
        r"|(?:can.?t|cannot|couldn.t|could not) (?:seem to )?find (?:the|that|this) page|this domain [^.]{0,9}for sale"
        r"|this (?:page|article|content|post|story) (?:is no longer|isn.t available|does(?:n.t| not) exist)"
        r"|this (?:page|article|content|post|story) has been (?:removed|deleted)|您(?:要?访问|查找)的页面"
        r"|p[aá]gina que (?:buscas?|est[aá]s? buscando|(?:você )?(?:procura|está procurando))|该内容已被.{0,4}删除"
    ),
    Obstacle.NO_ARTICLE: (
        r"\b(?:we|(?:this|our) (?:web)?site)\b[^.]{0,40}\buses? cookies|\bwe and our [^.]{0,20}partners"
        r"|(?:accept|reject) all\b(?: cookies|\W*$|[\"'”’])|our (?:cookie|privacy) (?:policy|notice)"
        r"|(?:withdraw|change|manage) your (?:consent|preferences|choices|privacy|cookie)|disable your ad.?block"
        r"|(?:enable|turn on) (?:javascript|js|cookies)|javascript is (?:disabled|required)|checking your browser"
        r"|(?:verify(?:ing)?|confirm|prove|sure) (?:that )?you(?:.re| are) (?:a )?(?:human|not a (?:ro)?bot)"
        r"|security of your connection|unusual (?:traffic|activity) from your|\bray id\b|all rights reserved"
        r"|not available in your (?:country|region)|sign up (?:for|to) our|(?:usamos|utilizamos|utiliza) cookies"
        r"|nosotros y nuestros socios|nós e (?:os )?nossos parceiros|我们使用 ?cookie|请(?:开启|启用) ?javascript"
        r"|请完成.{0,4}验证"
    ),
}
_NOTICE_PATTERNS = {obstacle: re.compile(words, re.I) for obstacle, words in _NOTICES.items()}
_ENDS_A_SENTENCE = re.compile(r"[.!?。！？।؟][\"'”’»)\]\d\[]*(?:\s|$)|。")


@dataclass(frozen=True)
class Markup:
    """What a page declares about itself."""

    titles: Sequence[str]
    is_video: bool
    asks_for_login: bool


def notice_in(paragraph: str) -> Obstacle | None:
    if _size([paragraph]) > MAX_NOTICE:
        return None
    return next((obstacle for obstacle, pattern in _NOTICE_PATTERNS.items() if pattern.search(paragraph)), None)


def wall_of(markup: Markup, paragraphs: Sequence[str], page_lines: Sequence[str], min_prose: int) -> Obstacle | None:
    """`page_lines` are all that the page shows, since an extractor may leave out the very notice that explains it."""
    prose = _size([each for each in paragraphs if _ENDS_A_SENTENCE.search(each) and not notice_in(each)])
    for obstacle, pattern in _TITLES.items():
        if any(pattern.search(title) for title in markup.titles):
            return obstacle
    if markup.is_video and prose <= 2 * MAX_TEASER:
        return Obstacle.VIDEO
    if prose > MAX_TEASER:
        is_mostly_notices = _size([each for each in paragraphs if notice_in(each)]) > prose
        is_a_list = 3 * prose < _size(paragraphs) and prose < 3 * MAX_TEASER
        return Obstacle.NO_ARTICLE if is_mostly_notices or is_a_list else None
    shown = {notice_in(line.strip()) for line in page_lines}
    if markup.asks_for_login or Obstacle.LOGIN in shown:
        return Obstacle.LOGIN
    if Obstacle.DEAD in shown:
        return Obstacle.DEAD
    # A cookie banner beside a short story is no wall, but one in the story's place is.
    is_notice = 2 * _size([each for each in paragraphs if notice_in(each)]) > prose
    return Obstacle.NO_ARTICLE if is_notice or prose < min_prose or 0 < 2 * prose < _size(paragraphs) else None


def _size(paragraphs: Sequence[str]) -> int:
    return sum(len(paragraph.encode()) for paragraph in paragraphs)
