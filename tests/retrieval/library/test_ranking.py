import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from retrieval.library.ranking import rank
from retrieval.library.segment import Segment, appended

WORDS = st.lists(st.sampled_from([0, 1, 2, 3, 2**32 - 1]), max_size=6).map(lambda terms: np.array(terms, "<u4"))
VECTORS = st.lists(st.integers(-127, 127), min_size=2, max_size=2).map(lambda row: np.array([*row, 1], np.int8))
DIRECTION = np.array([0.6, 0.8, 0], np.float32)


def segment_of(entries, first_id=0):
    ids = range(first_id, first_id + len(entries))
    return Segment.of(ids, [vector.tobytes() for vector, _ in entries], [words.tobytes() for _, words in entries])


@given(st.lists(st.lists(st.tuples(VECTORS, WORDS), min_size=1, max_size=8), min_size=1, max_size=8), WORDS)
def test_scores_do_not_depend_on_how_entries_arrived(batches, query):
    segments = ()
    for batch in batches:
        segments = appended(segments, segment_of(batch, sum(map(len, segments))))
    piecemeal = rank(segments, query, DIRECTION)
    at_once = rank([segment_of([entry for batch in batches for entry in batch])], query, DIRECTION)
    assert np.isfinite(piecemeal.scores).all()
    assert piecemeal.ids.tolist() == at_once.ids.tolist()
    np.testing.assert_allclose(piecemeal.scores, at_once.scores, atol=1e-4)


def test_a_rare_word_counts_for_more_than_a_common_one():
    vector = np.ones(3, np.int8)
    segment = segment_of([(vector, np.array([term], "<u4")) for term in (1, 1, 1, 2, 3)])
    scores = rank([segment], np.array([1, 2], "<u4"), DIRECTION).scores
    assert scores[3] > scores[0] > scores[4]


def test_single_additions_leave_few_segments():
    segments = ()
    for entry_id in range(200):
        segments = appended(segments, segment_of([(np.ones(3, np.int8), np.ones(1, "<u4"))], entry_id))
    assert len(segments) <= 8
