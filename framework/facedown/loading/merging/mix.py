"""Options and a mix, as given by flags or arguments rather than by a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from facedown.engine.errors import Place
from facedown.engine.kit import Json
from facedown.language.nodes import Map, map_at, nodes_of

_FLAGS = {"options": "--set", "tiles": "--tiles", "abilities": "--abilities", "draft": "--draft"}


@dataclass(frozen=True)
class Mix:
    """The same four keys as in YAML."""

    options: Mapping[str, object] = field(default_factory=dict)
    tiles: Sequence[str] = ()
    abilities: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    draft: Sequence[str] = ()

    def to_json(self) -> Json:
        """The keys that are set."""
        scalars = {
            k: v if v is None or isinstance(v, int) else str(v) for k, v in self.options.items()
        }
        sets = {
            k: str(v) if isinstance(v, str) else [*map(str, v)] for k, v in self.abilities.items()
        }
        data = {
            "options": scalars,
            "tiles": [*map(str, self.tiles)],
            "abilities": sets,
            "draft": [*map(str, self.draft)],
        }
        return {key: value for key, value in data.items() if value}

    def to_nodes(self) -> Map:
        """The mix as a layer whose places are the flags' names."""
        given = self.to_json().items()
        return map_at(
            ((key, nodes_of(value, Place(_FLAGS[key]))) for key, value in given), Place("mix")
        )
