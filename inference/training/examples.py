"""Labelled claims, and the JSON Lines file that holds them."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from inference.labels import Stance, Verdict
from inference.see.encoder import item_text

_LABEL_SPELLINGS = {
    "supported": "true",
    "refuted": "false",
    "partly true": "mixed",
    "not enough evidence": "unverified",
}


def _plain(word: object) -> object:
    return str(word).strip().lower() if isinstance(word, str | bool) else word


def _label(word: object) -> object:
    return _LABEL_SPELLINGS.get(str(_plain(word)), _plain(word))


class Item(BaseModel):
    model_config = ConfigDict(frozen=True)

    title: str
    snippet: str | None = None
    stance: Annotated[Stance | None, BeforeValidator(_plain)] = None

    @property
    def text(self) -> str:
        return item_text(self.title, self.snippet)


class Example(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    text: str = Field(min_length=1)
    label: Annotated[Verdict, BeforeValidator(_label)]
    evidence: tuple[Item, ...] = ()
    source: str = ""


def read_examples(path: Path) -> list[Example]:
    examples = []
    for number, line in enumerate(path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        try:
            if line.strip():
                examples.append(Example.model_validate_json(line))
        except ValidationError as error:
            problem = error.errors()[0]
            field = ".".join(map(str, problem["loc"]))
            raise ValueError(f"{path}, line {number}: {field} {problem['msg']}") from error
    if not examples:
        raise ValueError(f"{path} holds no labelled claims")
    return examples
