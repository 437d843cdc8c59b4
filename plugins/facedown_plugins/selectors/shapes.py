"""Selectors that go by the edges and the cells of tiles that can be seen, and by marks."""

from collections.abc import Collection, Iterable, Set
from functools import lru_cache

from facedown.plugin import (
    MIDDLE,
    FaceTest,
    Kit,
    Mark,
    Name,
    Reads,
    Region,
    RuleError,
    Selector,
    Sides,
    State,
    Stretch,
    Tile,
    bits,
    english,
    listed,
    param,
    slug,
    suggest,
)
from facedown_plugins.phrasing import one_of, the
from facedown_plugins.selectors.faces import SEEN, with_their_tiles
from facedown_plugins.selectors.neighbours import FromCells

MATCH = "`edges` if the edges that meet must be alike, or a trait that the two cells must share."
MARKS = Reads.MARKERS | Reads.GRID | Reads.AREAS | Reads.STACKS
_MOST_EDGES, _CELLS_FOR_A_TRIAL = 6, 2


class Meeting:
    """A test of two cells that share an edge."""

    def __init__(self, kit: Kit, by: str) -> None:
        self._by = slug(by)
        self._edges = [[*map(tile.edge, range(_MOST_EDGES))] for tile in kit.tiles]
        self._from_across = [[parts[::-1] for parts in edges] for edges in self._edges]
        traits = ["art", "type", "name", *{trait: 0 for tile in kit.tiles for trait in tile.traits}]
        self._is_by_edges = self._by == "edges" and any(tile.edges for tile in kit.tiles)
        if not self._is_by_edges and self._by not in traits:
            hint = "" if self._by == "edges" else suggest(self._by, ["edges", *traits])
            raise ValueError(f"No tile has '{by}' to match.{hint}")
        self._partners = () if self._is_by_edges else kit.matching(self._by).partners

    def holds(self, face: int, edge: int, other: int, board: Region) -> bool:
        """Whether `other` suits, where it lies across this edge of `face`."""
        if not self._is_by_edges:
            return other in self._partners[face]
        assert board.board is not None
        return (
            self._edges[face][edge] == self._from_across[other][board.board.lattice.opposite(edge)]
        )

    @lru_cache(maxsize=4096)  # noqa: B019
    def clashes(self, face: int, edge: int, board: Region) -> int:
        """A bit for each face that it does not suit, where that lies across this edge of it."""
        assert board.board is not None
        back, others = board.board.lattice.opposite(edge), range(len(self._edges))
        return sum(1 << other for other in others if not self.holds(other, back, face, board))

    def likeness(self) -> str:
        """That it holds, after "touching that tile"."""
        if self._is_by_edges:
            return "with an edge of the same kind"
        if self._by == "art":
            return "and matching it"
        return f"and of the same {english.spoken(self._by)}"

    def describe(self) -> str:
        """That it holds."""
        if self._is_by_edges:
            return "the two edges must be alike"
        return "the two must " + (
            "match" if self._by == "art" else f"have the same {english.spoken(self._by)}"
        )


class FromTiles(FromCells):
    """Goes from some tiles to others of their boards."""

    reads = SEEN

    of: Selector = param.cells("The tiles to start from.")


class Whole(FromTiles):
    """All the cells of the tiles that cover some cells. A board's ground is no tile."""

    word = "whole"
    example = "whole: $flipped"

    def select(self, state: State, among: int) -> int:
        return among & state.whole_tiles(self.of.cells(state))

    def describe(self) -> str:
        return f"of the whole tile that covers {one_of(self.of)}"

    def phrase(self, noun: str) -> str:
        return super().phrase(noun.replace("tile", "part"))


class Touching(FromTiles):
    """The cells of other tiles that share an edge with some cells."""

    word = "touching"
    example = "touching: {of: $flipped, match: type}"

    match: str | None = param.text(f"Only those that match. {MATCH}", None)

    def prepare(self) -> None:
        super().prepare()
        self._meeting = Meeting(self.kit, self.match) if self.match else None

    def select(self, state: State, among: int) -> int:
        starts, found = self.of.cells(state), 0
        for cell in bits(starts):
            board = state.layout.region(cell)
            around = board.neighbours(cell) & among & state.occupied & ~starts
            if self._meeting is None and board.zone.ground is None:
                found |= around
                continue
            faces = state.faces_in(around | 1 << cell)
            for edge, other in board.across(cell):
                is_a_tile = faces.get(other, board.zone.ground) != board.zone.ground
                found |= (is_a_tile and self._suits(faces, cell, edge, other, board)) << other
        return found

    def _suits(
        self, faces: dict[int, int], cell: int, edge: int, other: int, board: Region
    ) -> bool:
        if self._meeting is None:
            return True
        return cell in faces and self._meeting.holds(faces[cell], edge, faces[other], board)

    def describe(self) -> str:
        how = f" {self._meeting.likeness()}" if self._meeting else ""
        return f"touching {one_of(self.of)}{how}"


