from retrieval.search.rest import LONGEST_RETRY_AFTER_S, Rest


def test_rests_double_up_to_a_limit_and_start_over_after_a_success():
    lengths = []
    rest = Rest(lambda: sum(lengths))
    for _ in range(7):
        rest.after_failure(None)
        rest.after_failure(None)  # A second search that was in flight.
        lengths.append(rest.seconds_left)
    assert lengths == [30, 60, 120, 240, 480, 900, 900]
    rest.after_success()
    rest.after_failure(None)
    assert rest.seconds_left == 30


def test_the_longest_retry_after_holds_within_reason():
    rest = Rest(lambda: 0)
    rest.after_failure(float("inf"))
    rest.after_failure(5)
    rest.after_success()
    assert rest.seconds_left == LONGEST_RETRY_AFTER_S
