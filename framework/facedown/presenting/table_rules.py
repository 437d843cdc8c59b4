"""The rulebook's sentences on how the table is laid: zones, grid, stacks, markers, tracks, dice."""

from collections import Counter
from collections.abc import Iterator

from facedown.engine.chance import Chance
from facedown.engine.kit import Kit, Track
from facedown.engine.program import Rules
from facedown.engine.setup import share_out, split_evenly
from facedown.engine.zones import Holding, Zone
from facedown.language.forms import listed

_SAMPLES = 8
_LOCKING = " The tile under it is locked: it cannot be taken, flipped, looked at or swapped."
_SEEN_BY = {
    "all": "Tiles are laid there face up.",
    "owner": "Only its owner sees the tiles there.",
    "nobody": "Tiles are laid there face down, and nobody may look at them unless a step says so.",
}


def table_sentences(rules: Rules) -> Iterator[str]:
    """In the order in which the table is laid."""
    kit = rules.kit
    if any(zone.fixed for zone in kit.zones.values()):
        yield "Set aside the tiles that are given a place below."
    if any(zone.holds for zone in kit.zones.values()):
        yield "Shuffle the tiles, and share them out in the order below."
    for zone in kit.zones.values():
        tiles = f" {_SEEN_BY[zone.seen_by]} {_start(zone, rules)}" if kit.deal.size else ""
        yield _shape(zone) + tiles
    yield from _grid(kit, tiles_for_the_grid(rules))
    for marker, locks in kit.markers.items():
        if marker in kit.pawns:
            start = f"Each side has its own {marker}, kept aside until a step places it."
        else:
            start = f"The {marker} starts off the {'table' if kit.zones else 'grid'}."
        yield start + _LOCKING * locks
    yield from (_track(name, track) for name, track in kit.tracks.items() if not track.hidden)
    for name, faces in kit.dice.items():
        die = name if name.endswith("die") else f"{name} die"
        yield f"The {die} has {len(faces)} faces: {listed(faces)}."


def tiles_for_the_grid(rules: Rules) -> int:
    """How many tiles no zone holds. It is the same in every game, or the rules would not load."""
    kit, chance = rules.kit, Chance(0)
    layout = kit.layout(rules.players.side_counts[0])
    return len(share_out(kit, layout, kit.deal.draw(chance), chance)[1])


def _many(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _shape(zone: Zone) -> str:
    name = (zone.title or zone.name).lower().removeprefix("the ")
    sizes = [_many(zone.size, "place")] * bool(zone.size)
    sizes += [f"{_many(zone.size_per_side, 'place')} for each side"] * bool(zone.size_per_side)
    size = " plus ".join(sizes)
    columns = zone.columns if zone.size_per_side else zone.size and zone.board(1).columns
    rows = f"rows of {columns}" if columns else "rows that come closest to a square"
    rows = "one row" if not zone.size_per_side and zone.size <= columns else rows
    shape = {
        "pile": "any number of tiles, piled up",
        "hand": "any number of tiles, side by side",
        "ring": f"{size} in a loop, numbered in the direction of travel",
        "line": f"{size} in a row, numbered from its start",
        "grid": f"{size}, in {rows}, numbered in reading order",
    }[zone.shape]
    owner = "Each side's" if zone.per_side else "The"
    return f"{owner} {name}: {shape}."


def _start(zone: Zone, rules: Rules) -> str:
    """What a zone takes can depend on the deal and on the number of sides, so some are tried."""
    if zone.fixed:
        return _fixed_start(zone, rules.kit)
    if (holds := zone.holds) is None:
        return "It starts empty."
    kit, sizes, is_even = rules.kit, set(), True
    for sides in (rules.players.side_counts[0], rules.players.side_counts[-1]):
        layout = kit.layout(sides)
        for chance in map(Chance, range(_SAMPLES)):
            dealt = kit.deal.draw(chance)
            each = dict.fromkeys(holds.faces.intersection(dealt), holds.copies)
            shares = share_out(kit, layout, dealt, chance)[0]
            for region in layout.of_zone(zone.name):
                sizes.add(len(shares[region]))
                is_even &= dict(Counter(shares[region])) == each
    which = _which(holds, kit)
    if is_even:
        kinds = f"each kind{which}"
        return f"It starts with {_many(holds.copies or 0, 'tile')} of {kinds}, in random order."
    alike = f", with no more than {holds.copies} alike" if holds.copies else ""
    if zone.size or zone.size_per_side:
        return f"It starts full of random tiles{which}{alike}."
    if sizes == {kit.deal.size}:
        return f"It starts with all {_many(kit.deal.size, 'tile')}."
    return f"It starts with all the remaining tiles{which}{alike}."


def _fixed_start(zone: Zone, kit: Kit) -> str:
    places: dict[int, list[str]] = {}
    for place, face in zone.fixed:
        places.setdefault(face, []).append(place)
    laid = "; ".join(f"{kit.tiles[face].name} at {listed(at)}" for face, at in places.items())
    others = "starts empty"
    if holds := zone.holds:
        alike = f", with no more than {holds.copies} alike" if holds.copies else ""
        others = f"gets a random tile{_which(holds, kit)}{alike}"
    return f"It starts with {laid}. Any other place {others}."


def _which(holds: Holding, kit: Kit) -> str:
    """The faces that a zone takes: by the trait that tells them from the rest, else by name."""
    taken = [tile for face, tile in enumerate(kit.tiles) if face in holds.faces]
    if len(taken) == len(kit.tiles):
        return ""
    phrases: dict[int, str] = {}
    for trait in dict.fromkeys(("name", "type", *(key for tile in taken for key in tile.traits))):
        values = dict.fromkeys(tile.trait(trait) for tile in taken)
        is_telling = sum(tile.trait(trait) in values for tile in kit.tiles) == len(taken)
        if is_telling and None not in values:
            phrase = f" whose {trait} is {listed([str(value) for value in values], 'or')}"
            phrases.setdefault(len(values), phrase)  # a suit comes before its sign
    names = listed([*dict.fromkeys(tile.name for tile in taken)])
    return phrases[min(phrases)] if phrases else f" among {names}"


def _grid(kit: Kit, tiles: int) -> Iterator[str]:
    grid = kit.grid
    if not grid.size:
        return
    short = ", the last row short" if grid.size < grid.rows * grid.columns else ""
    shape = f"{_many(grid.rows, 'row')} of {grid.columns}{short}"
    if not tiles:
        yield f"The grid has {shape}, and starts empty."
    elif kit.zones:
        more = "more " if tiles < kit.deal.size else "shuffled "
        yield f"The grid: lay {_many(grid.size, f'{more}tile')} face down in {shape}."
    else:
        yield f"Shuffle, and lay {_many(grid.size, 'tile')} face down in {shape}."
    if kit.pawns:
        yield (
            f"The grid's places are named by column and row, from {grid.names[0]} at the top left "
            f"to {grid.names[-1]}, and numbered from 1 in reading order."
        )
    if kit.stacks:
        sizes = [str(len(s)) for s in split_evenly(range(tiles - grid.size), kit.stacks)]
        stacks = "face-down stacks" if kit.stacks > 1 else "one face-down stack"
        yield f"The rest make {stacks} of {listed(sizes)}."


def _track(name: str, track: Track) -> str:
    facts = [f"starts at {track.start}"]
    if track.min is not None or track.start:
        facts.append(f"goes no lower than {track.min or 0}")
    if track.length:
        facts.append(f"ends at {track.length}")
    owner = "Each side's" if track.per_side else "The"
    return f"{owner} {name} track {listed(facts)}."
