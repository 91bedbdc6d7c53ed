"""Whether a message is about its writer's family or health, or a private person. The word lists are model-made."""

import re

from retrieval.posts.cues import cue, folded

_PEOPLE = (
    r"(?:mum(?:my)?|mom(?:my)?|mother|dad(?:dy)?|father|parents?|sons?|daughters?|kids?|child(?:ren)?|baby|toddler|wife"
    r"|husband|hubby|partner|(?:boy|girl)friend|bf|gf|fiancee?|ex|brothers?|sisters?|sis|aunt(?:ie|y)?|uncle|cousin|niece"
    r"|nephew|gran(?:ny)?|nan|grand(?:ma|pa|d?ad|mother|father|son|daughter|parents)|in.laws?|step\w+|family|friend"
    r"|neighbou?rs?|boss|manager|colleague|co.?worker|landlord|landlady|tenant|(?:room|flat|class)mate|teacher|doctor|gp"
    r"|therapist|oncologist|dentist|lawyer|patient)s?"
)
_HEALTH = (
    r"(?:diagnos\w+|pregnan\w+|miscarr\w+|abortion|cancer|tumou?r|lump|biopsy|chemo\w*|hiv|std|herpes|diabet\w+|asthma"
    r"|depress(?:ed|ion)|anxiety|bipolar|dementia|epilepsy|suicid\w+|overdos\w+|rehab|surgery|symptoms?"
    r"|rash|fever|pain|infection|stroke|heart attack|cholesterol|ivf|\d+ ?mg"
    r"|bleeding|medications?|meds|pills|insulin|antidepressants|prescri\w+|blood (?:pressure|sugar|tests?)|covid"
    r"|measles|pneumonia|lupus|arthritis|\w+(?:ectomy|itis|emia|osis)|seizures?|scan|tested positive"
    r"|test results?|in (?:the )?hospital|allergic)"
)
_PRIVATE_LIFE = (
    rf"(?:{_HEALTH}|affair|cheat(?:ed|ing) on|divorc\w+|gay|fired|sacked|arrested|in debt|stole|drinks|died)"
)
_OURS = r"(?:kids|child|baby|family|parents|friend|doctor|teacher|neighbor|neighbour)s?"
_PARIENTES = (
    r"(?:mama|madre|papa|padres?|hij[oa]s?|espos[oa]|marido|mujer|novi[oa]|pareja|herman[oa]s?|abuel[oa]s?|ti[oa]s?"
    r"|prim[oa]s?|sobrin[oa]s?|niet[oa]s?|suegr[oa]|cunad[oa]|familia|amig[oa]|vecin[oa]s?|jef[ea]|medic[oa]|doctora?|bebe"
    r"|mae|pai|(?<=s )pais|filh[oa]s?|mulher|namorad[oa]|irmao?s?|avos?|sobrinh[oa]|net[oa]s?|sogr[oa]"
    r"|cunhad[oa]|vizinh[oa]s?|chefe|colega|ex)"
)
_SALUD = (
    r"(?:cancer|tumor|bulto|caroco|vih|hiv|diabet\w+|depres\w+|ansiedade?|embaraz\w+|gravid\w+|aborto"
    r"|fiebre|febre|dolor|dor"
    r"|sintomas?|biopsia|quimio\w*|diagnostic\w+|medica(?:cion|cao|mentos?)|remedios?|pastillas|insulina|presion|pressao"
    r"|covid|analisis|exames?|cirugia|cirurgia|alergic[oa]|positivo|internad[oa]"
    r"|lupus|dengue|asma|epilepsia|[pn]+eumonia|\w+(?:itis|emia|osis))"
)
# Medicines are too many to list, but their names end alike.
_DRUG = r"\w{3,}(?:ine?|ina|ol|pril|pam|[aeo]zole?|mab|one|pram|profen)"
# Where there is no word list, "my mother" and the like are the least that must stay.
_KIN_ELSEWHERE = r"""(?:ma|mon|mes) (?:mere|pere|fils|fille|femme|mari|soeur|sœur|frere|enfants?|grand.\w+|medecin)
    mein\w{0,2} (?:mutter|vater|sohn|tochter|frau|mann|schwester|bruder|kind(?:er)?|oma|opa|arzt)
    mi[ao] (?:madre|padre|figli[ao]|moglie|marito|sorella|fratello|nonn[ao]|medico)
    (?:ibu|ayah|anak|istri|suami|kakak|adik|nenek)(?: saya|ku)|annem\w*|babam\w*|oglum\w*
    \bмо[яиею]\w{0,2} (?:мам|мат|пап|от[ец]|сын|доч|жен|муж|сестр|брат|бабушк|дедушк|ребен)\w*|\bу меня
    मेर[ीेा] (?:माँ|मां|पिता|पापा|बेट[ाीे]|पत्नी|पति|बहन|भाई)|\bو?(?:ا\u0654?مي|والدت?ي|ابنت?ي|زوجت?ي)\b"""
_GIVEN_NAMES = """aisha alex alice amy ana andrew anna ben beth bob carlos carol chloe chris claire dan daniel dave
    david diego ed elena emily emma fatima fernanda frank george grace hannah harry helen jack james jane jason
    javier jen jennifer jenny jess jessica jim joao joe john jorge jose juan julia julie karen kate katie kevin
    laura linda lisa liz lucas lucia lucy luis maria mark marta mary matt megan mei michael miguel mike mohammed
    nick olivia pablo paul paula pedro pete peter priya rachel rahul raj rebecca rob rosa ryan sam sara sarah sofia
    sophie steve sue susan tim tom"""

