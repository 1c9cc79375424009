"""LaTeX to SVG. A formula takes tens of milliseconds, so live numbers stay out of them."""

import re
import threading
from functools import lru_cache

TYPESET_AT = 24
_SMALLEST_SCRIPT = 0.75
"""As a share of the full size, so that the back row can read a subscript of a subscript."""
_SIGN = re.compile(r"((?:^|[(=,])\s*)([-+])")
"""The typesetter spaces out a number's sign as if it stood between two terms."""
_BOXES = 'stroke="currentColor" fill="currentColor"', 'stroke="currentColor" fill="none"'
"""It fills a box with ink if a space comes first in it."""
_one_at_a_time = threading.Lock()


@lru_cache(maxsize=512)
def can_typeset(latex: str) -> bool:
    try:
        typeset(latex)
    except Exception:  # The parser has no one kind of error for what it cannot read.
        return False
    return True


@lru_cache(maxsize=512)
def typeset(latex: str, display: bool = False) -> str:
    """The colour is left as `currentColor`, for a view to fill in.

    A formula on `display` has full-size fractions, and its limits over and under their signs.
    """
    with _one_at_a_time:
        import ziamath

        ziamath.config.svg2 = False  # QtSvg cannot follow SVG 2's symbols.
        ziamath.config.minsizefraction = _SMALLEST_SCRIPT
        latex = _SIGN.sub(r"\1{\2}", latex)
        formula = ziamath.Latex(latex, size=TYPESET_AT, color="currentColor", inline=not display)
        return str(formula.svg()).replace(*_BOXES)
