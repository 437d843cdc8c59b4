"""The numbers of rules: whole where they can be, and else exact to six decimal places."""

Number = int | float

LARGEST = 10**15
"""The longest number that can be written, and exact in JSON."""


def tidy(number: Number) -> Number:
    """Rounded, so that 0.1 + 0.2 is 0.3, and bounded, so that feeding it back cannot stall play."""
    number = max(-LARGEST, min(number, LARGEST))
    if isinstance(number, int):
        return number
    number = round(number, 6)
    return int(number) if number.is_integer() else number
