import pytest

from ratings.formats.parsing.scores import read_score
from ratings.words import Refusal

SPELLINGS = {
    (2, 0, True): ["1-0", "1 – 0", "1:0", "'1-0", "1.0-0.0", "2-0", "1"],
    (0, 2, True): ["0-1", "0 - 1", "0-2", "0"],
    (1, 1, True): ["1/2-1/2", "½-½", "0.5-0.5", "0,5 : 0,5", ".5-.5", "1-1", "Remise", "1/2"],
    (2, 0, False): ["1-0F", "1-0 ff", "1F-0F", "+/-", "+:-", "+ -", "2-0F", "1-0 (forfait)"],
    (0, 2, False): ["0-1F", "0f-1f", "-/+", "-:+"],
    (0, 0, False): ["0-0", "0-0F", "-/-"],
    (1, 0, True): ["½-0", "1/2-0", "0.5-0"],
    (0, 1, True): ["0-½"],
    (1, 0, False): ["½-0F"],
    None: ["", "*", "-", "?"],
}


@pytest.mark.parametrize(
    ("text", "score"), [(text, score) for score, texts in SPELLINGS.items() for text in texts]
)
def test_spellings(text, score):
    assert read_score(text) == score


@pytest.mark.parametrize("text", ["3-0", "2", "1-2", "10-0", "1.5-0.5", "won", "F"])
def test_unknown_results_are_refused(text):
    with pytest.raises(Refusal, match="is not a result"):
        read_score(text)


@pytest.mark.parametrize("text", ["2025-01-01", "01-Jan", "Feb-00", "36526"])
def test_a_result_that_became_a_date_is_named(text):
    with pytest.raises(Refusal, match="looks like a date"):
        read_score(text)
