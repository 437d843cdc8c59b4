"""The start screen's form for one game. It is reviewed as it is filled in."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.containers import VerticalGroup, VerticalScroll
from textual.widget import Widget
from textual.widgets import Input, Label, Select, SelectionList, Static

from facedown.authoring.vetting.offers import offers
from facedown.authoring.vetting.remarks import (
    ABILITY,
    DRAFT,
    GAME,
    OPTION,
    TILES,
    Fields,
    Remark,
    mix_of,
)
from facedown.authoring.vetting.review import review
from facedown.engine.errors import FacedownError
from facedown.engine.kit import Json
from facedown.loading.library import Library
from facedown.table.menu import Order
from facedown.terminal.form_players import PlayersForm
from facedown.terminal.form_rows import RemarksOn, row, select

_AS_IS = ""
_PAUSE = 0.3  # seconds, so that nothing is tried for a game or a number that is only passed by
_HEADINGS = {
    TILES: "Tiles: tick sets to use in place of the game's own",
    DRAFT: "Or tick sets to draft abilities from",
}


class Form(VerticalScroll, can_focus=False):
    """`chosen` holds the fields of the mix, and is kept up to date."""

    def __init__(self, library: Library, game: Json, players: PlayersForm, chosen: Fields) -> None:
        super().__init__()
        self._library, self._game, self._players, self._chosen = library, game, players, chosen
        self._field_of: dict[str | None, str] = {}
        self._needed_by: dict[str, list[str]] = {}

    def compose(self) -> ComposeResult:
        yield Static(Text(self._game["description"]), classes="about")
        yield RemarksOn(GAME)
        yield self._players
        for number, option in enumerate(self._game["settings"]["options"]):
            name, field = f"option-{number}", OPTION + option["name"]
            self._field_of[name], value = field, self._chosen.get(field, option["value"])
            text = "" if value is None else str(value).lower()
            yield row(
                option["name"].replace("_", " ").capitalize(),
                Input(text, placeholder="not set", compact=True, id=name),
                Label(Text(option["text"]), classes="help"),
            )
            yield RemarksOn(field)
        yield VerticalGroup(Static("Trying what can be mixed in…", classes="heading"), id="mix")

    def on_mount(self) -> None:
        self._offer_mixes()
        self._review()

    @work(group="offers")
    async def _offer_mixes(self) -> None:
        await asyncio.sleep(_PAUSE)
        found: Json = {TILES: [], "abilities": {}, DRAFT: []}
        with suppress(FacedownError):  # the review says what is wrong
            found = await asyncio.to_thread(offers, self._library.afresh(), self._game["id"])
        self._needed_by = {offer["id"]: offer["with"] for offer in found[TILES]}
        holder = self.query_one("#mix")
        await holder.remove_children()
        await holder.mount(
            *self._ticks(TILES, found), *self._abilities(found), *self._ticks(DRAFT, found)
        )
        self._review()

    def _ticks(self, field: str, found: Json) -> Iterator[Widget]:
        ticked = self._chosen.get(field, ())
        sets = [
            (_ticked(o["label"], o["id"] in ticked), o["id"], o["id"] in ticked)
            for o in found[field]
        ]
        if sets:
            yield Static(_HEADINGS[field], classes="heading")
            yield SelectionList[str](*sets, compact=True, id=field)
            yield RemarksOn(field)

    def _abilities(self, found: Json) -> Iterator[Widget]:
        if found["abilities"]:
            yield Static("Abilities", classes="heading")
        for number, (slot, sets) in enumerate(found["abilities"].items()):
            name, field = f"slot-{number}", ABILITY + slot
            labels = {_AS_IS: "As in the game"} | {each["id"]: each["label"] for each in sets}
            value = self._chosen[field] if self._chosen.get(field) in labels else _AS_IS
            self._field_of[name] = field
            yield row(slot.capitalize(), select(name, ((labels[v], v) for v in labels), value))
            yield RemarksOn(field)

    @on(Input.Changed)
    @on(Select.Changed)
    def _note(self, event: Input.Changed | Select.Changed) -> None:
        if field := self._field_of.get(event.control.id):
            value = str(event.value).strip()
            usual = (
                o["value"] for o in self._game["settings"]["options"] if OPTION + o["name"] == field
            )
            self._chosen[field] = value or None
            if (value or "none").lower() == str(next(usual, None)).lower():
                del self._chosen[field]
        self._review()

    @on(SelectionList.SelectedChanged)
    def _note_ticks(self, event: SelectionList.SelectedChanged[str]) -> None:
        ticks = event.selection_list
        needed = (other for each in ticks.selected for other in self._needed_by.get(each, ()))
        field = str(ticks.id)
        self._chosen[field] = [
            *dict.fromkeys([*(needed if field == TILES else ()), *ticks.selected])
        ]
        for index in range(ticks.option_count):
            option = ticks.get_option_at_index(index)
            label = str(option.prompt).removesuffix(" ✓")
            ticks.replace_option_prompt_at_index(
                index, _ticked(label, option.value in ticks.selected)
            )
        self._review()

    @work(group="review", exclusive=True)
    async def _review(self) -> None:
        await asyncio.sleep(_PAUSE)
        self.show(await asyncio.to_thread(review, self._library.afresh(), self.order()))

    def show(self, remarks: list[Remark]) -> None:
        """Put each remark under its field, or at the top if that is not shown."""
        places = self.query(RemarksOn)
        fields = {place.field for place in places}
        remarks = [each if each.field in fields else replace(each, field=GAME) for each in remarks]
        for place in places:
            place.show(remarks)

    def point(self) -> None:
        """Bring the first remark into view."""
        for place in [place for place in self.query(RemarksOn) if place.display][:1]:
            self.call_after_refresh(place.scroll_visible, animate=False)

    def order(self) -> Order:
        """What has been filled in."""
        players, mix = self._players, mix_of(self._chosen)
        return Order(
            self._game["id"], players.seats, mix, players.teams, players.first, players.team_of
        )


def _ticked(label: str, is_ticked: bool) -> Text:
    """A list's own box tells ticked from unticked by colour alone."""
    return Text(label + " ✓" * is_ticked)
