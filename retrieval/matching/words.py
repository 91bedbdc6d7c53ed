"""Words, stems and names, for comparing two wordings."""

import re
from functools import lru_cache

import lemminflect
import py3langid


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


DETERMINERS = word_set("a an the this that these those my your his her its our their any every some all each no")
PREPOSITIONS = word_set(
    "of in on at to for from by with about as into onto over under after before during between through against "
    "near per via without within across up down out off since until than"
)
PRONOUNS = word_set("i me you he him she it we us they them there who whom whose which what")
AUXILIARIES = word_set("am is are was were do does did has have had will would can could should shall may might must")
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | PRONOUNS
    | AUXILIARIES
    | word_set(
        "and or but so if then when while where how why because be been being not nor just also really actually very "
        "too here now get gets got going s t re ve ll d m don doesn didn isn aren wasn weren hasn haven hadn won "
        "cannot couldn wouldn shouldn dont doesnt didnt isnt wont cant im u ur"
    )
)
# These are nouns too, but in a rumour they are nearly always its verb.
USUAL_VERBS = word_set("cause cure kill give make say ban have help get sign close cut raise pay take show turn call")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
TITLES = word_set(
    "mr mrs ms dr sir sen senator rep representative gov governor president vice former prime minister mayor "
    "congressman congresswoman secretary judge justice democratic republican actor actress singer professor"
)
NUMBER_WORDS = word_set(
    "percent cent dollar pound euro one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred "
    "thousand million billion trillion"
)
# The dictionary holds only nouns, verbs, adjectives and adverbs, and no chat.
_NOT_IN_DICTIONARY = NUMBER_WORDS | word_set(
    "everyone everybody everything someone somebody something anyone anybody anything nobody nothing none zero "
    "himself herself itself myself yourself themselves ourselves another other such both either neither although "
    "though unless whether despite among amid upon toward towards versus whoever whatever yes yeah hey hi oh ok okay "
    "lol lmao omg wtf smh btw fyi pls plz ppl govt gonna wanna kinda hasnt havent wasnt arent werent theyre thats"
)
_WORD = re.compile(r"[^\W_]+")
_NEGATION = re.compile(
    r"\b(?:not|no|never|nobody|none|nothing|neither|nor|cannot|zero|without"
    r"|(?:do|does|did|is|are|was|were|has|have|had|wo|ca|could|would|should|ai)n'?t)\b",
    re.IGNORECASE,
)
SHOUTED_SHARE = 0.7
PROSE_SHARE = 0.3  # Of dictionary words in lower case.


def load_dictionaries() -> None:
    """They load on first use otherwise, which is slow and which threads would race for."""
    lemminflect.getAllLemmas("load")
    lemminflect.getInflection("load", "VBD")
    py3langid.classify("load")


def words(text: str) -> list[str]:
    return _WORD.findall(text)


@lru_cache(maxsize=50_000)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """Dictionary forms by part of speech; empty for most names and for foreign words."""
    return dict(lemminflect.getAllLemmas(word.lower()))


def is_english_word(word: str) -> bool:
    return word.lower() in FUNCTION_WORDS or word.lower() in _NOT_IN_DICTIONARY or bool(lemmas(word))


def stem(word: str) -> str:
    forms = lemmas(word)
    lemma = (forms.get("VERB") or forms.get("NOUN") or (word.lower().removesuffix("s"),))[0]
    return lemma.replace("our", "or") if len(lemma) > 5 else lemma


def content_stems(text: str) -> list[str]:
    return [stem(word) for word in words(text) if word.lower() not in FUNCTION_WORDS]


def coverage(part: str, whole: str) -> float:
    """The share of the content words of `part` that `whole` has too."""
    wanted = set(content_stems(part))
    return len(wanted & set(content_stems(whole))) / len(wanted) if wanted else 0.0


def count_negations(text: str) -> int:
    return len(_NEGATION.findall(text))


def is_shouted(text: str) -> bool:
    letters = [letter for letter in text if letter.isalpha()]
    return sum(letter.isupper() for letter in letters) > SHOUTED_SHARE * len(letters)


def capitals_mark_names(text: str) -> bool:
    """False for lower case, shouting and headlines."""
    plain = [word for word in words(text) if word.lower() not in FUNCTION_WORDS and lemmas(word)]
    return not text.islower() and (len(plain) < 2 or sum(word.islower() for word in plain) >= PROSE_SHARE * len(plain))


def names(text: str) -> list[tuple[str, ...]]:
    """Runs of words that name someone or somewhere, as stems."""
    trust_capitals = capitals_mark_names(text)
    runs: list[list[str]] = []
    previous_end = -2
    for found in _WORD.finditer(text):
        word, lower = found[0], found[0].lower()
        if len(word) < 2 or not word.isalpha() or lower in FUNCTION_WORDS | TITLES | WEEKDAYS or lower in MONTHS:
            continue
        opens_sentence = text[: found.start()].rstrip(" \"'(")[-1:] in ("", ".", "!", "?", ":", "\n")
        if trust_capitals:
            is_name = word[0].isupper() and not (is_english_word(word) and (opens_sentence or word.isupper()))
        else:
            is_name = not is_english_word(word)
        if is_name:
            if text[previous_end : found.start()] not in (" ", "-") or not runs:
                runs.append([])
            runs[-1].append(stem(word))
            previous_end = found.end()
    return [tuple(run) for run in runs]
