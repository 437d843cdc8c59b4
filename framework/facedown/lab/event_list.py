"""A list of events that a replay buffer stores as one value."""

from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from facedown.engine.kit import Json


class EventList(list[Json]):
    """A list to programs and to `json`, but a scalar to numpy, so that its shape never varies."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[np.object_]:
        scalar = np.empty((), object)
        scalar[()] = self
        return scalar


# Tianshou splits any list of dicts into columns, which must then have one length at every step.
# The only values that it hands to numpy before it looks for such a list are numbers.
Number.register(EventList)