def _edge_toward(name: Name | None, state: State, directions: list[str]) -> list[int]:
    """The numbers of all edges, or of the one in a named direction."""
    if name is None:
        return [*range(len(directions))]
    if (direction := name.get(state)) is not None and direction not in directions:
        raise RuleError(
            f"These tiles have the edges {listed(directions)}, and no '{direction}'.", name.place
        )
    return [directions.index(direction)] if direction else []


def _facing(direction: Name) -> str:
    return f"the edge that faces {direction.describe()}"


def _is_called(stretch: Stretch, name: str | None) -> bool:
    return name in (stretch.kind, stretch.region.replace(" ", "-"))


def check_edge(kit: Kit, edge: Name, *others: str) -> None:
    """Refuse a name that is no kind of edge, no region, and none of `others`."""
    rim = [stretch for tile in kit.tiles for stretch in tile.rim]
    known = dict.fromkeys([*(stretch.kind for stretch in rim), *others])
    if not (edge.variable or edge.text in known or any(_is_called(s, edge.text) for s in rim)):
        raise ValueError(f"No tile has the edge '{edge.text}'.{suggest(edge.text, known)}")


class Edge(FaceTest):
    """Tiles that have an edge of some kind, as they lie now."""

    word = "edge"
    example = "edge: {is: road, toward: up}"

    is_: Name = param.name("What lies at the edge.")
    toward: Name | None = param.name("Only at the edge in this direction.", None)

    def prepare(self) -> None:
        check_edge(self.kit, self.is_)

    def faces_wanted(self, state: State) -> Set[int]:
        kind, wanted = self.is_.get(state), set()
        for face, tile in enumerate(self.kit.tiles):
            lattice = tile.lattice or (tile.part and self.kit.tiles[tile.part.whole].lattice)
            edges = _edge_toward(self.toward, state, [*lattice.edges]) if lattice else []
            if any(each.edge in edges and _is_called(each, kind) for each in tile.rim):
                wanted.add(face)
        return with_their_tiles(self.kit, wanted)

    def describe(self) -> str:
        where = _facing(self.toward) if self.toward else "an edge"
        return f"with {self.is_.describe()} at {where}"


def follow(
    state: State, starts: Iterable[tuple[int, str]]
) -> dict[tuple[int, str], list[int | None]]:
    """Each cell and region that is joined to one of these, with the cells across its edges."""
    tiles, waiting, found = state.rules.kit.tiles, [*starts], {}
    faces = dict[int, int]()
    for cell, region in waiting:
        if (cell, region) in found:
            continue
        board = state.layout.region(cell)
        faces |= state.faces_in(board.neighbours(cell) | 1 << cell)
        across = dict(board.across(cell))
        own = [stretch for stretch in tiles[faces[cell]].rim if stretch.region == region]
        found[cell, region] = [across.get(stretch.edge) for stretch in own]
        for each in own:
            if (other := across.get(each.edge)) is not None and other in faces:
                waiting += [(other, s.region) for s in meeting(each, tiles[faces[other]], board)]
    state.trials += len(found) // _CELLS_FOR_A_TRIAL  # so that a bot knows what a long road costs
    return found


def meeting(stretch: Stretch, other: Tile, board: Region) -> list[Stretch]:
    """The one that it runs on into, if any, where `other` lies across its edge."""
    assert board.board is not None
    edge = board.board.lattice.opposite(stretch.edge)
    meets = edge, stretch.parts - 1 - stretch.part, stretch.parts, stretch.kind
    return [each for each in other.rim if (*each[:3], each.kind) == meets]


def stretch_under(state: State, piece: Mark) -> Stretch | None:
    """Where along its tile's edges a piece stands, unless that is the middle or out of sight."""
    rims = (state.rules.kit.tiles[face].rim for face in state.seen_faces(1 << piece.cell))
    return next((each for rim in rims for each in rim if each.spot == piece.spot), None)


