"""Signs that a post is after its reader's money, codes or details. The word lists are model-made."""

import re
from collections.abc import Sequence

from retrieval.posts.cues import cue, folded
from retrieval.posts.lettering import in_one_alphabet
from retrieval.sources.addresses import address_of

MAX_CHARS = 4000  # A scam is short, and a long article would hold every cue by chance.

_SECRET = (
    r"(?:otp|cvv|(?:your|ur|atm|card) pin|pin (?:number|code)|passcode"
    r"|(?:seed|recovery) phrase|one.time (?:code|password|pin)"
    r"|(?:verification|security|confirmation|login|activation|sms|whatsapp|(?:\d|six|four).digit) code"
    r"|(?:bank(?:ing)?|card|login|billing|payment) (?:details|information|info|number|credentials))"
)
_SUM = (
    r"(?:(?:r?\$|[€£₹]|rs\.? ?|usd ?) ?\d[\d,.]*k?|\d[\d,.]* ?(?:€|dollars|pounds|euros|dolares|pesos|reais|usdt?|\$))"
)
_TO_READER = r"(?:^|(?<=[.!?:] )|(?<=you )|(?<=you can )|(?<=now and )|(?<=up and )|(?<=here to ))"
_GOODS = r"(?:prize|reward|gift|voucher|lottery|jackpot|draw|cash|iphone|bonus|refund|airdrop|winnings|coupon|rebate)s?"

