import math
import random
from contextlib import suppress
from fractions import Fraction

import pytest

from ladders import GameError
from ladders.formats.numbers import cell_number, exact_readings, one_number, readings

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
    **dict.fromkeys(["∞", "inf", "E[T] = infinity"], math.inf),
    **dict.fromkeys(["P(X=3) = 0.25", "π = ¼", "1/4 = 25%", "25 percent", "(1/2)^2"], 0.25),
    **dict.fromkeys([r"$\frac{1}{4}$", "(1/2)(1/2)", "2**-2", "2⁻²", "P(A|B)=0,5*0,5"], 0.25),
    **dict.fromkeys(["E[T] ≈ 36.19", "36.19...", "36.19… turns", "1/0.0276 = 36.19"], 36.19),
    **dict.fromkeys(["4.6*10^-4", "4.6×10⁻⁴", "4.6e-004", "4.6 x 10^(-4)", "4,6E-4"], 4.6e-4),
    **dict.fromkeys(["1 1/2", "1½", "1 ½", "=1+0.5", "sqrt(9/4)", "√2.25", "１.５"], 1.5),
    **dict.fromkeys(["1/3 = 0.33", "0.3 ≈ 1/3", "p/(p+q) = 2/6 = 1/3 = 33.3%"], 1 / 3),
    **dict.fromkeys(["7 rolls", "7 turns on average", "7 months", "Problem 1: 7", "007"], 7),
    **dict.fromkeys(["e^-2", "exp(-2)", "1/e²", "e^{-2}"], math.exp(-2)),
    "2e^-2": 2 * math.exp(-2),
    "2/5 = 0.4": 0.4,
    "2/3 = 0.66": 2 / 3,
    "0.3/0.7": 3 / 7,
    "½": 0.5,
    "1-0.3": 0.7,
    "-1 1/2": -1.5,
}


@pytest.mark.parametrize("text", AS_PASTED)
def test_a_number_is_read_as_students_paste_it(text):
    assert one_number(text) == pytest.approx(AS_PASTED[text])


def test_a_comma_before_three_digits_has_two_readings_and_the_form_asks():
    assert readings("36,193") == (36.193, 36193)
    with pytest.raises(GameError, match=r"Is “36,193” 36.193 or 36193\?"):
        one_number("36,193")


@pytest.mark.parametrize("text", ["2/5 = 0.5", "1/3 = 0.4", "7/2 = 4", "2/5 = 0", "36.1 = 36.3"])
def test_two_sides_that_differ_are_a_question(text):
    with pytest.raises(GameError, match="sides differ"):
        readings(text)


@pytest.mark.parametrize(
    "text",
    [
        *("36 ± 1", "nan", "1e999", "1/0", "7, 22", "[1] 7 22", "1" * 999, "", "(0,1)", "1:3"),
        *("3 million", "2 thirds", "7 turns or more", "T <= 20", "x = 3, y = 4", "1/0 = 3", "2p"),
        *("9^9^9^9", "(-8)^(1/3)", "7//2", "exp(9999)", "__import__('os')", "(" * 99, "3 = x"),
    ],
    ids=lambda text: text[:10],
)
def test_what_is_not_surely_one_number_is_refused(text):
    with pytest.raises(GameError, match="cannot be read as one number"):
        readings(text)


def test_a_sum_of_fractions_and_decimals_stays_exact():
    assert exact_readings("1 - (0.1 + 1/3)^2") == (1 - Fraction(13, 30) ** 2,)
    assert cell_number("1-0,3") == Fraction(7, 10)


def test_a_cell_that_looks_like_the_name_of_a_state_is_no_number():
    names = ["15-30", "0–4", "(0,1)", "[1]", "e", "2x2", "5+", "3 heads", "S1", "inf", "a=1", ""]
    assert list(map(cell_number, names)) == [None] * len(names)


def test_any_text_gives_numbers_or_a_message():
    pieces, draws = [*"0129.,/-+*^()[]=% e½²√:", "sqrt", "1e300", "inf"], random.Random(1)
    for _ in range(5_000):
        text = "".join(draws.choices(pieces, k=draws.randint(1, 9)))
        cell = cell_number(text)
        assert cell is None or math.isfinite(cell), text
        with suppress(GameError):
            assert not any(map(math.isnan, readings(text))), text
