"""Small talk in languages that the claim spotter cannot read."""

import unicodedata

import regex

# Model-made. A sentence of these words alone greets, thanks or arranges something, and claims nothing.
_SPACED = """
hola buenos buenas buen buena dia dias tardes noches gracias muchas mil todos todas amigo amiga amigos amigas familia
grupo como estas estan esta estoy estamos que tal bien muy nos vemos hasta luego manana pronto adios feliz cumpleanos
felicidades ano nuevo navidad te quiero amo mucho por favor de nada si no vale claro ya voy vamos llego llegando casa
cena comer hora donde cuando quien dios bendiga los las les la el a al en y con para un una abrazo besos saludos es yo
tu mi me lo siento perdon hoy ahora tarde compartan comparte reenvia esto verdad cierto tengan lindo semana fin
ola oi bom boa noite obrigado obrigada muito muita valeu gente pessoal galera tudo bem com voce voces vc vcs tchau ate
logo amanha parabens aniversario natal novo deus abencoe beijos abraco sim nao estou to chegando vou indo almocar
jantar juntos hoje agora onde quando quem e o os as em um uma pra eu meu minha desculpa compartilhe compartilhem isso
verdade saudade saudades vai otimo
bonjour bonsoir salut merci beaucoup tout le monde tous ca va comment allez vous demain bientot bonne nuit journee
joyeux anniversaire bisous je t aime j arrive suis oui non d accord s il plait et toi on se voit ce soir
hallo guten gute morgen tag abend nacht danke vielen dank schon zusammen alle alles wie geht dir euch ich komme bin
gleich spater bis bald bitte liebe dich zum geburtstag ja nein und
ciao buongiorno buonasera buonanotte grazie mille tutti come stai bene domani auguri ti prego arrivo
selamat pagi siang malam terima kasih semua apa kabar baik merhaba gunaydın tesekkurler nasılsın
привет всем спасибо большое доброе добрыи утро день вечер как дела пока пожалуиста хорошо спокоинои ночи
مرحبا شكرا جزيلا السلام عليكم وعليكم صباح مساء الخير كيف حالك नमस्ते धन्यवाद सुप्रभात 안녕하세요 감사합니다
"""
_UNSPACED = """
你好 您好 大家 各位 早上 早安 晚上 晚安 下午 中午 今天 明天 谢谢 謝謝 感谢 再见 再見 生日 新年 节日 周末 快乐
快樂 愉快 恭喜 祝 请 转发 分享 朋友 家人 辛苦 收到 知道 没事 没问题 对不起 不客气 吃饭 睡觉 回家 回来 下班 上班
马上 一起 什么 怎么样 哪里 几点 时候 老公 老婆 宝贝 亲爱 可以 现在 真的 我 你 您 们 好 的 了 吗
呢 吧 啊 呀 哦 嗯 哈 啦 到 在 去 来 想 爱 等 很 也 就 是 不 要 这
那
こんにちは こんばんは おはよう ありがとう ございます おやすみ なさい 皆さん
"""
_MARKS = regex.compile(r"\p{M}")
_LETTERS = regex.compile(r"\p{L}+")
_LAUGHTER = regex.compile(r"(?:[jh][aei]){2,}[jh]?|k{2,}|(?:rs)+")


def _plain(text: str) -> str:
    return _MARKS.sub("", unicodedata.normalize("NFD", text.casefold()))


_WORDS = frozenset(_plain(_SPACED).split())
_RUNS = regex.compile("|".join(sorted(_plain(_UNSPACED).split(), key=len, reverse=True)))


def is_foreign_small_talk(sentence: str) -> bool:
    words = _LETTERS.findall(_RUNS.sub(" ", _plain(sentence)))
    return all(word in _WORDS or _LAUGHTER.fullmatch(word) for word in words)
