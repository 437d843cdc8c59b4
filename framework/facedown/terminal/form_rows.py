"""The building blocks of the start screen's form."""

from collections.abc import Iterable

from rich.text import Text
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Label, Select, Static

from facedown.authoring.vetting.remarks import GAME, Remark
from facedown.language.nodes import printable


def select(name: str, options: Iterable[tuple[str, object]], value: object) -> Select[object]:
    """A menu that always has a value."""
    labelled = [(Text(label), each) for label, each in options]
    return Select(labelled, value=value, allow_blank=False, compact=True, id=name)


def row(label: str, *widgets: Widget, name: str | None = None) -> Horizontal:
    """One line of the form."""
    return Horizontal(Label(Text(label)), *widgets, classes="row", id=name)


class RemarksOn(Static):
    """The refusals and warnings of one field, which stand under it."""

    DEFAULT_CSS = "RemarksOn { display: none; padding-left: 2; }"

    def __init__(self, field: str) -> None:
        super().__init__()
        self.field = field

    def show(self, remarks: list[Remark]) -> None:
        """Those of other fields are passed over."""
        own = [remark for remark in remarks if remark.field == self.field]
        self.update(Text("\n").join(map(_styled, own)))
        self.display = bool(own)


def _styled(remark: Remark) -> Text:
    sign, colour = ("✗", "#ff8f80") if remark.is_refusal else ("!", "#ffd866")
    detail = f"\n{remark.detail}" if remark.field == GAME and remark.detail else ""
    return Text(printable(f"{sign} {remark.text}{detail}"), colour)
