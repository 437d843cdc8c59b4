"""The table on the full screen: draws a moment, and turns keys and clicks into text."""

import asyncio

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, ScrollableContainer, VerticalScroll
from textual.geometry import Region
from textual.screen import Screen
from textual.widgets import Static

from facedown.presenting.looks import Looks
from facedown.presenting.stage import Moment, Stage
from facedown.terminal import cursor, panel
from facedown.terminal.cards import GLOW, Easel

LEAST_SIZE = (50, 16)
_FOOT_LINES, _LIST_WIDTH = 5, 50
_KEYS = "? rules  +/- pace  ^Z undo  ^Q quit"


class TableView(Screen[None]):
    """Knows nothing of the game but the moments that it is given."""

    AUTO_FOCUS = ""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage
        self.moment: Moment = stage.now() if not stage.shared else Moment(stage.table.view(None))
        self.inbox: asyncio.Queue[str] = asyncio.Queue()
        """What the player has asked for: a move or a command."""
        self.listening = False
        self.cursor = ""
        self.story = ""
        self.complaint = ""
        self.question = ""
        """Shown in place of the view's prompt."""
        self._looks = Looks(stage.table.ruleset.rules.kit)
        self._typed = ""
        self._last_place = (0, 0)

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Horizontal(id="middle"):
            yield ScrollableContainer(Static(id="board"), id="board-scroll", can_focus=False)
            yield VerticalScroll(Static(id="panel"), id="panel-scroll", can_focus=False)
        yield Static(id="foot")

    def on_resize(self) -> None:
        self.draw()

    def show(self, moment: Moment) -> None:
        """Draw another moment."""
        self.moment = moment
        if moment.view["moves"]:
            self.cursor = cursor.nearest(moment.view, self._last_place)
        self.draw()

    def draw(self) -> None:
        """Draw the present moment at the present size."""
        (width, height), (least_width, least_height) = self.size, LEAST_SIZE
        fits = width >= least_width and height >= least_height
        self.query_one("#middle").display = self.query_one("#foot").display = fits
        if not fits:
            needed = f"Facedown needs {least_width} × {least_height}; this is {width} × {height}."
            self._fill("title", Text(needed))
            return
        foot = self._foot(width - 2)
        self._fill("title", self._title(width))
        self._fill("foot", Text("\n").join(foot))
        board_width = self._draw_board(width, height - 1 - len(foot))
        beside = panel.Panel(
            self.moment.view, self._looks, self.stage.narrator, width - board_width - 4
        )
        self._fill("panel", beside.text())

    def _title(self, width: int) -> Text:
        view = self.moment.view
        when = f"turn {view['turn']}" if view["turn"] else "set-up"
        title = Text(f" {view['name']} · {when}", "bold")
        keys = _KEYS.replace("^Q", "^L look  ^Q") if self.stage.shared else _KEYS
        title.truncate(max(width - len(keys) - 2, 0), overflow="ellipsis", pad=True)
        return Text.assemble(title, " ", (keys, "dim"), no_wrap=True)

    def _draw_board(self, width: int, height: int) -> int:
        """Draw the cards, or the list of a draft, and return the width that they take."""
        view = self.moment.view
        least_panel = 34 if view["columns"] <= 4 else 22 if width >= 100 else 16
        room = width - min(least_panel, width // 2) - 1
        easel = Easel.fitting(view, self._looks, (room, height), self.cursor)
        offers = panel.offers(view, self._looks, self.cursor)
        cards_width = max(view["columns"], len(view["stacks"])) * (easel.width + 1)
        taken = min(_LIST_WIDTH if offers else cards_width, room)
        self.query_one("#board-scroll").styles.width = taken + 1
        self._fill("board", offers or easel.board(view))
        self._follow_cursor(easel, in_list=bool(offers))
        return taken

    def _follow_cursor(self, easel: Easel, in_list: bool) -> None:
        if place := cursor.places(self.moment.view).get(self.cursor):
            row, column = place
            card = Region(column * (easel.width + 1), row * easel.height, easel.width, easel.height)
            region = Region(0, row, 1, 1) if in_list else card
            self.query_one("#board-scroll").scroll_to_region(region, animate=False)

    def _foot(self, width: int) -> list[Text]:
        view = self.moment.view
        others = [e["move"] for e in view["moves"] if not {"cell", "text"} & set(e["target"] or ())]
        buttons = panel.flow([panel.button(move, move, self.cursor) for move in others], width)
        who = "" if view["seat"] is None else self.stage.narrator.names[view["seat"]]
        asked = f"{who}: {view['prompt']}" if view["moves"] else ""
        question = Text(self.question or asked, f"bold {GLOW}")
        if self._typed:
            question.append(f"  > {self._typed}▏", "bold white")
        warning = self.stage.table.warning
        notice = Text(self.complaint or warning or "", "bold #ff8f80")
        lines = [Text(self.story), question, *buttons]
        lines.append(notice if notice.plain else Text(panel.hint(view, self.cursor), "#8a929c"))
        wrapped = [part for line in lines for part in line.wrap(self.app.console, width)]
        return wrapped + [Text()] * (_FOOT_LINES - len(wrapped))

    def _fill(self, name: str, text: Text) -> None:
        self.query_one(f"#{name}", Static).update(text)

    def on_click(self, event: events.Click) -> None:
        if self.listening:
            self._submit(event.style.meta.get("move", ""))

    def on_key(self, event: events.Key) -> None:
        if event.key in cursor.ARROWS:
            self.cursor = cursor.moved(self.moment.view, self.cursor, event.key)
        elif event.key == "enter" or (event.key == "space" and not self._typed):
            typed, self._typed = self._typed.strip(), ""
            if typed or self.listening:  # a typed move may run ahead of the animation
                self._submit(typed or (self.cursor if self.moment.view["moves"] else ""))
        elif event.key in ("backspace", "escape"):
            self._typed = self._typed[:-1] if event.key == "backspace" else ""
        elif (
            event.is_printable
            and event.character
            and (self._typed or event.character not in "?+-=")
        ):
            self._typed = (self._typed + event.character)[:60]
        else:
            return
        event.stop()
        event.prevent_default()
        self.draw()

    def _submit(self, text: str) -> None:
        place = cursor.places(self.moment.view).get(text, self._last_place)
        if place[0] < self.moment.view["rows"]:
            self._last_place = place
        self.complaint = ""
        self.inbox.put_nowait(text)
