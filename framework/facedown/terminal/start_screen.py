"""Pick a game and its seats, options, tiles and abilities, or go on with a saved one."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button, Input, Label, OptionList, Select, SelectionList, Static
from textual.widgets.option_list import Option

from facedown.engine.errors import FacedownError
from facedown.engine.kit import Json
from facedown.language.nodes import printable
from facedown.loading.library import Library
from facedown.loading.merging.mix import Mix
from facedown.table.menu import Order, catalogue, choices
from facedown.table.save_folder import saved_games
from facedown.table.seats import BOT, MAX_NAME, USUAL_OPPONENT
from facedown.table.table import Table
from facedown.terminal.dialogs import Rules

_PERSON, _AS_IS = "person", ""


def _select(name: str, options: list[tuple[str, object]], value: object) -> Select[object]:
    labelled = [(Text(label), each) for label, each in options]
    return Select(labelled, value=value, allow_blank=False, compact=True, id=name)


def _row(label: str, *widgets: Widget, name: str | None = None) -> Horizontal:
    return Horizontal(Label(Text(label)), *widgets, classes="row", id=name)


class Form(VerticalScroll, can_focus=False):
    """The settings of one game."""

    def __init__(self, game: Json, settings: Json, offer: Json) -> None:
        super().__init__()
        self._game, self._settings, self._offer = game, settings, offer
        sets = offer["ability_sets"] if settings["slots"] else []
        self._slots = list(dict.fromkeys(slot for each in sets for slot in each["abilities"]))

    def compose(self) -> ComposeResult:
        settings, offer = self._settings, self._offer
        yield Static(Text(self._game["description"]), classes="about")
        counts = [(str(count), count) for count in settings["players"]]
        yield _row("Players", _select("players", counts, settings["usual"]))
        yield from self._seats()
        teams = [(str(count), count) for count in settings["teams"] or [0]]
        yield _row("Teams", _select("teams", teams, teams[0][1]), name="teams-row")
        yield _row("Who starts", _select("first", [("Seat 1", 0)], 0))
        for number, option in enumerate(settings["options"]):
            value = "" if option["value"] is None else str(option["value"]).lower()
            field = Input(value, placeholder="not set", compact=True, id=f"option-{number}")
            label = option["name"].replace("_", " ").capitalize()
            yield _row(label, field, Label(Text(option["text"]), classes="help"))
        yield Static("Tiles: tick sets to use in place of the game's own", classes="heading")
        tile_sets = [(Text(f"{s['name']} ({s['tiles']})"), s["id"]) for s in offer["tile_sets"]]
        yield SelectionList[str](*tile_sets, compact=True, id="tiles")
        if self._slots:
            yield from self._abilities()

    def _abilities(self) -> Iterator[Widget]:
        offer = self._offer
        yield Static("Abilities: pick each, or tick sets to draft from", classes="heading")
        for number, slot in enumerate(self._slots):
            sets = [s for s in offer["ability_sets"] if slot in s["abilities"]]
            named = [(f"{s['abilities'][slot]['name']} ({s['name']})", s["id"]) for s in sets]
            yield _row(
                slot.capitalize(),
                _select(f"slot-{number}", [("As in the game", _AS_IS), *named], _AS_IS),
            )
        pool = [(Text(f"Draft from {s['name']}"), s["id"]) for s in offer["ability_sets"]]
        yield SelectionList[str](*pool, compact=True, id="draft")

    def _seats(self) -> Iterator[Horizontal]:
        bots = [bot["id"] for bot in self._offer["bots"]]
        kinds: list[tuple[str, object]] = [
            ("Person", _PERSON),
            *((f"{bot} bot", BOT + bot) for bot in bots),
        ]
        opponent = BOT + USUAL_OPPONENT if USUAL_OPPONENT in bots else _PERSON
        for seat in range(max(self._settings["players"])):
            kind = _select(f"kind-{seat}", kinds, opponent if seat else _PERSON)
            name = Input(f"Player {seat + 1}", max_length=MAX_NAME, compact=True, id=f"name-{seat}")
            yield _row(f"Seat {seat + 1}", kind, name, name=f"seat-{seat}")

    @on(Select.Changed)
    def _show_what_applies(self, event: Select.Changed) -> None:
        players = self._number("players")
        for seat in range(max(self._settings["players"])):
            self.query_one(f"#seat-{seat}").display = seat < players
            self.query_one(f"#name-{seat}").display = self._value(f"kind-{seat}") == _PERSON
        self.query_one("#teams-row").display = self._in_teams()
        if event.select.id == "players":
            seats = [(f"Seat {seat + 1}", seat) for seat in range(players)]
            self.query_one("#first", Select).set_options(seats)

    @on(SelectionList.SelectionToggled)
    def _tick(self, event: SelectionList.SelectionToggled[str]) -> None:
        """The list's own box tells ticked from unticked by colour alone."""
        label = str(event.selection.prompt).removesuffix(" ✓")
        ticked = event.selection.value in event.selection_list.selected
        prompt = Text(label + " ✓" * ticked)
        event.selection_list.replace_option_prompt_at_index(event.selection_index, prompt)

    def _value(self, name: str) -> str:
        widget = self.query_one(f"#{name}")
        assert isinstance(widget, Input | Select)
        return str(widget.value).strip()

    def _number(self, name: str) -> int:
        return int(self._value(name))

    def _in_teams(self) -> bool:
        least = self._settings["teams_from"]
        return least is not None and self._number("players") >= least

    def order(self) -> Order:
        """What has been filled in."""
        kinds = [self._value(f"kind-{seat}") for seat in range(self._number("players"))]
        seats = [
            self._value(f"name-{n}") if kind == _PERSON else kind for n, kind in enumerate(kinds)
        ]
        options = enumerate(self._settings["options"])
        abilities = {slot: self._value(f"slot-{n}") for n, slot in enumerate(self._slots)}
        mix = Mix(
            {option["name"]: self._value(f"option-{n}") or None for n, option in options},
            self.query_one("#tiles", SelectionList).selected,
            {slot: name for slot, name in abilities.items() if name},
            self.query_one("#draft", SelectionList).selected if self._slots else [],
        )
        teams = self._number("teams") if self._in_teams() else None
        return Order(self._game["id"], seats, mix, teams, self._number("first"))


