import pytest

from inference.labels import Stance, Verdict
from inference.see.config import DEFAULT
from inference.see.stopping import Step
from inference.training.examples import Example
from inference.training.scores import Scores, Share, replay
from inference.training.stage_two import choose_threshold

TRUE, FALSE, MIXED = Verdict.TRUE, Verdict.FALSE, Verdict.MIXED


def says_false(confidence):
    return [Step(Stance.DISPUTES, FALSE, confidence, 1 - confidence)]


def claims(labels, source=""):
    return [Example(text="A claim", label=label, source=source) for label in labels]


def test_a_verdict_on_a_mixed_claim_is_wrong_and_silence_is_not():
    queues = [says_false(0.95), says_false(0.95), says_false(0.85), says_false(0.5), []]
    scores = Scores([FALSE, MIXED, TRUE, TRUE, FALSE], replay(DEFAULT, queues, 0.8))
    assert (scores.precision(), scores.coverage) == (Share(1, 3), Share(3, 5))
    assert scores.called(TRUE, FALSE) == Share(1, 2)
    assert scores.calibration_error == pytest.approx((2 * 0.45 + 0.85) / 3)


def test_the_threshold_is_the_lowest_that_spares_true_claims():
    queues = [says_false(0.9)] * 50 + [says_false(0.7), says_false(0.6)]
    assert choose_threshold(DEFAULT, queues, claims([FALSE] * 50 + [TRUE, FALSE])) == 0.705


def test_no_verdicts_when_no_threshold_is_precise_enough():
    assert choose_threshold(DEFAULT, [says_false(0.99)] * 2, claims([TRUE, FALSE])) == 1


def test_an_easy_source_does_not_carry_a_hard_one():
    queues = [says_false(0.9)] * 50 + [says_false(0.7)] * 2
    assert choose_threshold(DEFAULT, queues, claims([FALSE] * 51 + [MIXED])) == 0.5
    assert choose_threshold(DEFAULT, queues, claims([FALSE] * 50) + claims([FALSE, MIXED], "raw")) == 0.705


def test_a_handful_of_right_verdicts_sets_no_threshold():
    assert choose_threshold(DEFAULT, [says_false(0.99)] * 6, claims([FALSE] * 6)) == 1
