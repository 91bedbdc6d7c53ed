"""Whether a claim is in the one language that the evidence model was measured on."""

from py3langid.langid import MODEL_FILE, LanguageIdentifier

# Short English claims full of names often rank another language first, but seldom fall below this.
LEAST_ENGLISH_PROBABILITY = 0.01


class LanguageGuard:
    def __init__(self) -> None:
        self._identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

    def is_english(self, text: str) -> bool:
        return bool(dict(self._identifier.rank(text.lower()))["en"] >= LEAST_ENGLISH_PROBABILITY)
