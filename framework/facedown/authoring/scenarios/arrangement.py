"""Deals a game as a scenario arranges it."""

import re
from typing import Any

from facedown.engine.course.abilities import moves_at
from facedown.engine.course.setup import lay_out
from facedown.engine.course.turns import next_turn
from facedown.engine.errors import suggest
from facedown.engine.game import Game
from facedown.engine.grid import bits
from facedown.engine.kit import own_key
from facedown.engine.position import faces_of, put_faces
from facedown.engine.program import Block, Rules
from facedown.engine.scheduler import begin
from facedown.engine.state import State
from facedown.engine.tile import EMPTY, UNKNOWN
from facedown.engine.zones import AREA, Region
from facedown.language.nodes import Map, as_list, shown, slug
from facedown.language.problems import fault
from facedown.language.values import optional_integer, read_integer, read_one_of

ANY, GAP, REST = ".", "-", "..."
_ALL_UP = -1


def arrange(rules: Rules, scenario: Map) -> Game:
    """The game at its first choice. Tiles that are not placed are dealt; spare ones are out."""
    players, teams = (optional_integer(scenario, key, 0, 1000) for key in ("players", "teams"))
    state = lay_out(rules, players, teams, _seed_of(scenario))
    state.dealt_as_usual = False
    keeps_its_deal = rules.kit.zones or "seed" in scenario
    if not keeps_its_deal or {"grid", "stacks", "stack_sizes", "areas"} & scenario.keys():
        _deal(state, scenario)
    _set_pieces(state, scenario)
    if "zones" in scenario or "markers" in scenario:
        return Game(_begin_rearranged(state, scenario))
    return Game(begin(state))


def _seed_of(scenario: Map) -> int:
    """A seed may have more digits than any other number of a mod."""
    written = scenario.get("seed", "0")
    if not re.fullmatch(r"-?[0-9]{1,100}", written):
        raise fault(written.place, f"A seed is a whole number, not {shown(written)}.")
    return int(written)


def _begin_rearranged(state: State, scenario: Map) -> State:
    """Rearranges just before the first turn; or at the set-up's first choice, if it has one."""
    between, pending = state.rules.instructions["next-turn"], [scenario]
    usual = between.run

    def first_turn(state: State) -> Block | None:
        if pending:
            rearrange(state, pending.pop())
        return next_turn(state)

    between.run = first_turn
    try:
        begin(state)
    finally:
        between.run = usual
    if pending and state.result is None:
        rearrange(state, scenario)
        state.moves = moves_at(state, state.at)
    return state


def _deal(state: State, scenario: Map) -> None:
    if state.rules.kit.zones:
        raise fault(scenario.place, "This game has zones, so arrange all its tiles under 'zones'.")
    _resize(state, scenario)
    placed = _placed(state, scenario)
    rest = state.deal.draw(state.chance, list(placed.values()))
    layout = state.layout
    stacked = [cell for stack in layout.stacks for cell in bits(state.occupied & stack.cells)[::-1]]
    if len(rest) + len(placed) != state.deal.size:
        raise fault(scenario.place, "These tiles cannot all be dealt in one game.")
    for cell, face in placed.items():
        state._faces[cell] = face
    for cell in (cell for cell in (*bits(state.filled), *stacked) if cell not in placed):
        if rest:
            state._faces[cell] = rest.pop()
        elif cell in stacked:  # tiles that went to the areas come off the stacks' bottoms
            state._faces[cell] = EMPTY
        else:
            raise fault(scenario.place, "Too few tiles are left for the grid. Mark gaps with '-'.")
    for stack in state.layout.stacks:
        put_faces(state, stack, [face for face in faces_of(state, stack) if face != EMPTY])
    put_faces(state, state.layout.out, rest, _ALL_UP)


def _limited(scenario: Map, key: str, most: int, what: str) -> list[Any]:
    entries: list[Any] = scenario.get(key, [])
    if len(entries) > most:
        raise fault(scenario[key].place, f"'{key}' has {len(entries)} entries, for {most} {what}.")
    return entries


def _resize(state: State, scenario: Map) -> None:
    stacks, areas = state.layout.stacks, state.layout.areas
    sizes = _limited(scenario, "stack_sizes", len(stacks), "stacks")
    for stack, size in zip(stacks, sizes, strict=False):
        faces = faces_of(state, stack)
        put_faces(state, stack, faces[: read_integer(size, scenario.place, 0, len(faces))])
    for area, arts in zip(areas, _limited(scenario, "areas", len(areas), "sides"), strict=False):
        if len(arts) > area.size:
            raise fault(arts.place, f"This game has only {area.size} tiles.")
        put_faces(state, area, [0] * len(arts), _ALL_UP)


