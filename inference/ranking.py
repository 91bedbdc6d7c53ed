"""Sentences in order of their likeness to a signal, such as a headline or a claim (FACSYS's equation 1)."""

import numpy as np
from numpy.typing import NDArray


def closest(signal: NDArray[np.float32], sentences: NDArray[np.float32], count: int) -> list[int]:
    """The places of the `count` unit vectors nearest to the signal's, best first."""
    return [int(place) for place in np.argsort(-(sentences @ signal), kind="stable")[:count]]
