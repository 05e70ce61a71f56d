"""Numbers as the page writes them."""

import math

from ladders.words import percent as percent

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_UNITS = [(1e9, 1e9, "B"), (1e6, 1e6, "M"), (1e4, 1e3, "k")]
"""From which size on each unit is used, the unit, and its suffix."""


def number(value: float | None, digits: int = 2) -> str:
    """12.35, 1,204.50, 3.10 × 10¹⁵, ∞; and a dash where there is no such number."""
    if value is not None and abs(value) < 1e12:
        return f"{value:z,.{digits}f}".replace("-", "−")
    if value is None or math.isnan(value):
        return "—"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    return scientific(value)


def whole(value: float | None) -> str:
    return number(value, 0)


def signed(value: float, digits: int = 2) -> str:
    """A change: +1.25 or −0.40."""
    return ("+" if value > 0 else "") + number(value, digits)


def scientific(value: float, digits: int = 2) -> str:
    if value == 0 or not math.isfinite(value):
        return whole(value)
    mantissa, exponent = f"{value:.{digits}e}".split("e")
    return f"{mantissa.replace('-', '−')}\u00a0×\u00a0{power_of_ten(int(exponent))}"


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def compact(value: float) -> str:
    """A short label for an axis: 0.25, 40, 2,500, 30k, 1M, 2×10¹²."""
    size = abs(value)
    if size >= 1e12 or 0 < size < 1e-3:
        mantissa, exponent = f"{value:.1e}".split("e")
        label = f"{float(mantissa):g}×{power_of_ten(int(exponent))}".removeprefix("1×")
    else:
        _, unit, suffix = next((each for each in _UNITS if size >= each[0]), (0, 1, ""))
        label = f"{value / unit:z,.6g}{suffix}"
    return label.replace("-", "−")


def compact_percent(chance: float) -> str:
    return compact(100 * chance) + "%"


def rough(value: float, digits: int = 2) -> str:
    """A short label with only so many significant digits: 0.33, 1,200, 46k."""
    return compact(float(f"{value:.{digits}g}"))


def rough_percent(chance: float) -> str:
    return rough(100 * chance) + "%"