def _placed(state: State, scenario: Map) -> dict[int, int]:
    kit, written = state.rules.kit, {}
    for row, arts in enumerate(_limited(scenario, "grid", kit.grid.rows, "rows")):
        for column, art in enumerate(arts):
            cell = row * kit.grid.columns + column
            if column >= kit.grid.columns or cell >= kit.grid.size:
                raise fault(art.place, "This row is longer than the grid's.")
            if art == GAP:
                state._faces[cell] = EMPTY
                state.occupied &= ~(1 << cell)
            elif state.occupied >> cell & 1:
                written[cell] = art
            else:
                raise fault(art.place, f"With {len(state.seats)} playing, this cell starts empty.")
    for stack, arts in enumerate(_limited(scenario, "stacks", kit.stacks, "stacks")):
        if len(arts) > len(state.stacks[stack]):
            raise fault(arts.place, f"This stack holds only {len(state.stacks[stack])} tiles.")
        cells = bits(state.occupied & state.layout.stacks[stack].cells)
        written.update(zip(reversed(cells), arts, strict=False))
    for side, arts in enumerate(scenario.get("areas", ())):
        written.update(enumerate(arts, state.layout.areas[side].first))

    supply = state.deal.deck
    return {
        cell: face_of(state, art, supply)
        for cell, art in written.items()
        if art != ANY or state.layout.region(cell).zone is AREA
    }


def _set_pieces(state: State, scenario: Map) -> None:
    kit, at = state.rules.kit, scenario.place
    for side, slots in enumerate(_limited(scenario, "active", len(state.seats), "sides")):
        for slot in slots:
            state.set_active(side, read_one_of(slot, at, "ability", state.abilities[side]), True)
    for name, written in scenario.get("tracks", {}).items():
        track = read_one_of(name, at, "track", kit.tracks)
        for side, position in enumerate(as_list(written)[: len(state.seats)]):
            state.advance(
                track, read_integer(position, at, -(10**6), 10**6) - state.track(track, side), side
            )
    indexes = {face: faces.index(face) for faces in kit.dice.values() for face in faces}
    rolls = (read_one_of(face, at, "die face", indexes) for face in scenario.get("rolls", ()))
    state.fixed_outcomes = tuple(indexes[face] for face in rolls)
    state.log, state.changed, state.triggered, state.laid_open = [], 0, 0, 0


def region_named(state: State, name: Any) -> Region:
    """The region that a scenario calls `deck` or `hand 2`."""
    regions = {region.name: region for region in state.layout.regions}
    return regions[read_one_of(name, name.place, "zone", regions)]


def face_of(state: State, art: Any, supply: list[int]) -> int:
    """Takes a tile with this art out of `supply`."""
    tiles = state.rules.kit.tiles
    if slug(art) not in (tile.art for tile in tiles):
        hint = suggest(art, (tile.art for tile in tiles))
        raise fault(art.place, f"There is no tile {shown(art)}.{hint}")
    for face in supply:
        if tiles[face].art == slug(art):
            supply.remove(face)
            return face
    raise fault(art.place, f"There is no copy of {shown(art)} left.")


def rearrange(state: State, scenario: Map) -> None:
    """A zone that is not listed keeps its number of tiles, and as many of the tiles as it can."""
    written = {region_named(state, name): arts for name, arts in scenario.get("zones", {}).items()}
    before = {region: faces_of(state, region) for region in state.layout.regions}
    supply = [face for faces in before.values() for face in faces if face != EMPTY]
    after = {region: _listed(state, region, arts, supply) for region, arts in written.items()}
    for region in (region for region in before if region not in written):
        after[region] = [_kept(face, supply) for face in before[region]]
    spare = _spare_pile(state, written)
    for region in sorted(after, key=lambda region: region is spare):
        faces = [(supply.pop() if supply else EMPTY) if f == UNKNOWN else f for f in after[region]]
        if region is spare:
            faces, supply = [*supply, *faces], []
        faces = faces if region.board else [face for face in faces if face != EMPTY]
        face_up = (state.showing & region.cells) >> region.first
        if region in written or region is spare:
            face_up = ~0 * (region.zone.seen_by == "all" or region.zone is AREA)
        put_faces(state, region, faces, face_up)
    _put_markers(state, scenario.get("markers", {}))
    state.log, state.triggered, state.scene = [], 0, None  # what was shown is true no longer


def _listed(state: State, region: Region, arts: Any, supply: list[int]) -> list[int]:
    if len(arts) > region.size + (REST in arts):
        raise fault(arts.place, f"The {region.name} has room for only {region.size} tiles.")
    faces = [
        UNKNOWN if art == ANY else EMPTY if art == GAP else face_of(state, art, supply)
        for art in arts
        if art != REST
    ]
    if region.board:
        return faces + [UNKNOWN] * (region.size - len(faces))
    return faces[::-1] if region.zone.shape == "pile" else faces


def _kept(face: int, supply: list[int]) -> int:
    if face not in supply:
        return min(face, UNKNOWN)
    supply.remove(face)
    return face


def _spare_pile(state: State, written: dict[Region, Any]) -> Region:
    """Where tiles that are left over go, and where those that are lacking come from."""
    asked = (region for region, arts in written.items() if REST in arts and not region.board)
    dealt_from = (
        r for r in state.layout.declared if r.zone.holds and not r.board and r not in written
    )
    return next(asked, None) or next(dealt_from, state.layout.out)


def _put_markers(state: State, markers: Any) -> None:
    kit = state.rules.kit
    for name, cells in markers.items():
        marker = read_one_of(name, markers.place, "marker", kit.markers)
        for side, written in enumerate(as_list(cells)[: len(state.seats)]):
            cell = state.layout.cell(written.lower())
            if cell is None:
                raise fault(written.place, f"There is no cell {shown(written)}.")
            key = own_key(marker, side) if marker in kit.pawns else marker
            state.markers = {**state.markers, key: cell}
    state.lift_locks(lambda lock: False)  # a marker may lock its cell
