import pytest

from inference.labels import Stance, Verdict
from inference.training.examples import read_examples


def test_a_file_as_people_save_it(tmp_path):
    lines = [
        '{"text": "A", "label": " TRUE ", "evidence": [{"title": "T", "url": "a.example", "stance": "Supports"}]}',
        "",
        '{"text": "B", "label": false}',
        '{"text": "C", "label": "Not Enough Evidence"}',
    ]
    (path := tmp_path / "claims.jsonl").write_text("\r\n".join(lines), "utf-8-sig")
    examples = read_examples(path)
    assert [example.label for example in examples] == [Verdict.TRUE, Verdict.FALSE, Verdict.UNVERIFIED]
    assert examples[0].evidence[0].stance is Stance.SUPPORTS


@pytest.mark.parametrize(
    ("line", "cause"),
    [('{"text": "B", "label": "maybe"}', "label"), ('{"label": "true"}', "text"), ("{", "Invalid JSON")],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (path := tmp_path / "claims.jsonl").write_text('{"text": "A", "label": "true"}\n' + line)
    with pytest.raises(ValueError, match=f"line 2: +{cause}"):
        read_examples(path)
