"""The table as plain lines of text."""

from itertools import groupby, zip_longest
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from facedown.engine.kit import Json
from facedown.presenting.narration import Narrator, describe_tile
from facedown.presenting.stage import grouped_area


def draw_table(view: Json, narrator: Narrator, width: int) -> list[str]:
    """The grid, the pieces beside it, and each side."""
    lines = [*_grid(view, width), "", *_pieces(view)]
    for number, side in enumerate(view["sides"]):
        numbers = {**side["tracks"], **side["scores"]}
        scores = ", ".join(f"{name} {value}" for name, value in numbers.items())
        lines.append(f"{narrator.side(view, number)}{f' ({scores})' if scores else ''}")
        if side["area"]:
            lines.append(f"  tiles: {_area(side['area'])}")
        if active := [slot for slot, is_active in side["abilities"].items() if is_active]:
            lines.append(f"  active: {', '.join(_ability(side, slot) for slot in active)}")
    return lines


def summarize_moves(view: Json) -> str:
    """The legal moves, with each verb once."""
    parts = []
    moves = (entry["move"].partition(" ") for entry in view["moves"])
    for verb, group in groupby(moves, key=lambda move: move[0]):
        rests = [rest for _, _, rest in group]
        shown = rests if len(rests) <= 16 else [*rests[:3], "...", rests[-1]]
        parts.append(f"{verb} {'|'.join(shown)}".strip())
    return ", ".join(parts)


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


def _grid(view: Json, width: int) -> list[str]:
    texts = {name: _cell(view, name) for name in view["grid"]}
    columns, names = view["columns"], list(texts)
    widest = max(cell_len(text) for pair in texts.values() for text in pair)
    size = max(min(max(widest, 8), (width - 4) // columns - 2), 5)
    lines = ["    " + "  ".join(name[0].ljust(size) for name in names[:columns])]
    for start in range(0, len(names), columns):
        row = [texts[name] for name in names[start : start + columns]]
        wrapped = [[*wrap(name, size), *wrap(notes, size)] for name, notes in row]
        for number, parts in enumerate(zip_longest(*wrapped, fillvalue="")):
            label = "" if number else start // columns + 1
            lines.append(f"{label:>2}  {'  '.join(set_cell_size(part, size) for part in parts)}")
    return [line.rstrip() for line in lines]


def _cell(view: Json, name: str) -> tuple[str, str]:
    cell = view["grid"][name]
    notes = [marker for marker, at in view["markers"].items() if at == name]
    if cell is None:
        return ".", ", ".join(notes)
    if cell["locked"] and not notes:
        notes.append("locked")
    tile = cell["tile"]
    if tile is None:
        return "[ ? ]", ", ".join(notes)
    extras = describe_tile(tile).removeprefix(tile["name"]).strip(" ()")
    notes = [*notes, *([] if cell["face_up"] else ["secret"]), *([extras] if extras else [])]
    return tile["name"], ", ".join(notes)


def _pieces(view: Json) -> list[str]:
    lines = []
    if view["stacks"]:
        stacks = (
            f"[{number}] {size}{f' (top: {describe_tile(top)})' if top else ''}"
            for number, (size, top) in enumerate(
                zip(view["stacks"], view["stack_tops"], strict=True), 1
            )
        )
        lines.append(f"Stacks: {'  '.join(stacks)}")
    for name, position in view["tracks"].items():
        length = view["track_lengths"][name]
        lines.append(f"{name.capitalize()}: {position}{f' of {length}' if length else ''}")
    lines += (f"{n.capitalize()}: {die['last']}" for n, die in view["dice"].items() if die["last"])
    return lines


def _area(area: list[Json]) -> str:
    parts = []
    for group in grouped_area(area):
        held = area[group[0]]
        name = held["tile"]["name"] if held["tile"] else "?"
        count = f" x{len(group)}" if len(group) > 1 else ""
        parts.append(f"{name}{count}" if held["face_up"] else f"[face down: {name}]")
    return ", ".join(parts)


def _ability(side: Json, slot: str) -> str:
    name = side["ability_texts"][slot]["name"]
    return slot if name.lower() == slot else f"{slot} ({name})"
