"""The terminal's own colours."""

GLOW, DIM, ALARM = "#ffd866", "#8a929c", "#ff8f80"


def mixed(colour: str, other: str, share: float) -> str:
    """`colour`, with so much of `other` in it."""
    parts = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in parts).hex()
