"""Field, point and pairing formulas, as ordinary Python over abstract elements."""