class Games(OptionList):
    """Enter starts the highlighted game. A click only picks it, so that it can be set up first."""

    BINDINGS = [("enter", "screen.start")]


class StartScreen(Screen[Table]):
    """Gives the table to sit down at."""

    BINDINGS = [("question_mark", "rules"), ("ctrl+s", "start")]

    def __init__(self, library: Library, save: Path | None) -> None:
        super().__init__()
        self._library, self._save = library, save
        self._offer, self._saves = catalogue(library), list(islice(saved_games(), 9))

    def compose(self) -> ComposeResult:
        yield Static(" Facedown", id="title")
        with Horizontal(id="middle"):
            with Vertical(id="lists"):
                games = Games(*(Option(Text(g["name"])) for g in self._offer["games"]), id="games")
                games.border_title = "New game"
                yield games.set_class(bool(self._saves), "above-saves")
                if self._saves:
                    ruled = (part for s in self._saves for part in (Option(Text(s.title)), None))
                    saves = OptionList(*ruled, id="saves")
                    saves.border_title = "Go on with"
                    yield saves
            yield Vertical(id="form")
        yield Static(id="complaint")
        with Horizontal(id="actions"):
            yield Button("Start", variant="primary", compact=True, id="start")
            yield Button("Rules", compact=True, id="show-rules")
            yield Label("Enter on a game, or ^S, starts · Tab moves on · ^Q quits", classes="help")

    def on_mount(self) -> None:
        self._complain("".join(f"Left out: {fault}" for fault in self._offer["faults"][:1]))

    @on(OptionList.OptionHighlighted, "#games")
    async def _show_form(self, event: OptionList.OptionHighlighted) -> None:
        game, holder = self._offer["games"][event.option_index], self.query_one("#form")
        had_form = bool(holder.children)
        await holder.remove_children()
        try:
            await holder.mount(Form(game, choices(self._library.load(game["id"])), self._offer))
        except FacedownError as error:
            return self._complain(str(error))
        return self._complain("") if had_form else None

    @on(Button.Pressed, "#start")
    def action_start(self) -> None:
        for form in self.query(Form):
            try:
                order = form.order()
                self.dismiss(order.table(order.load(self._library), self._save or True))
            except FacedownError as error:
                self._complain(str(error))

    @on(Button.Pressed, "#show-rules")
    def action_rules(self) -> None:
        for form in self.query(Form):
            try:
                self.app.push_screen(Rules(form.order().load(self._library)))
            except FacedownError as error:
                self._complain(str(error))

    @on(OptionList.OptionSelected, "#saves")
    def _resume(self, event: OptionList.OptionSelected) -> None:
        try:
            self.dismiss(Table.resume(self._saves[event.option_index].path))
        except FacedownError as error:
            self._complain(str(error))

    def _complain(self, message: str) -> None:
        complaint = self.query_one("#complaint", Static)
        complaint.update(Text(printable(message)))
        complaint.display = bool(message)
