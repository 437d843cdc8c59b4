"""The table as plain lines of text."""

from collections import Counter
from itertools import groupby, zip_longest
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from facedown.engine.kit import Json
from facedown.presenting.line_breaks import filled, in_a_line
from facedown.presenting.narration import Narrator
from facedown.presenting.places import shown_zones
from facedown.presenting.short_forms import spoken
from facedown.presenting.stage import grouped_area
from facedown.terminal.names import (
    column_widths,
    cut_lines,
    kept_in_place,
    longest_word,
    whole_lines,
)
from facedown.terminal.zone_lines import pieces_on, zone_lines

_FEW_PLACES, _LEAST_COLUMN = 4, 5


def draw_table(view: Json, narrator: Narrator, width: int) -> list[str]:
    """The grid, the shared zones, the pieces beside them, and each side."""
    lines = _grid(view, view["grid"], view["columns"], narrator, width) if view["grid"] else []
    for zone in shown_zones(view, None):
        lines += _zone(view, zone, narrator, width)
    lines += ["", *_pieces(view, narrator)]
    for number, side in enumerate(view["sides"]):
        numbers = {**side["tracks"], **side["scores"]}
        scores = ", ".join(f"{name} {value}" for name, value in numbers.items())
        out = "" if side["playing"] else " is out"
        lines.append(f"{narrator.side(view, number)}{f' ({scores})' if scores else ''}{out}")
        zones = (zone for zone in shown_zones(view, number) if zone["places"])
        held = [f"  {line}" for z in zones for line in _zone(view, z, narrator, width - 2)]
        if len(held) == 1 and cell_len(lines[-1] + held[0]) < width:  # so that many players fit
            lines[-1] += held.pop()
        lines += held
        if side["area"]:
            lines += _area(side["area"], width)
        if active := [slot for slot, is_active in side["abilities"].items() if is_active]:
            lines.append(f"  active: {', '.join(_ability(side, slot) for slot in active)}")
    return lines


def summarize_moves(view: Json, narrator: Narrator) -> str:
    """The legal moves, with each verb, zone and owner once."""
    parts = []
    moves = (_in_three(entry, view, narrator) for entry in view["moves"])
    for (opening, ending), group in groupby(moves, key=lambda move: (move[0], move[2])):
        rests = [rest for _, rest, _ in group]
        shown = rests if len(rests) <= 16 else [*rests[:3], "...", rests[-1]]
        parts.append(f"{opening} {'|'.join(shown)} {ending}".strip())
    return ", ".join(parts)


def _in_three(entry: Json, view: Json, narrator: Narrator) -> tuple[str, str, str]:
    """A move's opening, the part that tells it from its fellows, and its ending."""
    if "zone" in (entry["target"] or ()):
        place, of_side, number = entry["move"].partition(" of side ")
        opening, _, label = place.rpartition(" ")
        return opening, label, narrator.with_names(view, (of_side + number).strip())
    verb, _, rest = spoken(entry, view, narrator).partition(" ")
    return verb, rest, ""


def explain_moves(view: Json) -> list[str]:
    """What each ability on offer does."""
    side = next(side for side in view["sides"] if view["seat"] in side["seats"])
    lines = []
    for entry in view["moves"]:
        target = entry["target"] or {}
        if entry["move"].startswith("use ") and "ability" in target:
            lines.append(f"  {entry['move']}: {side['ability_texts'][target['ability']]['text']}")
        elif "text" in target:
            lines.append(f"  {entry['move']}: {target['label']}. {target['text']}")
    return lines


def _zone(view: Json, zone: Json, narrator: Narrator, width: int) -> list[str]:
    """A side's grid of one row or a few places is a list, so that many players fit."""
    is_small = zone["rows"] == 1 or len(zone["places"]) <= _FEW_PLACES
    if zone["shape"] != "grid" or (is_small and zone["owner"] is not None):
        return zone_lines(view, zone, narrator, width)
    places = dict(zip(zone["names"], zone["places"], strict=True))
    rows = _grid(view, places, zone["columns"], narrator, width, zone["seen_by"] == "owner")
    return [f"{zone['title']}:", *rows]


