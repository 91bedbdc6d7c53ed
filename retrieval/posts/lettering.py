"""Letters that are dressed up, to catch the eye or to pass a filter, made plain."""

import re
import unicodedata

import regex

# Unicode's compatibility folding leaves these alone.
_DRESSED_NAME = re.compile(
    r"(?:NEGATIVE )?(?:CIRCLED|SQUARED) LATIN CAPITAL LETTER (\w)|LATIN LETTER SMALL CAPITAL (\w)"
)
_DRESSED = {
    code: name[1] or name[2].lower()
    for start, end in ((0x250, 0x2B0), (0x1D00, 0x1D2C), (0x24B6, 0x24D0), (0xA730, 0xA7B0), (0x1F130, 0x1F18A))
    for code in range(start, end)
    if (name := _DRESSED_NAME.fullmatch(unicodedata.name(chr(code), "")))
} | str.maketrans({"🔟": "10", "💲": "$", "\u2800": " ", "\u3164": " "})
_FLAG_LETTER = regex.compile(r"(?<!\p{Regional_Indicator})\p{Regional_Indicator}(?!\p{Regional_Indicator})")
# Lines through or under letters, and heaps of marks that no language has.
_OVERLAYS = re.compile("[\u0305\u0332-\u0338\u033f\u035f\u0489\u20d0-\u20f0]+|(?<=[A-Za-z])[\u0300-\u036f]{3,}")

_LOOK_ALIKES = str.maketrans(
    "аеорсухіјѕԁһԛԝАВЕКМНОРСТХУІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧɡ", "aeopcyxijsdhqwABEKMHOPCTXYIJSoABEZHIKMNOPTYXg"
)
_WORD_WITH_OTHER_LETTERS = regex.compile(r"\b(?=\p{L}*?[\p{Cyrillic}\p{Greek}ɡ])\p{L}++")
_OTHER_LETTER = regex.compile(r"\p{Cyrillic}")
_DIGIT_FOR_LETTER = re.compile(r"\b(?:[A-Za-z][a-z]*0[a-z]+|(?=\w{5})[A-Za-z][a-z]+1[a-z]+)\b")

_SPACED = re.compile(r"(?<![^\s\"“(])[^\W_](?: [^\W_])+(?![\w'’-])")
_DOTTED = re.compile(r"(?<![\w.@#-])[A-Za-z]([.·•*_-])[A-Za-z](?:\1[A-Za-z]){3,}(?!\w)")
_NAMES_LETTERS = re.compile(r"(?i:vitamin|hepatit|type|tipo|grade|group|grupo|letter|letra|size|line|plan)\w{0,2} $")
_ALPHABETIC = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Han}\d ]+")


def undressed(text: str) -> str:
    """Comes before emoji are dropped, as some of these letters count as emoji."""
    text = _FLAG_LETTER.sub(lambda letter: unicodedata.name(letter[0])[-1], text)
    return _OVERLAYS.sub("", text.translate(_DRESSED))


def in_one_alphabet(text: str) -> str:
    """Latin letters for their doubles. A word that is really Russian or Greek stays."""
    text = _DIGIT_FOR_LETTER.sub(lambda word: word[0].replace("0", "o").replace("1", "i"), text)
    words = _WORD_WITH_OTHER_LETTERS.findall(text)
    if not any(map(_is_disguised, words)):
        return text
    has_no_true_cyrillic = not _OTHER_LETTER.search(text.translate(_LOOK_ALIKES))
    return _WORD_WITH_OTHER_LETTERS.sub(
        lambda word: word[0].translate(_LOOK_ALIKES) if has_no_true_cyrillic or _is_disguised(word[0]) else word[0],
        text,
    )


def closed_up(line: str) -> str:
    """Joins s p a c e d letters, where wider gaps part the words. Initials, scores and "u r a" stay apart."""
    line = _DOTTED.sub(lambda word: word[0].replace(word[1], ""), line)
    runs = [run for run in _SPACED.finditer(line) if _is_a_word(run)]
    if not runs:
        return line
    is_all_spaced = 2 * sum(len(run[0]) for run in runs) > len(line)
    starts = {run.start() for run in runs}
    return _SPACED.sub(lambda run: run[0].replace(" ", "") if is_all_spaced or run.start() in starts else run[0], line)


def _is_disguised(word: str) -> bool:
    return any(map(str.isascii, word)) and word.translate(_LOOK_ALIKES).isascii()


def _is_a_word(run: re.Match[str]) -> bool:
    letters = [letter for letter in run[0] if letter.isalpha()]
    before = run.string[max(0, run.start() - 12) : run.start()]
    if _NAMES_LETTERS.search(before) or run[0].upper().startswith("A B C") or not _ALPHABETIC.fullmatch(run[0]):
        return False
    return len(letters) >= 5 or (len(letters) == 4 and run[0].isupper()) or run[0].lower() in ("n o t", "n ã o")
