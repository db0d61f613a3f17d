"""Irrational distances to 70 digits, in ``decimal``, so that no platform can disagree."""

import math
from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import count

TIE = Fraction(1, 10**50)  # a distance within this share of eps is taken to equal it
_CONTEXT = Context(prec=70, Emax=MAX_EMAX, Emin=MIN_EMIN)  # 20 digits to spare for rounding


def _machin(digits: int) -> Fraction:
    """pi = 16 arctan(1/5) - 4 arctan(1/239), by their series, in whole units of 10**-digits."""
    unit, total = 10**digits, 0
    for factor, x in (16, 5), (-4, 239):
        for k in range(digits):  # each term is under a tenth of the one before
            total += (-1) ** k * factor * (unit // x ** (2 * k + 1) // (2 * k + 1))
    return Fraction(total, unit)


PI = _machin(400)  # enough to take the whole turns out of any float, and leave 70 digits


def _decimal(x: Fraction) -> Decimal:
    return Decimal(x.numerator) / Decimal(x.denominator)


def _sin(half_turns: Fraction) -> Decimal:
    """sin(pi x). The angle is reduced exactly, so the result is accurate even when it is tiny."""
    nearest = round(half_turns)
    angle = _decimal(half_turns - nearest) * _CONTEXT.divide(PI.numerator, PI.denominator)
    total = term = angle
    for k in count(2, 2):  # Taylor's series
        term *= -angle * angle / (k * (k + 1))
        if total + term == total:
            break
        total += term
    return -total if nearest % 2 else total


def _cos(half_turns: Fraction) -> Decimal:
    return _sin(half_turns + Fraction(1, 2))


@lru_cache(maxsize=1024)  # on a grid of degrees, the same angles come again and again
def great_circle(lat_p: Fraction, lat_q: Fraction, east: Fraction) -> Fraction:
    """The angle between two places, in radians. The arguments are in half turns."""
    with localcontext(_CONTEXT):
        width = abs(_cos(lat_p) * _cos(lat_q))
        # Half the chord to q, and half the chord to its antipode. Neither sum can cancel.
        near = (_sin((lat_p - lat_q) / 2) ** 2 + width * _sin(east / 2) ** 2).sqrt()
        far = (_sin((lat_p + lat_q) / 2) ** 2 + width * _cos(east / 2) ** 2).sqrt()
        # Half the angle is atan2(near, far). Turn back by a float guess of it; the rest is
        # about 1e-16, so three terms of the arctangent's series leave an error near 1e-112.
        guess = Fraction(math.atan2(near, far) / math.pi)
        sin, cos = _sin(guess), _cos(guess)
        rest = (near * cos - far * sin) / (far * cos + near * sin)
        return 2 * Fraction(_decimal(guess * PI) + rest - rest**3 / 3 + rest**5 / 5)


def norm(gaps: Sequence[int], p: float) -> Fraction:
    """The p-norm of some whole numbers, where p stands for its shortest decimal."""
    widest, power = max(gaps), Decimal(repr(p))
    if widest == 0:
        return Fraction(0)
    with localcontext(_CONTEXT):
        total = sum([(Decimal(gap) / widest) ** power for gap in gaps], Decimal(0))
        return widest * Fraction(total ** (1 / power))
