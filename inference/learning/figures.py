"""What a candidate and the live model did on the same claims. Free of torch, so that any process can show it."""

from pydantic import BaseModel


class Tally(BaseModel):
    claims: int
    right: int  # Verdicts. The other claims were left unverified.
    wrong: int
    true_called_false: int

    def __str__(self) -> str:
        return f"{self.right} right, {self.wrong} wrong, {self.true_called_false} true called false, of {self.claims}"


class Comparison(BaseModel):
    live: Tally  # Whichever model was live when the candidate was trained.
    candidate: Tally


class Figures(BaseModel):
    test: Comparison  # The fixed test set.
    held_out: Comparison  # Corrections that neither model was trained on.
    trained_on: int
    left_out: dict[str, int]  # Corrections that the model cannot learn from, by reason.
