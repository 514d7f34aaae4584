"""Amounts that are known only roughly, written so that they don't look exact."""

SPANS = ("years", 31_557_600), ("days", 86_400), ("h", 3600), ("min", 60)


def roughly(number: float, rounding: str = "ROUND_HALF_EVEN", digits: int = 3) -> str:
    """12,300, and from a million 1.23 × 10^6. `rounding` is one of `decimal`'s."""
    from decimal import Context  # Most commands never get here.

    rounded = Context(digits, rounding).create_decimal(round(number))
    if rounded < 10**6:
        return f"{int(rounded):,}"
    return f"{rounded:.{digits - 1}e}".replace("e+", " × 10^")


def time_span(seconds: float) -> str:
    name, length = next((span for span in SPANS if seconds >= 2 * span[1]), ("s", 1))
    return f"{roughly(max(seconds / length, 1), digits=2)} {name}"
