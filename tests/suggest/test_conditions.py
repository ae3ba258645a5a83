import pytest

from playwright_ai import Condition, Decoding, PlaywrightError


@pytest.mark.parametrize(
    ("make", "arguments"),
    [
        (Condition, {"actions": 3}),
        (Condition, {"name": None}),
        (Decoding, {"top_k": 2.5}),
        (Decoding, {"temperature": "warm"}),
        (Decoding, {"beams": None}),
    ],
)
def test_a_value_of_the_wrong_type_is_refused_before_it_reaches_the_worker(make, arguments):
    with pytest.raises(PlaywrightError):
        make(**arguments)
