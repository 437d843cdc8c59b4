"""What can be chosen about a printout. The flags and the lobby's form are both made from this."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from facedown.engine.errors import SetupError, suggest

MOST_OFFSET = 10
_NUMBER = r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*(?:mm)?\s*"


@dataclass(frozen=True)
class Choice:
    """How one choice is asked for. With no `read`, it is a switch."""

    label: str
    help: str
    read: Callable[[str], Any] | None = None
    usual: str = ""
    """The default, as it would be typed."""
    form: str = ""
    """What may be typed."""


def _choice(choice: Choice) -> Any:
    default = choice.read(choice.usual) if choice.read else False
    return field(default=default, metadata={"choice": choice})


def _read_offset(text: str) -> tuple[float, float]:
    found = re.fullmatch(f"{_NUMBER}[, ]{_NUMBER}", text)
    if not found:
        raise SetupError(
            f"The back offset is two numbers, mm to the right and mm down, as in 1.5,-2. "
            f"'{text}' is not."
        )
    right, down = map(float, found.groups())
    if max(abs(right), abs(down)) > MOST_OFFSET:
        raise SetupError(f"The back offset is at most {MOST_OFFSET} mm each way, not {text}.")
    return right, down


@dataclass(frozen=True)
class Choices:
    """The answers. Lengths are in millimetres."""

    back_offset: tuple[float, float] = _choice(
        Choice(
            "Back offset",
            "Move the backs by mm to the right and down, for a printer that drifts.",
            _read_offset,
            usual="0,0",
            form="X,Y",
        )
    )

    @classmethod
    def read(cls, answers: Mapping[str, object]) -> Self:
        """From what was typed or ticked. What is left out or blank keeps its default."""
        values: dict[str, Any] = {}
        for name, answer in answers.items():
            if (choice := CHOICES.get(name)) is None:
                raise SetupError(f"Printing has no choice '{name[:40]}'.{suggest(name, CHOICES)}")
            if choice.read is None and isinstance(answer, bool):
                values[name] = answer
            elif choice.read is None or not isinstance(answer, str):
                wanted = "text" if choice.read else "true or false"
                raise SetupError(f"The choice '{name}' takes {wanted}.")
            elif text := answer.strip().lower().replace("\u2212", "-"):
                values[name] = choice.read(text)
        return cls(**values)


CHOICES: dict[str, Choice] = {each.name: each.metadata["choice"] for each in fields(Choices)}