_ENOUGH_ALONE = cue(
    rf"""(?:send|give|tell|share|forward|text|reply with|provide|confirm|enter|verify|update) (?:\w+ ){{0,3}}{_SECRET}
    (?:reply with|send us|provide|confirm|verify) your (?:\w+ ){{0,3}}password
    (?:code\b.{{0,50}}by (?:mistake|accident)|(?:accidentally|mistakenly).{{0,40}}code)\b.{{0,60}}(?:send|forward|tell\
        |give|share)
    invest [^.!?\n]{{0,20}}(?:and|to) (?:get|earn|receive) [^.!?\n]{{0,20}} in \d+ ?(?:hours|hrs|days|minutes)
    you(?:ve| have| just)? (?:just )?(?:won|been (?:selected|chosen|awarded))\b[^.,!?\n]{{0,40}}?(?:{_GOODS}|{_SUM})
    your (?:\w+ ){{1,2}}(?:has |have )?(?:won|been awarded)\b[^.!?\n]{{0,30}}?(?:{_GOODS}|{_SUM})
    claim your (?:\S+ ){{0,3}}{_GOODS}|you(?:re| are) (?:our|the|a|todays) (?:lucky |\w+ )?winner.{{0,60}}claim
    double your (?:money|bitcoin|btc|crypto|investment)|send [\d.]+ ?(?:btc|eth|usdt).{{0,40}}(?:get|receive|back)
    (?:pay|send|transfer) [^.!?\n]{{0,40}}fee to (?:release|claim|receive|unlock|collect)
    (?:buy|send) [^.!?\n]{{0,30}}gift ?cards?.{{0,60}}(?:codes?|numbers)|next of kin.{{0,200}}million
    (?:envia|manda|pasa|dime|dame|reenvia|envie|mande|passa|passe|informe)(?:me|nos\
        |r)? (?:\w+ ){{0,2}}codigo (?:de (?:verifica|seguran|segurid|\d|seis)\w*|que (?:te |voce )?(?:lleg|cheg\
        |rec[ei]b)\w+)
    codigo\b.{{0,50}}por (?:error|engano).{{0,60}}(?:envi|reenvi|pas|mand)\w+
    (?:confirm|verifi|ingres|introdu|inform|digit|envi|actuali|atuali)\w*[ae] (?:\w+ )?(?:tus?|sus?|suas?\
        |seus?) (?:contrasena|senha|clave|pin|(?:datos|dados) bancarios)
    (?:has?|usted ha) (?:ganado|sido (?:seleccionad|elegid)[oa])\b[^.!?\n]{{0,40}}(?:premio|sorteo|iphone\
        |regalo|{_SUM})(?=.*(?:reclam|clic|llam|envi|entra|ingres))
    (?:voce (?:ganhou|foi (?:sortead|selecionad|contemplad)[oa])|ganaste)\b[^.!?\n]{{0,40}}(?:premio|iphone|pix\
        |vale|{_SUM})
    (?:reclam[ae]|resgate) (?:\w+ )?(?:tu|su|seu) (?:premio|regalo|brinde|bono)""",
    r"""验证码.{0,12}(?:发给|告诉|转发给|给)我|(?:提供|告知|回复|请输入|发送).{0,8}(?:验证码|银行卡号|密码)
    恭喜[您你]?.{0,15}(?:中奖|获得.{0,10}(?:奖|元|红包)|抽中)|[您你]已?(?:中奖|被抽中)|安全账户|稳赚不赔\
        |刷单.{0,12}(?:佣金|返|日)""",
)
_BAIT = cue(
    rf"""giving away (?:\S+ ){{0,3}}(?:{_GOODS}|{_SUM}|free|\d+)|giveaway(?! to )|you(?:ve| have)? won|lucky winners?
    (?:chance to |{_TO_READER})win (?:an? |{_SUM})|chance to (?:get|receive)|{_GOODS} (?:of |worth |for )?{_SUM}
    \d+ ?gb (?:of )?free|compensation of {_SUM}|(?:apply|register) for (?:\S+ ){{0,5}}(?:grant|relief fund|subsidy)
    {_SUM} (?:daily|(?:a|per) day)|vote for my|is (?:this|that) you in th\w+ (?:video|photo|picture)
    free (?:\S+ ){{0,2}}(?:{_GOODS}|money|laptops?|phones?|data|\d+ ?gb|recharge|airtime|nitro|robux|crypto\
        |bitcoin|tokens|flights|tickets)
    you(?:ve| have) been (?:selected|chosen)|you(?:re| are) (?:eligible|entitled|owed|due)|(?:tax|your) refund
    (?:token|crypto|nft|coin|official|exclusive) airdrop|airdrop is (?:live|open)
    {_TO_READER}(?:get|receive|claim|earn|make) (?:\w+ ){{0,3}}{_SUM}
    guaranteed (?:\S+ ){{0,2}}(?:returns?|profits?|income)
    (?:government|govt) is (?:giving|offering|paying)|pre.?approved|unclaimed (?:money|funds|{_GOODS})
    (?:bono|subsidio|tarjetas?|auxilio|beneficio|saque) de (?:{_SUM}|\d+ mil)|consulte (?:o )?seu cpf|saque agora
    regalando|sorteando|(?:solicit|cobr|recib|obten)[ae] (?:\w+ )?(?:tu|su) (?:bono|subsidio)
    (?:cupon|cupom|tarjeta de regalo|vale.(?:compra|presente)|brinde)(?:es|s)?
    (?:internet|datos|gb|laptops?|celular(?:es)?|dinero|dinheiro|boletos|passagens) (?:gratis|de graca)|has ganado
    (?:gan[ae]|ganhe|receba|recib[ae]) (?:\w+ ){{0,3}}{_SUM}|(?:valores|dinheiro) (?:a receber|esquecidos?)|voce ganhou
    (?:ganancias?|lucros?|retorno) garanti\w+
    (?:regala|(?:estan?|estao) (?:dando|distribuindo)) (?:\w+ ){{0,2}}(?:{_SUM}|\d+|bonos?|premios?|regalos?\
        |presentes?)""",
    r"免费(?:领|送|获)|[领抢].{0,6}红包|领取.{0,8}(?:补贴|奖|礼|元)|补贴.{0,12}(?:[申认]领|领取)|日[赚入结]|高额回报|(?:办理|申请)退[款税]",
)
_THREAT = cue(
    r"""your (?:\S+ ){0,2}(?:account|card|sim|wallet|subscription|payment|kyc|id|password|mailbox|electricity\
        |power|service|points)\b[^.!?\n]{0,40}(?:failed|disconnected|was used|suspended|blocked|locked|closed\
        |deactivated|disabled|expire[ds]?|restricted|compromised|declined|on hold|deleted)
    (?:update|confirm|verify|validate) your (?:details|address|information|account|identity|wallet)
    (?:parcel|package|your (?:\w+ )?(?:delivery|shipment))\b[^.!?\n]{0,50}(?:held|on hold|not be delivered|failed|fee\
        |unpaid|incomplete|suspended)
    (?:unable|tried|failed) to deliver|(?:unpaid|outstanding|overdue) (?:toll|fine|tax|customs|shipping)
    (?:unusual|suspicious) (?:activity|login|sign.in)|connect your wallet
    (?:tu|su|sua|seu) (?:cuenta|tarjeta|conta|cartao|cpf|cnh)\b[^.!?\n]{0,40}(?:suspen|bloque|cancela|desactiva\
        |desativa|irregular)\w*
    (?:paquete|envio|encomenda|pacote)\b[^.!?\n]{0,50}(?:retenid|retid|taxad|no (?:se )?pudo|aduan|alfandeg\
        |pendiente|pague)\w*
    (?:tus|sus|seus) (?:puntos|pontos)\b[^.!?\n]{0,30}(?:expir|caduc|venc)\w+""",
    r"""[您你]的.{0,10}(?:账户|帐户|账号|银行卡|医保|社保|etc|积分).{0,12}(?:冻结|异常|停用|过期|失效|注销|清零)
    (?:快递|包裹).{0,12}(?:丢失|理赔|无法|滞留)""",
)
_CALL_TO_ACT = cue(
    r"""(?:click|tap) (?:here|below|(?:on )?(?:the|this) link)|(?:register|sign up|apply|claim|join\
        |verify) (?:now|here|today|below|at)
    (?:sign up|register|call \S+|text \S+ to \d+|reply \w+) to (?:claim|get|receive|win)|fill (?:in|out) (?:the\
        |this) form
    (?:dm|whatsapp|inbox) me|call our \w+|press \d
    (?:share|forward|send) (?:\w+ ){0,2}(?:to|with) \d+ (?:friends|groups\
        |people|contacts)
    ha(?:z|ga) clic|registrate|registrese|inscribete|(?:ingres|entr)[ae] (?:aqui|al enlace)|clique|cadastre.se\
        |acesse""",
    r"点击|扫码|扫描二维码|加(?:我)?微信|立即(?:注册|领取|登录|验证)",
)
_PRETEXT = cue(
    r"""(?:my|a) (?:new|temporary|other) (?:phone )?number|changed (?:my )?numbers?|(?:lost|broke|dropped) my phone
    phone (?:is |was )?(?:broke|broken|stolen|fell|damaged)|stuck (?:at the airport|abroad|overseas|in customs)
    to (?:this|the following) (?:bank )?account|stranded|western union|moneygram|dont tell any\w+
    (?:btc|bitcoin|usdt|crypto) (?:wallet|address)|this wallet
    (?:nuevo|novo) numero|numero (?:nuevo|novo)|(?:cambie|troquei|mudei) (?:de|o|meu|mi) (?:numero|celular)
    se me (?:rompio|perdio|ha roto) el|celular (?:quebrou|estragou)""",
    r"新号码?|换号|手机(?:坏|丢|掉)|别告诉",
)
_ASKS_FOR_MONEY = cue(
    rf"""(?:send|transfer|wire|lend|pay|need) (?:\w+ ){{0,3}}(?:money|cash|bill|rent|bitcoin|btc|{_SUM})\
        |transfer \d{{3,}}
    (?:envi|mand|transf|deposit|prest|emprest|necesit|precis|pag|fa[zc]|ha[cz])\w* (?:\w+ ){{0,3}}(?:dinero\
        |plata|dinheiro|pix|bizum|transferencia|boleto|conta|factura|{_SUM})""",
    r"转账|转.{0,6}[元块万]|汇款|打钱|借.{0,6}[钱元块万]",
)
# A sentence that warns of a scam, or reports one.
_REPORT = cue(
    r"""scammers?|fraudsters?|criminals|con artists|crooks|victims?|phishing|(?:police|officials\
        |banks?) (?:\w+ )?warn\w*
    (?:new|of an?|about an?|latest|the) (?:\w+ ){0,2}scam|scams|(?:fake|scam|fraudulent|bogus) (?:texts?\
        |messages?|e?mails?|calls?)
    estafadores|delincuentes|golpistas|criminosos|v[ií]c?timas?|(?:nueva|de una) estafa|novo golpe\
        |policia (?:alerta|advierte)""",
    r"骗子|诈骗|骗局|警方|受害",
)
# Scams give such advice too, so it takes only its own clause with it, and what that quotes.
_CLAUSE = r"(?:[^,;]|, ?[\"“][^\"”]*|, (?=\w+,? n?or ))*"
_ADVICE = cue(
    rf"""(?:never|not|dont) (?:ever )?(?:ask|share|give|send|tell(?! any)|enter|provide|click|disclose){_CLAUSE}
    (?:nunca|no|nao|jamas|jamais) (?:te |le )?(?:compart|envi|inform|pid|ped|pass|cliq|des){_CLAUSE}
    protect \w+ (?:\w+ )?(?:from|against) \w+|victims(?= (?:are|may be) (?:eligible|entitled|owed))""",
    rf"(?:切勿|请勿|不要(?:把|向|将|告诉|点击|提供|透露)){_CLAUSE}",
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?![^\"“”]{0,200}”)|(?<=。)|\n")
_DECOY_BEFORE_HOST = re.compile(r"https?://[^/?#\\]*\.[^/?#\\:]*(?::[^/?#\\]*)?@", re.I)


def reads_like_a_scam(text: str, *, has_unknown_link: bool) -> bool:
    """Takes cleaned text. A lure or a threat counts only with something to click or to do."""
    sentences = (_ADVICE.sub("", sentence) for sentence in _SENTENCE_END.split(folded(text[:MAX_CHARS])))
    said = ". ".join(sentence.rstrip(".") for sentence in sentences if sentence and not _REPORT.search(sentence))
    if _ENOUGH_ALONE.search(said) or (_PRETEXT.search(said) and _ASKS_FOR_MONEY.search(said)):
        return True
    return bool((has_unknown_link or _CALL_TO_ACT.search(said)) and (_BAIT.search(said) or _THREAT.search(said)))


def is_disguised(link: str) -> bool:
    """As in https://bank.example@evil.example, or a name with Cyrillic doubles for Latin letters."""
    host = address_of(link).host
    shown = " ".join(_unicode(label) for label in host.split("."))
    return bool(_DECOY_BEFORE_HOST.match(link)) or (not shown.isascii() and in_one_alphabet(shown).isascii())


def real_sites(links: Sequence[str]) -> list[str]:
    """The names that somebody registered, in punycode, whatever stands before them."""
    return list(dict.fromkeys(filter(None, (address_of(link).site for link in links))))


def _unicode(label: str) -> str:
    return label[4:].encode().decode("punycode", "ignore") if label.startswith("xn--") else label
