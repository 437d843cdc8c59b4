"""Puts tiles where a scenario says, in any zone, and deals the others round them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from facedown.authoring.scenarios.lying import (
    ANY,
    GAP,
    REST,
    Lying,
    cell_named,
    faces_with,
    first_cells,
    read_lying,
    tiles_in,
)
from facedown.engine.errors import Place, suggest
from facedown.engine.grid import bits
from facedown.engine.operations.marks import rub_out_backs
from facedown.engine.operations.posing import cells_of_tile
from facedown.engine.poses import Pose
from facedown.engine.position import put_faces
from facedown.engine.state import State
from facedown.engine.tile import EMPTY, UNKNOWN
from facedown.engine.zones import AREA, GRID, Region
from facedown.language.nodes import shown
from facedown.language.problems import fault

Written = Mapping[Region, Sequence[Any] | Mapping[Any, Any]]
"""By zone: its tiles in a list, a pile's from the top; or a board's by place."""


class _Content(NamedTuple):
    """What is to lie in one cell. UNKNOWN is any tile that is left."""

    face: int
    is_up: bool = False


def place_tiles(state: State, written: Written, at: Place, deals_afresh: bool = False) -> None:
    """A zone that is not listed keeps its number of tiles, and as many of the tiles as it can."""
    placer = _Placer(state, at, deals_afresh)
    for region, tiles in written.items():
        placer.write(region, tiles)
    placer.finish(_spare_pile(state, written))


def _spare_pile(state: State, written: Written) -> Region:
    """Where tiles that are left over go, and where those that are lacking come from."""
    asked = (region for region, arts in written.items() if REST in arts and not region.board)
    dealt_from = (
        r for r in state.layout.declared if r.zone.holds and not r.board and r not in written
    )
    return next(asked, None) or next(dealt_from, state.layout.out)


def _shows_its_tiles(region: Region) -> bool:
    return region.zone.seen_by == "all" or region.zone is AREA


class _Placer:
    """Plans all of the table, before any of it is changed."""

    def __init__(self, state: State, at: Place, deals_afresh: bool) -> None:
        self._state, self._kit, self._at = state, state.rules.kit, at
        self._regions = [r for r in state.layout.regions if r not in state.layout.tallies.values()]
        self._deals_afresh, self._box = deals_afresh, state.deal.deck
        self._supply = [f for r in self._regions if not deals_afresh for f in tiles_in(state, r)]
        self._named: list[tuple[int | None, int]] = []
        """Each tile that the scenario names, after the side that gets it."""
        self._plan: dict[int, _Content] = {}
        """By cell, in the order in which they get tiles that are left."""
        self._cleared = 0
        """The cells whose present tiles do not stay."""

    def write(self, region: Region, tiles: Sequence[Any] | Mapping[Any, Any]) -> None:
        """Take in what the scenario says of one zone."""
        if region not in self._regions:
            raise fault(self._at, f"The {region.name} are those on its board, so arrange that.")
        if isinstance(tiles, Mapping):
            self._write_places(region, tiles)
        else:
            self._write_list(region, tiles)

    def _write_places(self, region: Region, tiles: Mapping[Any, Any]) -> None:
        zone = region.zone
        if not region.board:
            raise fault(self._place_of(tiles), f"The {region.name} is no board, so list its tiles.")
        is_full = zone.ground is None and not region.cells & ~self._state.occupied
        if not (is_full or zone is GRID or zone.holds or zone.fixed):
            self._cleared |= region.cells
        for place, tile in tiles.items():
            self._put(region, cell_named(region, place), tile, lays_out=True)

    def _write_list(self, region: Region, tiles: Sequence[Any]) -> None:
        listed, at = [tile for tile in tiles if tile != REST], self._place_of(tiles)
        if listed and (region.zone.reach or region.zone.ground is not None):
            example = f"{{'{region.label(region.first + region.size // 2)}': {listed[0]}}}"
            raise fault(at, f"Give the tiles of the {region.name} by place, as in {example}.")
        if len(listed) > region.size:
            raise fault(at, f"The {region.name} has room for only {region.size} tiles.")
        self._cleared |= region.cells
        cells = range(region.first, region.first + len(listed))
        for cell, tile in zip(
            cells[:: -1 if region.zone.shape == "pile" else 1], listed, strict=True
        ):
            if tile != ANY or cell not in self._plan:
                self._put(region, cell, tile, lays_out=False)
        if region.board and not region.zone.reach and region.zone.ground is None:
            for cell in bits(region.cells):
                self._plan.setdefault(cell, _Content(UNKNOWN, _shows_its_tiles(region)))

    def _place_of(self, written: Any) -> Place:
        return getattr(written, "place", self._at)

    def _put(self, region: Region, cell: int, written: Any, lays_out: bool) -> None:
        lying, ground = read_lying(self._kit, written), region.zone.ground
        is_up = lying.way == "up" if lying.way else _shows_its_tiles(region)
        if ground is not None and lying.art in (ANY, GAP, self._kit.tiles[ground].art):
            parts = {cell: ground}
        elif lying.art in (ANY, GAP):
            parts = {cell: UNKNOWN if lying.art == ANY else EMPTY}
        else:
            face = self._take(lying, written, region.owner)
            parts, can_spread = {cell: face}, is_up or ground is not None
            if lying.pose or (lays_out and can_spread):
                pose = self._pose(face, lying, written)
                if len(pose.faces) > 1 and not can_spread:
                    raise fault(written.place, "A tile over several cells cannot lie face down.")
                parts = self._laid(region, cell, pose, written)
        if taken := sorted(parts.keys() & self._plan.keys()):
            where = region.label(taken[0])
            raise fault(written.place, f"Two tiles would lie on {where} of the {region.name}.")
        self._plan.update({each: _Content(face, is_up) for each, face in parts.items()})

    def _take(self, lying: Lying, written: Any, owner: int | None) -> int:
        """One that has been dealt, or else one from the box."""
        if not (faces := faces_with(self._kit, lying.art)):
            hint = suggest(lying.art, (tile.art for tile in self._kit.in_the_box().values()))
            raise fault(written.place, f"There is no tile {shown(lying.art)}.{hint}")
        faces = [face for n, face in enumerate(faces, 1) if lying.number in ("", str(n))]
        face = next((face for face in (*self._supply, *self._box) if face in faces), None)
        if face is None:
            raise fault(written.place, f"There is no copy of {shown(written)} left.")
        self._box.remove(face)
        if face in self._supply:
            self._supply.remove(face)
        else:
            self._deals_afresh = True
        self._named.append((owner, face))
        return face

    def _pose(self, face: int, lying: Lying, written: Any) -> Pose:
        poses = {pose.name: pose for pose in self._kit.poses.of[face]}
        if lying.pose not in poses:
            ways = ", ".join(f"'{Lying(lying.art, pose=name)}'" for name in poses)
            raise fault(written.place, f"This tile can lie only as {ways}.")
        return poses[lying.pose]

    def _laid(self, region: Region, anchor: int, pose: Pose, written: Any) -> dict[int, int]:
        if not region.board:
            raise fault(written.place, "Only on a board does a tile lie turned.")
        lattice = self._kit.tiles[pose.whole].lattice
        if len(pose.faces) == 1:
            return {anchor: pose.faces[0]}
        if lattice is not region.board.lattice or not region.covered(anchor, pose.offsets):
            raise fault(written.place, f"{shown(written)} does not fit there on the {region.name}.")
        return dict(zip(bits(region.covered(anchor, pose.offsets)), pose.faces, strict=True))

    def finish(self, spare: Region) -> None:
        """Deal the other tiles, and change the table."""
        state, plan = self._state, self._plan
        if self._deals_afresh:
            self._supply = state.deal.draw(state.chance, [face for _, face in self._named])
            if len(self._supply) + len(self._named) != state.deal.size:
                raise fault(self._at, "These tiles cannot all be dealt in one game.")
        self._keep_what_is_not_listed()
        lacking = (cell for cell, content in plan.items() if content.face == UNKNOWN)
        for cell in sorted(lacking, key=lambda cell: spare.cells >> cell & 1):
            if not self._supply and self._deals_afresh and state.layout.grid.cells >> cell & 1:
                raise fault(self._at, "Too few tiles are left for the grid. Mark gaps with '-'.")
            plan[cell] = plan[cell]._replace(face=self._supply.pop() if self._supply else EMPTY)
        before = state._faces[:]
        for region in self._regions:
            self._fill(region, self._supply if region is spare else [])
        for board, tally in state.layout.tallies.items():
            put_faces(state, tally, tiles_in(state, board))
        rub_out_backs(
            state, sum(1 << c for c, face in enumerate(before) if face != state._faces[c])
        )

    def _keep_what_is_not_listed(self) -> None:
        """A tile that is named for a side comes from that side's own zones, if it can."""
        state, claimed, last = self._state, Counter(self._named), list[int]()
        for region in self._regions:
            for cell in first_cells(state, region):
                claim = region.owner, self._kit.poses.pose(state._faces[cell]).whole
                gives_it_up = region.owner is not None and claimed[claim] > 0
                claimed[claim] -= gives_it_up
                if gives_it_up:
                    last.append(cell)
                else:
                    self._keep(cell)
        for cell in last:
            self._keep(cell)

    def _keep(self, first: int) -> None:
        state, face = self._state, self._state._faces[first]
        cells = (
            bits(cells_of_tile(state, first, face)) if face >= self._kit.poses.wholes else [first]
        )
        if self._cleared >> first & 1 or not self._plan.keys().isdisjoint(cells):
            return
        whole = self._kit.poses.pose(face).whole
        if whole in self._supply:
            self._supply.remove(whole)
            self._plan.update({c: _Content(state._faces[c], state.is_face_up(c)) for c in cells})
        elif len(cells) == 1 and not state.layout.grounded >> first & 1:
            self._plan[first] = _Content(UNKNOWN, state.is_face_up(first))

    def _fill(self, region: Region, left_over: list[int]) -> None:
        state, ground, is_up = self._state, region.zone.ground, _shows_its_tiles(region)
        contents = [_Content(face, is_up) for face in left_over]
        for cell in range(region.first, region.first + region.size):
            if ground is not None:
                is_shown = is_up or bool((state.showing & ~self._cleared) >> cell & 1)
                contents.append(self._plan.get(cell, _Content(ground, is_shown)))
            elif (content := self._plan.get(cell, _Content(EMPTY))).face != EMPTY or region.board:
                contents.append(content)
        face_up = sum(content.is_up << index for index, content in enumerate(contents))
        put_faces(state, region, [content.face for content in contents], face_up)
