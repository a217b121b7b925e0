import math

import pytest

from engine.wording import DASH, decimals, duration, exact_percent, listed, p_value, percent, significant


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (decimals(-0.0001), "0.000"),
        (decimals(-1234.5, 1), "−1,234.5"),
        (decimals(math.nan), DASH),
        (significant(0.00123456), "0.00123"),
        (significant(123456.7), "123,457"),
        (significant(1.5e-9), "1.50e−09"),
        (percent(0.999), ">99%"),
        (percent(0.0001, 1), "<0.1%"),
        (percent(1.0), "100%"),
        (exact_percent(0.0005), "0.05%"),
        (exact_percent(0.9999), "99.99%"),
        (p_value(0.00009), "<0.0001"),
        (duration(22), "20 seconds"),
        (duration(60), "1 minute"),
        (listed(["a", "b", "c", "d"], most=3), "a, b and 2 more"),
    ],
)
def test_numbers_and_lists_are_written_as_a_reader_expects(text, expected):
    assert text == expected
