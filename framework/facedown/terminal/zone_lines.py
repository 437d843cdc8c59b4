"""A zone as plain lines of text, with a label on every place that a move can name."""

from rich.cells import cell_len

from facedown.engine.kit import Json
from facedown.presenting.narration import Narrator
from facedown.presenting.places import label_in, markers_on, pawns_on, spot_in
from facedown.terminal.names import kept_in_place


def pieces_on(view: Json, name: str, narrator: Narrator) -> list[str]:
    """The markers on a place, and its pawns by their owners."""
    pawns = (
        narrator.side(view, side) + f"'s {marker}" * (len(view["sides"][side]["markers"]) > 1)
        for side, marker in pawns_on(view, name)
    )
    return [*markers_on(view, name), *pawns]


def zone_lines(view: Json, zone: Json, narrator: Narrator, width: int) -> list[str]:
    """Its title and its places in order. Of a pile, or a hand that is hidden, only what matters."""
    places, targets = zone["places"], [entry["target"] for entry in view["moves"]]
    listed = range(len(places))
    heading = f"{zone['title']}{', which goes round' * (zone['shape'] == 'ring')}:"
    if zone["shape"] in ("pile", "hand"):
        is_pile = zone["shape"] == "pile"
        wanted = [
            index
            for index in listed
            if spot_in(zone, index) in targets
            or pieces_on(view, zone["names"][index], narrator)
            or (places[index]["tile"] and not is_pile)
        ]
        if not wanted:
            top = is_pile and places and places[-1]["tile"]
            size = f"{len(places)} tile{'s' * (len(places) > 1)}" if places else "empty"
            return [f"{heading} {size}{f', on top {narrator.tile(top)}' if top else ''}"]
        is_choice = any(spot_in(zone, index) in targets for index in wanted)
        if not is_pile and not is_choice and all(place["tile"] for place in places):
            wanted.sort(key=lambda index: _rank(places[index]["tile"]))
        heading = f"{zone['title']} ({len(places)}):"
        return _wrapped(heading, [_place(view, zone, n, narrator) for n in wanted], width)
    return _wrapped(heading, [_place(view, zone, n, narrator) for n in listed], width)


def _rank(tile: Json) -> tuple[list[int], str]:
    return [value for value in tile.values() if isinstance(value, int)], tile["art"]


def _place(view: Json, zone: Json, index: int, narrator: Narrator) -> str:
    lying, notes = zone["places"][index], pieces_on(view, zone["names"][index], narrator)
    face = "." if lying is None else narrator.tile(lying["tile"]) if lying["tile"] else "?"
    if lying and lying["locked"]:
        notes.append("locked")
    if lying and lying["tile"] and lying["face_up"] == (zone["seen_by"] == "owner"):
        notes.append("face up" if lying["face_up"] else "secret")
    return f"[{label_in(zone, index)}] {kept_in_place(face)}" + f" <{', '.join(notes)}>" * bool(
        notes
    )


def _wrapped(heading: str, places: list[str], width: int) -> list[str]:
    lines = [heading]
    for place in places:
        if cell_len(lines[-1]) + 2 + cell_len(place) < width:
            lines[-1] += f" {place}" if lines == [heading] else f"  {place}"
        else:
            lines.append(f"  {place}")
    return lines
