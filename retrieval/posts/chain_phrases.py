"""The greetings, alarms and pleas of chain messages in four languages, as verbose patterns. Model-made.

Each is made of closed lists of words, so that none can swallow a claim.
"""


def _any(phrases: str) -> str:
    """Phrases are parted by white space, and "_" stands for a space inside one."""
    return "(?:" + "|".join(phrases.split()).replace("_", r"\ ") + ")"


_POLITELY = _any("please pls plz kindly por_favor porfa favor")
_SHARE = _any(
    """forward fwd share send pass repost retweet rt spread tell warn circulate copy_(?:and|&)_paste
    comp[aá]rt(?:e|an?|ir|id)(?:l[oa])? reenv[ií](?:a|en?|ar)(?:l[oa])? dif[uú]nd(?:e|an?|ir|am)(?:l[oa])?
    p[aá]s(?:a|en)lo av[ií]s(?:a|en?|em)(?:les?)? compartilh(?:e|em|a|ar) partilh(?:e|em) repass(?:e|em|a|ar)
    divulgu(?:e|em) encaminh(?:e|em) espalh(?:e|em) envi(?:e|em)"""
)
_WITH_WHOM = _any(
    r"""this it on to with in all your you ur the word message msg info information post every everyone everybody
    friends family relatives and & groups? whatsapp contacts loved ones know love widely now today asap please before
    they delete it'?s is gets deleted removed taken down as many much people possible can at least care about far wide
    max maximum immediately urgently along around others
    \d{1,2}(?=_(?:people|friends|contacts|groups|others|pe|ami|con))
    ten five est[eoa] mensaje informaci[oó]n con a al en tod[oa]s? tus? sus? l[oa]s? el mundo contactos grupos amig[oa]s
    familia(?:res)? seres queridos y antes de que borren eliminen m[aá]ximo ya urgente por favor personas com para pra
    em ao o os as seus? suas? contatos família e isso ess[ae] mensagem apaguem pessoas agora possível sem dó"""
)
_BLESSING = _any(
    r"""stay_safe(?:_everyone|_all)? thanks thank_you sharing_is_caring god_bless(?:_you|_us)?(?:_all)? amen
    have_a_(?:blessed|wonderful|lovely)_day (?:it|this|you)_(?:could|may|might|can)_save_(?:a|someone's)_life
    (?:don'?t|do_not)_break_the_chain (?:make|let's_make)_(?:this|it)_(?:go_)?viral (?:copied|forwarded)_as_received
    (?:don'?t|do_not)_keep_this(?:_message|_information)?_to_yourself
    (?:muchas_)?gracias bendiciones (?:que_)?dios_(?:te|l[oe]s)_bendiga cu[ií]dense no_rompas_la_cadena
    obrigad[oa] (?:que_)?deus_(?:te_|vos_)?abençoe am[eé]m amén não_quebre_a_corrente"""
)
_IN_CHINESE = r"""(?:请|請|麻烦|大家|务必|一定要|赶紧|赶快|快|速|紧急|立即|马上|互相|相互|帮忙|看到的?|都){0,4}
    (?:转发|轉發|转告|分享|扩散|擴散|转|告诉)
    (?:转发|扩散|给|給|到|你|您|的|身边|身邊|所有|更多|每一?个|家人|亲人|朋友|亲朋好友|亲友|群里?|圈|人|和|一下|出去|起来|吧|大家|关心){0,12}
    |功德无量|谢谢(?:大家)?|感恩|不转不是中国人"""
PLEA = rf"(?:(?:{_POLITELY},?\ )?(?:{_SHARE}(?:\ {_WITH_WHOM})*|{_BLESSING})|{_IN_CHINESE})"

# After these the words are part of the claim: "WhatsApp will charge you unless you forward this to everyone".
_LEADS_ON = "not cannot dont never you they we to who and or must should will can if no não nunca que se si y e"
_NOT_LED_ON = "(?<!n['’]t)" + "".join(rf"(?<!\b{word})" for word in _LEADS_ON.split())
_ADDRESSED = r"(?:\ (?:this|it|esto|isso))?\ (?:to|with|con|com|a|para)\ (?:every|all|your|tod[oa]s|tus|seus)"
UNMARKED_BREAK = rf"""(?:(?=\s){_NOT_LED_ON}\s+(?={_POLITELY}\b|{_SHARE}{_ADDRESSED}|{_SHARE}\ before|[请請快转轉])
    |(?<![不勿别別莫邀申])(?=[请請](?:大家)?[转轉]))"""

_HELLO = _any(
    """hey hi hello dear good_(?:morning|afternoon|evening|night|day) hola buen[oa]s_(?:d[ií]as|tardes|noches)
    buen_d[ií]a querid[oa]s ol[aá] oi bom_dia boa_(?:tarde|noite)"""
)
_EVERYONE = _any(
    """all everyone everybody guys friends family folks a_tod[oa]s amig[oa]s fam[ií]lia grupo gente pessoal galera"""
)
_TO_EVERYONE = rf"(?:,?\ (?:to\ )?(?:my\ )?(?:dear\ |querid[oa]s?\ )?{_EVERYONE}(?:\ (?:and|&|y|e)\ {_EVERYONE})?)"
_ALARM = _any(
    """(?:very_|muy_|muito_)?(?:urgente?|importante?)(?:_(?:message|notice|information|warning|alert|update|news))?
    (?:health|red|news|public)_(?:alert|warning|flash) attention_(?:all|everyone|please) must_(?:watch|share|see)
    (?:please_)?read_(?:this|carefully|and_share|(?:to|till|until)_the_end) atenci[oó]n atenção alerta
    (?:aviso|mensaje|comunicado|noticia|notícia)_(?:importante|urgente) [uú]ltima_hora [uú]ltimo_momento confirmado"""
)
_ALARM_IN_CHINESE = _any(
    """紧急(?:通知|提醒|扩散)? 緊急(?:通知)? 重要(?:通知|提醒|消息) 最新消息 突发 注意 警惕 震惊 重磅 速看 好消息
    转发 扩散 大家好 (?:各位|亲爱的)?(?:家人|朋友|群友)们?(?:早上好|好|注意了?)
    (?:各位|亲爱的)(?:家人|朋友|群友)们? 早上好 晚上好 早安"""
)
GREETING = rf"(?:{_HELLO}{_TO_EVERYONE}?|{_ALARM}|{_ALARM_IN_CHINESE})"
OPENING = rf"""{GREETING}(?!-\w)(?:\s*[:!.,|–—。】\]-])+(?:\s+|(?<!-))
    | {_HELLO}{_TO_EVERYONE}\ (?-i:(?=[A-Z]))
    | (?:good\ (?:morning|evening)|buen[oa]s\ (?:d[ií]as|tardes|noches)|bom\ dia|boa\ (?:tarde|noite))
        \ (?-i:(?=[A-Z]))(?!america|britain|brasil|{_EVERYONE}\b)
    | (?-i:URGENTE|ATENCI[OÓ]N|ATENÇÃO|[UÚ]LTIMA\ HORA)\s+
    | {_ALARM_IN_CHINESE}\s+
    | (?:{_POLITELY}\ )?{_SHARE}(?:\ {_WITH_WHOM})+\s*[:!]+\s*"""
