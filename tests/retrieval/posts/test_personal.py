import pytest

from retrieval.posts.personal import is_personal


@pytest.mark.parametrize(
    "text",
    [
        "My 6-year-old daughter has a rash, and garlic is said to cure it",
        "My doctor says the lump is harmless",
        "I was diagnosed with diabetes last week",
        "I'm pregnant, is tuna dangerous?",
        "Grandma has dementia and takes ginkgo",
        "Mum's biopsy came back",
        "I heard Sarah is having an affair",
        "Mrs Tan was arrested yesterday",
        "The man next door sells drugs",
        "She tested positive on Monday",
        "Mi hermana tiene cáncer y toma bicarbonato",
        "Tengo diabetes, ¿la canela la cura?",
        "Minha mãe está internada",
        "Estou grávida e tomei a vacina",
        "我妈妈得了糖尿病，吃苦瓜能好吗",
        "我上周查出高血压",
        "I take metformin, does it damage the kidneys?",
        "Been diagnosed with MS, does bee venom help",
        "The doctor told me I need a hysterectomy",
        "I'm undocumented and there is a raid on Friday",
        "John Smith of 14 Elm Road is a thief",
        "Mamá está en el hospital",
        "A vovó foi internada ontem",
        "孩子发烧39度，能用酒精擦身吗",
        "Ma mère a un cancer",
        "Meine Mutter hat Krebs",
        "У моей мамы рак",
        "أمي مصابة بالسرطان",
    ],
)
def test_family_health_and_private_people_are_personal(text):
    assert is_personal(text)


@pytest.mark.parametrize(
    "text",
    [
        "Vaccines cause autism in children",
        "I heard that garlic cures cancer",
        "They are poisoning our children",
        "My aunt sent me this: 5G spreads covid",
        "Joe Biden has dementia",
        "Metformin damages the kidneys",
        "El Papa fue internado en un hospital",
        "Prince Harry was arrested",
        "Trump's daughter is pregnant",
        "Nuestro país tiene la mayor deuda",
        "Meu país tem vacina contra o câncer",
        "我国癌症发病率全球第一",
    ],
)
def test_public_rumours_are_not(text):
    assert not is_personal(text)