def region_under(state: State, piece: Mark) -> tuple[int, str]:
    """The cell and the region that a piece stands on."""
    stretch = stretch_under(state, piece)
    return piece.cell, stretch.region if stretch else piece.spot


def pieces_on_regions(state: State, regions: Collection[tuple[int, str]]) -> list[Mark]:
    """Those that stand on one of them."""
    near = state.pieces_on(sum({1 << cell for cell, _ in regions}))
    return [piece for piece in near if region_under(state, piece) in regions]


class Joined(FromTiles):
    """The tiles of a road, or whatever else runs on through edges of one kind from some tiles."""

    word = "joined"
    example = "joined: {of: $flipped, by: road}"

    by: Name = param.name("What lies at the edges, or one region: `road 2`, or `middle`.")
    toward: Name | None = param.name("Of a tile with several, the one that leaves this way.", None)
    held_by: Sides | None = param.sides("Only from where these sides have a piece.", None)

    def prepare(self) -> None:
        super().prepare()
        self.reads |= MARKS * bool(self.held_by)
        check_edge(self.kit, self.by, MIDDLE)
        rim = (stretch for tile in self.kit.tiles for stretch in tile.rim)
        if not self.by.variable:
            self.follows_edge = next((s.kind for s in rim if _is_called(s, self.by.text)), "")

    def regions(self, state: State) -> dict[tuple[int, str], list[int | None]]:
        """See `follow`."""
        name, starts = self.by.get(state), list[tuple[int, str]]()
        cells, held = self.of.cells(state) & state.layout.boards, None
        if self.held_by:
            owners = self.held_by.get(state)
            held = {region_under(state, p) for p in state.pieces_on(cells) if p.owner in owners}
            cells = sum({1 << cell for cell, _ in held})
        for cell, face in state.faces_in(cells).items():
            board = state.layout.region(cell).board
            assert board is not None
            edges = _edge_toward(self.toward, state, [*board.lattice.edges])
            rim = self.kit.tiles[face].rim
            starts += [(cell, s.region) for s in rim if s.edge in edges and _is_called(s, name)]
            starts += [(cell, MIDDLE)] * (name == MIDDLE)
        return follow(state, (start for start in starts if held is None or start in held))

    def select(self, state: State, among: int) -> int:
        return among & sum({1 << cell for cell, _ in self.regions(state)})

    def name(self) -> str:
        """The road, or whatever it is."""
        if (called := self.by.describe()).startswith("that ") and not self.toward:
            return called  # one region, which a step has just picked out
        road = called if called.startswith(("the ", "your ")) else f"the {called}"
        if self.held_by:
            who = self.held_by.describe()
            piece = "your piece" if who == "you" else f"a piece of {who}"
            road += f" of {piece}"
            if getattr(self.of, "zone", None) and not self.toward:
                return road
        if self.toward:
            return f"{road} that leaves {the(self.of)} by {_facing(self.toward)}"
        return f"{road} through {the(self.of)}"

    def describe(self) -> str:
        return f"of {self.name()}"


class Written(Selector):
    """Cells on which something is written for all to see, or on whose tile it is."""

    word = "written"
    example = "written: hit"
    reads, picks_places = MARKS, True

    text: Name = param.name("What is written; `true` for anything, and `false` for nothing.", True)

    def prepare(self) -> None:
        self._last: tuple[object, dict[str, int]] = None, {}

    def select(self, state: State, among: int) -> int:
        wanted, (marks, by_text) = self.text.get(state), self._last
        if marks is not state.marks:  # loops and bots ask about the same ones again and again
            by_text = {}
            for cell, text in state.writing().items():
                by_text[text] = by_text.get(text, 0) | 1 << cell
            self._last = state.marks, by_text
        is_any = not self.text.variable and wanted in ("true", "false")
        found = sum([cells for text, cells in by_text.items() if is_any or slug(text) == wanted])
        return among & (~found if is_any and wanted == "false" else found)

    def describe(self) -> str:
        if self.text.variable:
            return f"marked with {self.text.describe()}"
        flags = {"true": "with a mark", "false": "with no mark"}
        return flags.get(self.text.text) or f"marked \u201c{self.text.describe()}\u201d"


ALL = (Whole, Touching, Edge, Joined, Written)
