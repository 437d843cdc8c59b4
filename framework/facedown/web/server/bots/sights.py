"""A seat's sight as bytes, for a process that has its own copy of the rules."""

import io
import pickle
from collections.abc import Callable
from typing import Any

from facedown.engine.game import Sight
from facedown.engine.kit import Kit
from facedown.engine.program import Ability, Instruction, Rules
from facedown.engine.zones import Layout

_PARTS: dict[str, Callable[[Rules, Any], object]] = {
    "rules": lambda rules, _: rules,
    "kit": lambda rules, _: rules.kit,
    "layout": lambda rules, sides: rules.kit.layout(sides),
    "instruction": lambda rules, path: rules.instructions[path],
    "ability": lambda rules, name: rules.abilities[name],
}


def pack(sight: Sight) -> bytes:
    """All that the sight holds and nothing else. Parts of the rules go by name."""
    packed = io.BytesIO()
    _Packer(packed, len(sight.sides)).dump(sight)
    return packed.getvalue()


def unpack(packed: bytes, rules: Rules) -> Sight:
    """The same sight, of a game with these rules."""
    sight: Sight = _Unpacker(io.BytesIO(packed), rules).load()
    return sight


def _part_of_the_rules(kind: str, name: object) -> object:
    """Only its name travels: `_Unpacker` puts its own function in this one's place."""
    raise pickle.UnpicklingError(f"The {kind} {name!r} cannot be found without the rules.")


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, sides: int) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._sides = sides

    def reducer_override(self, value: Any) -> Any:
        match value:
            case Rules():
                return _part_of_the_rules, ("rules", None)
            case Kit():
                return _part_of_the_rules, ("kit", None)
            case Layout():
                return _part_of_the_rules, ("layout", self._sides)
            case Instruction():
                return _part_of_the_rules, ("instruction", value.path)
            case Ability():
                return _part_of_the_rules, ("ability", value.id)
        return NotImplemented


class _Unpacker(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, rules: Rules) -> None:
        super().__init__(file)
        self._rules = rules

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == (__name__, _part_of_the_rules.__name__):
            return lambda kind, key: _PARTS[kind](self._rules, key)
        return super().find_class(module, name)