_PERSONAL = cue(
    rf"""my (?:\S+ ){{0,2}}?{_PEOPLE}|(?:your|ur) (?!{_OURS}\b|children|babies){_PEOPLE}
    our (?:\w+ )?(?!{_OURS}\b|children|sons|daughters){_PEOPLE}
    our (?:baby|neighbou?r|friend|doctor)|my (?:\w+ ){{0,2}}(?:{_HEALTH}|period|scan|results|salary|address\
        |divorce|debts?)
    (?:i|im|ive)\b(?! (?:just )?(?:heard|read|saw|think|wonder|believe|will|would))(?: \w+){{0,5}} {_HEALTH}
    (?:i take|(?:im|i am|ive been|i have been) (?:taking|on)|tomo|(?:estoy|estou) tomando) {_DRUG}
    (?:im|i am|i was|i got) (?:gay|a lesbian|trans|undocumented|raped|abused|assaulted|arrested|fired|having twins)
    ^(?:just )?(?:been|got) diagnosed|(?:i|we) lost (?:the|our) baby|i owe the|(?:doctor|nurse|midwife) told me
    (?:his|her|their) (?:phone |mobile )?(?:number|address) is|(?:of|at) \d+ \w+ (?:road|street|avenue|lane|close|drive)
    (?:^|(?<=[.!?,] ))(?:a )?(?:la |el |o )?(?:mama|papa(?= esta| tiene)|mamae|papai|vovo|abuel[oa]) (?:\w+ ){{0,4}}\
        (?:{_SALUD}|hospital|infarto|derrame)
    {_KIN_ELSEWHERE}
    (?:^|(?<=[.!?,\n] )|(?<=\n))(?:mum|mom|dad|grandma|grandpa|grand?ad|granny|nan|auntie|aunt\
        |uncle(?! sam))s? (?:\w+ )?(?:is|was|has|had|got|needs|takes|fell|died|{_HEALTH})
    (?:^|(?<=[.!?] ))s?hes? (?:\w+ ){{0,3}}{_PRIVATE_LIFE}
    next door|(?:from|in|at) (?:flat|apartment|unit|number) \d+\w?|(?:in|from|on|at) (?:our|my) (?:building\
        |class|office|street|church)
    from (?:accounting|accounts|hr|work)|lives at \d+|(?:keep this|just) between us|dont tell any(?:one|body)
    (?:mis?|tus?|nuestr[oa]|meus?|minhas?|teu|tua|noss[oa]) (?:\w+ )?{_PARIENTES}
    (?:tengo|estoy|tomo|sufro|soy|tenho|estou|sofro|sou|tive|tuve|fui|mis?|meus?|minhas?) (?:\w+ ){{0,3}}{_SALUD}
    me (?:diagnostic|oper|recet|receit|detect)\w+|me duele|(?:la|el|a|o) (?:vecin|vizinh)[oa] d\w+""",
    r"""[我你俺咱](?:们?的|们?家的?)?(?:妈|爸|母亲|父|儿子|女儿|孩子|宝宝|老公|老婆|丈夫|妻子|太太|哥|姐|弟|妹\
        |爷|奶奶|外[婆公]|姥|婆婆|公公|叔|阿姨|舅|姑|表[哥姐弟妹]|[男女]?朋友|同事|同学|邻居|老板|室友|医生\
        |家人|媽|兒子|女兒)
    我(?![国们們市省校县])[^。,!?]{0,10}(?:确诊|確診|怀孕|懷孕|得了|患|查出|癌|抑郁|手术|血压|血糖|发烧\
        |吃.{0,5}药|体检|流产|离婚)
    隔壁|楼[上下]的|(?:老[王李张刘陈]|小[王李张刘陈]|妈妈|爸爸|奶奶|爷爷).{0,8}(?:确诊|怀孕|得了|查出|住院|离婚\
        |出轨)
    (?:^|[,。!?])(?:孩子|宝宝).{0,4}(?:发烧|确诊|查出|住院)""",
)
# Who passed a rumour on is not what it is about.
_MESSENGER = cue(
    rf"""my {_PEOPLE} (?:just )?(?:sent|forwarded|shared|posted)(?: me| us)? this|got this from my {_PEOPLE}
    my fellow \w+|(?:mi|meu|minha) {_PARIENTES} me (?:mando|envio|reenvio|mandou|enviou) (?:esto|isso|isto)""",
    r"我(?:妈妈?|爸爸?|朋友)(?:转?发给我|转发)的",
)
# A public person has a surname in the post, or goes by that alone.
_BY_GIVEN_NAME = re.compile(
    rf"(?<![^\W\d] )\b(?:(?i:{'|'.join(_GIVEN_NAMES.split())})"
    r"|(?:Our|Little|Mrs?|Ms|Miss|Doña|Don|Dona|Seu)\.? [A-Z]\w+)(?:['’]s)? (?=[a-zé])"
)
_PRIVATE_MATTER = cue(rf"{_PRIVATE_LIFE}|{_PEOPLE}|{_SALUD}|divorci\w+|amante|traiu|despedid[oa]")
_ASKING = re.compile(r"(?i)\b(?:that|heard|que|think|said|says|and|but) ")
MATTER_WITHIN_CHARS = 50


def is_personal(text: str) -> bool:
    """Takes cleaned text. Errs towards yes, which costs the member one press of a button."""
    if _PERSONAL.search(_MESSENGER.sub(" ", folded(text))):
        return True
    text = _ASKING.sub(", ", text)
    following = (text[name.end() : name.end() + MATTER_WITHIN_CHARS] for name in _BY_GIVEN_NAME.finditer(text))
    return any(_PRIVATE_MATTER.search(folded(words)) for words in following)
