"""Seeded chance that is the same on every Python version and cannot be guessed from its output."""

from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

# A draw leaves at least this much of the pool unused, which keeps its bias below 2**-64.
RESERVE = 1 << 96
_TOP_BIT = 1 << 512
_blank = object.__new__


def derive_seed(seed: int, purpose: str) -> int:
    """A seed of its own for `purpose`, from which `seed` cannot be worked out."""
    return int.from_bytes(blake2b(f"{seed}/{purpose}".encode(), digest_size=16).digest())


class Chance:
    """A stream of random numbers: BLAKE2b of a seed and a counter."""

    __slots__ = ("counter", "pool", "seed")

    def __init__(self, seed: int, counter: int = 0, pool: int = 0) -> None:
        self.seed = seed
        self.counter = counter
        self.pool = pool

    def copy(self) -> "Chance":
        """A stream that goes on in the same way."""
        new = _blank(Chance)  # without the call of `__init__`
        new.seed, new.counter, new.pool = self.seed, self.counter, self.pool
        return new

    def below(self, limit: int) -> int:
        """A number from 0 to `limit` - 1."""
        pool = self.pool
        self.pool, number = divmod(self._refill() if pool < RESERVE else pool, limit)
        return number

    def _refill(self) -> int:
        self.counter += 1
        digest = blake2b(b"%d:%d" % (self.seed, self.counter - 1)).digest()
        return int.from_bytes(digest) | _TOP_BIT

    def shuffle(self, items: list[T]) -> list[T]:
        """Shuffle `items` in place, and return it."""
        pool = self.pool
        for last in range(len(items) - 1, 0, -1):
            pool, other = divmod(self._refill() if pool < RESERVE else pool, last + 1)
            items[last], items[other] = items[other], items[last]
        self.pool = pool
        return items
