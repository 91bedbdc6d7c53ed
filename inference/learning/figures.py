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
    # Claims on which the two differ. A right verdict is better than none, and none better than a wrong one.
    mended: int = 0
    spoiled: int = 0
    newly_wrong: int = 0  # Among the spoiled.


class Figures(BaseModel):
    test: Comparison  # The fixed test set.
    held_out: Comparison  # Corrections that neither model was trained on.
    trained_on: int
    left_out: dict[str, int]  # Corrections that the model cannot learn from, by reason.

    def lines(self) -> list[str]:
        return [
            f"Trained on {self.trained_on:,} corrections.",
            *left_out_lines(self.left_out),
            f"Fixed test set, before:  {self.test.live}",
            f"Fixed test set, after:   {self.test.candidate}",
            f"Held out, before:        {self.held_out.live}",
            f"Held out, after:         {self.held_out.candidate}",
        ]


def left_out_lines(left_out: dict[str, int]) -> list[str]:
    return [f"Left out ({reason}): {count:,}" for reason, count in left_out.items()]