def _grid(
    view: Json, cells: Json, columns: int, narrator: Narrator, width: int, private: bool = False
) -> list[str]:
    texts = {name: _cell(view, name, cell, narrator, private) for name, cell in cells.items()}
    names = list(texts)
    sizes = _column_sizes([*texts.values()], columns, width - 4 - 2 * columns)
    letters = (name.partition(" of side ")[0].split()[-1][0] for name in names[:columns])
    lines, cut = ["    " + "  ".join(map(str.ljust, letters, sizes))], []
    for start in range(0, len(names), columns):
        wrapped = []
        for name, size in zip(names[start : start + columns], sizes, strict=False):
            face, notes = texts[name]
            if not (whole := whole_lines(face, size, len(face))):
                cut.append(f"    {name.partition(' of side ')[0].split()[-1]}: {in_a_line(face)}")
            wrapped.append([*(whole or cut_lines(face, size, len(face))), *wrap(notes, size)])
        for number, parts in enumerate(zip_longest(*wrapped, fillvalue="")):
            label = "" if number else start // columns + 1
            padded = map(kept_in_place, map(set_cell_size, parts, sizes))
            lines.append(f"{label:>2}  {'  '.join(padded)}")
    return [line.rstrip() for line in (*lines, *cut)]


def _column_sizes(texts: list[tuple[str, str]], columns: int, room: int) -> list[int]:
    """All alike, unless a long word needs more than its share."""
    widest = max(cell_len(line) for pair in texts for text in pair for line in text.split("\n"))
    size = max(min(max(widest, 8), room // columns), _LEAST_COLUMN)
    needs = [
        max((longest_word(face) for face, _ in texts[column::columns]), default=0)
        for column in range(columns)
    ]
    return column_widths(needs, size, _LEAST_COLUMN, room)


def _cell(
    view: Json, name: str, cell: Json | None, narrator: Narrator, private: bool
) -> tuple[str, str]:
    """Where tiles are `private` as a rule, it is the face-up ones that are marked."""
    notes = pieces_on(view, name, narrator)
    if cell is None:
        return ".", ", ".join(notes)
    if cell["locked"] and not notes:
        notes.append("locked")
    tile = cell["tile"]
    if tile is None:
        return "[ ? ]", ", ".join(notes)
    extras = narrator.tile(tile).removeprefix(in_a_line(tile["name"])).strip(" ()")
    if cell["face_up"] == private:
        notes.append("face up" if private else "secret")
    return tile["name"], ", ".join(filter(None, [*notes, extras]))


def _pieces(view: Json, narrator: Narrator) -> list[str]:
    lines = [f"Round {view['round']}"] if view["round"] else []
    if view["direction"] < 0:
        lines.append("Play goes the other way round.")
    if view["stacks"]:
        stacks = (
            f"[{number}] {size}{f' (top: {narrator.tile(top)})' if top else ''}"
            for number, (size, top) in enumerate(
                zip(view["stacks"], view["stack_tops"], strict=True), 1
            )
        )
        lines.append(f"Stacks: {'  '.join(stacks)}")
    for name, position in view["tracks"].items():
        length = view["track_lengths"][name]
        lines.append(f"{name.capitalize()}: {position}{f' of {length}' if length else ''}")
    for name, die in view["dice"].items():
        lines += [f"{name.capitalize()}: {narrator.called(die['last'])}"] if die["last"] else []
    return lines


def _area(area: list[Json], width: int) -> list[str]:
    """Its sets, on as many lines as it takes to break none."""
    parts = []
    for group in grouped_area(area):
        names = Counter(area[n]["tile"]["name"] if area[n]["tile"] else "?" for n in group)
        text = " + ".join(
            kept_in_place(in_a_line(name)) + f" x{count}" * (count > 1)
            for name, count in names.items()
        )
        parts.append(text if area[group[0]]["face_up"] else f"[face down: {text}]")
    listed = ("tiles: ", *(f"{part}, " for part in parts[:-1]), parts[-1])
    lines = filled(listed, lambda line: cell_len(line) < width - 2)
    return [f"  {line.rstrip()}" for line in lines]


def _ability(side: Json, slot: str) -> str:
    name = side["ability_texts"][slot]["name"]
    return slot if name.lower() == slot else f"{slot} ({name})"
