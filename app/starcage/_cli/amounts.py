"""Amounts that are known only roughly, written so that they don't look exact."""

from starcage_common.messages import say, with_local_marks

SPANS = ("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60)


def roughly(number: float, rounding: str = "ROUND_HALF_EVEN", digits: int = 3) -> str:
    """12,300, and from a million 1.23 × 10^6. `rounding` is one of `decimal`'s."""
    from decimal import Context  # Most counts never get here.

    rounded = Context(digits, rounding).create_decimal(round(number))
    text = f"{int(rounded):,}" if rounded < 10**6 else f"{rounded:.{digits - 1}e}"
    return with_local_marks(text.replace("e+", " × 10^"))


def time_span(seconds: float) -> str:
    name, length = next((span for span in SPANS if seconds >= 2 * span[1]), ("seconds", 1))
    return say(f"commands.span_{name}", amount=roughly(max(seconds / length, 1), digits=2))
