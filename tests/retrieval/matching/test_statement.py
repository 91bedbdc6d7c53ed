import pytest

from retrieval.matching.statement import as_statement


@pytest.mark.parametrize(
    ("question", "statement"),
    [
        ("is it true that bats are blind??", "bats are blind"),
        ("Hey, is it really true bats are blind", "bats are blind"),
        ("Isn’t it true that bats are blind?", "bats are blind"),
        ("Can someone check if bats are blind?", "bats are blind"),
        ("True or false: bats are blind", "bats are blind"),
        ("Bats are blind. Is this true?", "Bats are blind"),
        ("Bats are blind, right?", "Bats are blind"),
        ("Bats are blind?", "Bats are blind"),
        ("Are bats blind?", "bats are blind"),
        ("Does hot water cure colds?", "hot water cures colds"),
        ("Do vaccines cause harm?", "vaccines cause harm"),
        ("Did Petra Lind really sign the order?", "Petra Lind signed the order"),
        ("did lind close 60 schools", "lind closed 60 schools"),
        ("Did the mayor not resign?", "the mayor did not resign"),
        ("Will bus fares in Northgate fall in May?", "bus fares in Northgate will fall in May"),
        ("Has the tunnel been repaired?", "the tunnel has been repaired"),
        ("Is garlic a cure for flu?", "garlic is a cure for flu"),
    ],
)
def test_a_question_becomes_what_it_asks_about(question, statement):
    assert as_statement(question) == statement


@pytest.mark.parametrize(
    "text",
    ["Will Marsh resigned.", "Do not drink the water", "It is not true that bats are blind", "Why did he go?", "", "?"],
)
def test_other_text_is_unchanged(text):
    assert as_statement(text) == text
