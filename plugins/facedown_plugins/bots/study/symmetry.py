"""Finds what no rule tells apart, by playing the same moves in a game and in its mirror image."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from math import ceil

from facedown.plugin import CellChoice, Chance, Node, Region, RuleError, State, bits, suppose

_CELL_TRIALS, _CELL_MOVES = 6, 40
_FACE_TRIALS, _FACE_MOVES = 4, 1500


def interchangeable_cells(samples: Sequence[Node], regions: Iterable[Region], heft: float) -> int:
    """The cells of each region whose tiles can be rearranged without changing the game."""
    chance, trials = Chance(0), samples[:: len(samples) // _CELL_TRIALS + 1]

    def is_indifferent(node: Node, region: Region) -> bool:
        state = node.state
        marked = sum({1 << cell for cell in state.markers.values() if cell is not None})
        marked |= sum({1 << mark.cell for mark in state.marks})
        if region.cells & state.layout.posed:
            return False  # tiles that lie by their shapes cannot just be rearranged
        free = bits(
            region.cells & (-1 if region.board else state.occupied) & ~marked & ~state.locked
        )
        cells = dict(zip(free, chance.shuffle(free[:]), strict=True))
        return len(free) < 2 or _plays_alike(node, cells, {}, ceil(_CELL_MOVES / heft) + 2, chance)

    return sum(r.cells for r in regions if trials and all(is_indifferent(n, r) for n in trials))


def interchangeable_sets(start: Node, partners: Sequence[frozenset[int]]) -> list[list[int]]:
    """The sets of partners, if any set could stand for any other, and any member for another."""
    deck, chance = start.state.deal.deck, Chance(0)
    if start.state.rules.kit.matching().tangled or start.state.layout.posed:
        return []
    sets = sorted(map(sorted, {partners[face] for face in deck}))
    shapes = {tuple(deck.count(face) for face in each) for each in sets}
    if len(shapes) != 1 or len({*shapes.pop()}) != 1 or sum(map(len, sets)) != len({*deck}):
        return []
    for _ in range(_FACE_TRIALS):
        others = chance.shuffle([chance.shuffle(each[:]) for each in sets])
        faces = dict(zip(chain(*sets), chain(*others), strict=True))
        if not _plays_alike(start, {}, faces, _FACE_MOVES, chance):
            return []
    return sets


def _plays_alike(
    node: Node, cells: Mapping[int, int], faces: Mapping[int, int], moves: int, chance: Chance
) -> bool:
    """Whether random moves go the same way where tiles lie in other cells, or have other faces."""
    mirror = node.state
    for region, tiles, up in _mirrored(node, cells, faces):
        mirror = suppose(mirror, node.state.layout.regions[region], tiles, up)
    twin = Node(mirror).with_markers(mirror.markers)  # which lists the moves anew
    on_boards = {here: there for here, there in cells.items() if mirror.layout.boards >> here & 1}
    try:
        for _ in range(moves):
            state, options = node.state, _by_meaning(node.state, cells)
            twins = _by_meaning(twin.state, {})
            if options.keys() != twins.keys() or _outline(state) != _outline(twin.state):
                return False
            if not options or (node.is_uncertain and _was_shuffled(state)):
                return True  # a shuffle mixes the two differently
            if _sorted(_mirrored(node, on_boards, faces), state) != _sorted(
                _mirrored(twin, {}, {}), state
            ):
                return False
            move = [*options][chance.below(len(options))]
            node, twin = node.after(options[move]), twin.after(twins[move])
    except RuleError:
        return False
    return True


Contents = list[tuple[int, list[int], int]]
"""For each region with tiles: its number, its faces, and a bit for each face-up one."""


def _mirrored(node: Node, cells: Mapping[int, int], faces: Mapping[int, int]) -> Contents:
    state, contents = node.state, []
    origins = {there: here for here, there in cells.items()}
    for number, region in enumerate(state.layout.regions):
        if held := region.cells & state.occupied:
            end = region.first + region.size if region.board else held.bit_length()
            sources = [origins.get(cell, cell) for cell in range(region.first, end)]
            tiles = [faces.get(node.faces[cell], node.faces[cell]) for cell in sources]
            up = sum((state.showing >> cell & 1) << n for n, cell in enumerate(sources))
            contents.append((number, tiles, up))
    return contents


def _sorted(contents: Contents, state: State) -> Contents:
    """Tiles that leave a board together are piled in the order of their cells."""
    regions = state.layout.regions
    return [
        (number, tiles, up) if regions[number].board else (number, sorted(tiles), up.bit_count())
        for number, tiles, up in contents
    ]


def _by_meaning(state: State, cells: Mapping[int, int]) -> dict[object, str]:
    """The moves, each under the mirror's cell or else under its own name."""
    asker = state.at.asker
    if not isinstance(asker, CellChoice):
        return {move: move for move in state.moves}
    named = {move: asker.cell_of(state, move) for move in state.moves}
    return {move if cell < 0 else cells.get(cell, cell): move for move, cell in named.items()}


def _outline(state: State) -> object:
    ending = state.result and (state.result.winners, state.result.scores)
    written = sorted(mark.text for mark in state.marks)
    return state.side, state.turn, state.tracks, state.side_tracks, state.active, written, ending


def _was_shuffled(state: State) -> bool:
    return any(record[0] == "shuffled" for record in state.log)
