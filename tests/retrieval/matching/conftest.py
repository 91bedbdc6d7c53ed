from datetime import date

import pytest
from sqlalchemy import create_engine
from sqlmodel import SQLModel

from inference.matching.reranker import Reranker
from retrieval.library.library import Library
from retrieval.matching.matcher import Matcher
from retrieval.records import FactCheck

# Invented, and unlike the training pairs: (name, claim, rating).
CLAIMS = [
    ("garlic", "Putting garlic in your ear cures ear infections.", "False"),
    ("headphones", "Wireless headphones cause memory loss.", "False"),
    ("schools", "Minister Petra Lind signed an order closing 60 village schools.", "Pants on Fire"),
    ("tunnel", "The Averne tunnel has not been repaired since 1998.", "False"),
    ("rent", "Council rents in Northgate will drop by 15 percent in October.", "True"),
    ("lilies", "Lilies are toxic to cats.", "True"),
    ("quote", "Senator Owen Tully said that the oceans are shrinking.", "True"),
    ("fake-quote", "Chancellor Ida Brenner said that farmers are lazy.", "False"),
    ("shark", "A video shows a shark swimming down a flooded street in Port Ellis.", "False"),
    ("whale", "A photograph shows a whale stranded in the harbour of Saltby.", "True"),
    ("speaker", '"I have never raised taxes on small businesses."', "False"),
    ("says", "Says the Brightwater reservoir is being sold to a foreign company.", "False"),
    ("viral", "Viral image-Toothpaste stripes reveal which chemicals are inside.", "pants-fire"),
    ("asked", "Does holding your breath for ten seconds test for lung disease?", "False"),
    ("tiny", "Picture of Corran Viaduct", "False"),
    ("topic", "On raising the retirement age", "Full Flop"),
    ("label", "Measles vaccine", "Misleading"),
    ("hedged", "Some painkillers can harm the liver in high doses.", "True"),
    ("frozen", "Inventor Carl Wexler was frozen after he died.", "False"),
    ("unrated", "Goldfish can recognise their owners.", ""),
    ("unknown", "Pineapple juice dissolves fingerprints.", "Three Wombats"),
    ("coffee", "Coffee stunts children's growth.", "False"),
    ("coffee-too", "Drinking coffee stunts the growth of children.", "True"),
    ("death", "Singer Lola Marsh has died.", "False"),
    ("gunman", "A gunman is on the loose in the town centre.", "False"),
    ("lighthouse", "The Harlow lighthouse is the only building visible from the mainland.", "False"),
    ("spanish", "El ajo cura la gripe en dos días.", "Falso"),
]


@pytest.fixture(scope="session")
def published():
    return date(2025, 3, 10)


@pytest.fixture(scope="session")
def matcher(embedder, backbone, published, tmp_path_factory):
    engine = create_engine(f"sqlite:///{tmp_path_factory.mktemp('matching') / 'library.db'}")
    SQLModel.metadata.create_all(engine)
    library = Library(engine, embedder)
    library.add(
        FactCheck(f"https://checks.example/{name}", claim, "Example Checks", rating, published=published)
        for name, claim, rating in CLAIMS
    )
    yield Matcher(library, backbone, Reranker(backbone.runtime))
    engine.dispose()
