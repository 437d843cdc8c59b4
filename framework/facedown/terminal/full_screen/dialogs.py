"""The screens that cover the table: the rules, the hand-over and back, and the end."""

from collections.abc import Iterator

from rich.table import Table as Grid
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.message import Message
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from facedown.engine.kit import Json
from facedown.loading.ruleset import Ruleset
from facedown.presenting.narration import Narrator
from facedown.presenting.rulebook.book import rulebook_lines
from facedown.terminal.full_screen.repeats import Repeats
from facedown.terminal.ink import DIM, GLOW

_PICTURE_WIDTH = 60
_KEYS = (
    "Click a card with a heavy edge, move to it with the arrow keys and press Enter, or type its "
    "name, such as b2, or a player's, and Enter. Space works as Enter does, and neither counts "
    "twice in a row. To lay a tile, move it with the arrows or a click, turn it with . or , or the "
    "right button, and press Enter or click it again; Tab takes another tile, and / goes to the "
    "next place where it fits. + and - change the pace. Ctrl+Z takes a move back, unless it has "
    "shown you something. Ctrl+L shows your own face-down tiles on a shared screen. Page Up and "
    "Page Down scroll. Ctrl+Q leaves; the game is saved."
)


class Rules(ModalScreen[None]):
    """The rulebook of this very configuration."""

    BINDINGS = [("escape,question_mark,enter", "dismiss", "Close")]

    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__()
        self._ruleset = ruleset

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="rules") as page:
            page.border_subtitle = "↑ ↓ scroll · Esc closes"
            yield Static(
                Text.assemble((f"{self._ruleset.name}\n", "bold"), self._ruleset.description)
            )
            yield from map(Static, self._paragraphs())
            yield Static(Text.assemble(("\nKeys\n", f"bold {GLOW}"), _KEYS))

    def _paragraphs(self) -> Iterator[Text | Grid]:
        for depth, bullet, text in rulebook_lines(self._ruleset, _PICTURE_WIDTH):
            if not depth:
                yield Text(f"\n{text}", f"bold {GLOW}")
                continue
            if not bullet:
                yield Text(f"   {text}", no_wrap=True)
                continue
            hanging = Grid.grid()
            hanging.add_column(width=3 * depth)
            hanging.add_row("   " * (depth - 1) + bullet, Text(text))
            yield hanging


class Dialog(ModalScreen[str]):
    """Gives the id of the button that was pressed, and names the key that presses one now."""

    BINDINGS = [("space", "press")]

    def __init__(self, repeats: Repeats) -> None:
        super().__init__()
        self._repeats = repeats

    def frame(self) -> Vertical:
        """The box round its content."""
        frame = Vertical(classes="dialog")
        frame.border_subtitle = f"Press {self._repeats.fresh_key}"
        return frame

    def way_on(self, label: str) -> Horizontal:
        """A button in the half of the screen that the mouse has not just clicked in."""
        spot = self._repeats.spot
        side = "left" if spot and spot.x >= self.app.size.width // 2 else "right"
        return Horizontal(Button(label, variant="primary", id="show"), classes=side)

    def action_press(self) -> None:
        if isinstance(self.focused, Button):
            self.focused.press()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id)


class HandOver(Dialog):
    """Hides the table until the owner of a secret is alone with it."""

    def __init__(self, repeats: Repeats, name: str, news: str = "") -> None:
        """`news` is what has just happened in the open."""
        super().__init__(repeats)
        self._player, self._news = name, news

    def compose(self) -> ComposeResult:
        with self.frame():
            if self._news:
                yield Static(Text(self._news, DIM))
            yield Static(Text(f"Only {self._player} may look now.", "bold"))
            yield Static("Everyone else, look away until the table is handed back.")
            yield self.way_on("Show me")


class HandBack(Dialog):
    """Holds the game until those who looked away are looking again."""

    def compose(self) -> ComposeResult:
        with self.frame():
            yield Static(Text("Everyone may look again.", "bold"))
            yield self.way_on("We are all looking")


class End(Dialog):
    """Who won and why. Gives `rematch`, `table`, `menu` or `quit`."""

    BINDINGS = [
        ("left,up", "app.focus_previous"),
        ("right,down", "app.focus_next"),
        ("escape", "dismiss('table')"),
    ]

    class Shown(Message):
        """The result has come up."""

    def __init__(self, view: Json, narrator: Narrator, repeats: Repeats, rematch: bool) -> None:
        super().__init__(repeats)
        self._view, self._narrator, self._rematch = view, narrator, rematch

    def compose(self) -> ComposeResult:
        view, narrator = self._view, self._narrator
        with self.frame():
            yield Static(Text(f"★ {narrator.verdict(view)} ★", f"bold {GLOW}"), id="verdict")
            yield Static(Text(view["result"]["reason"]))
            if scores := narrator.scores(view):
                yield Static(Text("\n".join(scores)))
            with Horizontal():
                if self._rematch:
                    yield Button("Rematch", variant="primary", id="rematch")
                yield Button("See table", id="table")
                yield Button("New game", id="menu")
                yield Button("Quit", id="quit")

    def on_mount(self) -> None:
        self.app.post_message(self.Shown())
