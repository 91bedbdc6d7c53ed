"""What a candidate and the live model did on the same claims. Free of torch, so that any process can show it."""

from pydantic import BaseModel


class Tally(BaseModel):
    claims: int
    right: int  # Verdicts. The other claims were left unverified.
    wrong: int
    true_called_false: int

    def __str__(self) -> str:
        return f"{self.right} right, {self.wrong} wrong, {self.true_called_false} true called false, of {self.claims}"


class Sorting(BaseModel):
    """How a version's changes to the base model's confidence fall on right answers and on wrong ones."""

    share: float = 0.5  # Of pairs of a right and a wrong answer, those in which the right one fares better.
    deviations: float = 0  # How far that is above chance. It is 0 with no pairs.
    right_lose: float = 0  # Mean confidence.


class Comparison(BaseModel):
    live: Tally  # Whichever model was live when the candidate was trained.
    candidate: Tally
    # Claims on which the two differ. A right verdict is better than none, and none better than a wrong one.
    mended: int = 0
    spoiled: int = 0
    newly_wrong: int = 0  # Among the spoiled.
    live_sorting: Sorting = Sorting()
    sorting: Sorting = Sorting()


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
            f"Held-out pairs sorted:   {self.held_out.live_sorting.share:.0%} before, "
            f"{self.held_out.sorting.share:.0%} after",
        ]


def left_out_lines(left_out: dict[str, int]) -> list[str]:
    return [f"Left out ({reason}): {count:,}" for reason, count in left_out.items()]
