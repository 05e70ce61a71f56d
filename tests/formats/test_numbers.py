import math

import pytest

from ladders import GameError
from ladders.formats.numbers import one_number, readings

AS_PASTED = {
    **dict.fromkeys(["np.float64(36.19)", "[1] 36.19", "36.19 turns", " 36,19 ", "≈ 36.19"], 36.19),
    **dict.fromkeys(["array([36.19])", "Mean by a solve: 36.19", "36.19.", "3.619e+01"], 36.19),
    **dict.fromkeys(["±0.23", "+/- 0.23", ".23", "0,230", "23%", "23 %"], 0.23),
    **dict.fromkeys(["244/495", "244 / 495", "Fraction(244, 495)"], 244 / 495),
    **dict.fromkeys(["np.int64(7)", "h0 = 7", "pi_100=7", "P(T > 20) = 7", "E[T] = 7"], 7),
    "[1,] 7": 7,
    "−3": -3,
    "1,234.5": 1234.5,
    "1,000,000": 1e6,
    "∞": math.inf,
}


@pytest.mark.parametrize("text", AS_PASTED)
def test_a_number_is_read_as_students_paste_it(text):
    assert one_number(text) == pytest.approx(AS_PASTED[text])


def test_a_comma_before_three_digits_has_two_readings_and_the_form_asks():
    assert readings("36,193") == (36.193, 36193)
    with pytest.raises(GameError, match=r"Is “36,193” 36.193 or 36193\?"):
        one_number("36,193")


@pytest.mark.parametrize(
    "text",
    ["36 ± 1", "nan", "1e999", "=1+1", "1/0", "3 million", "1 1/2", "7, 22", "[1] 7 22", "1" * 999],
    ids=lambda text: text[:10],
)
def test_what_is_not_surely_one_number_is_refused(text):
    with pytest.raises(GameError, match="cannot be read as one number"):
        readings(text)
