"""Which faces go together, by what the rules name and by what they were seen to do."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator
from contextlib import suppress
from itertools import pairwise

from facedown.plugin import CellChoice, Node, Region, RuleError, Rules, bits, slug
from facedown_plugins.bots.ability_moves import own_moves
from facedown_plugins.bots.study.goals import Goals
from facedown_plugins.bots.study.random_games import Line

_LARGEST_SET = 4
_MOST_TRIES, _MOST_MISSES, _MOST_FORCED = 6000, 3, 4


class TileSets:
    """It decides what a search tries first. Whether tiles do match is left to the rules."""

    def __init__(self, rules: Rules, games: list[Line], goals: Goals) -> None:
        self.partners = _partners(rules, games, goals)
        """By face: those that it may well make a set with."""
        self.names = [
            frozenset(slug(str(tile.trait(trait))) for trait in rules.traits) - {"none"}
            for tile in rules.kit.tiles
        ]
        """By face: its values of the traits that some rule names."""
        values = ([tile.trait(trait) for trait in sorted(rules.traits)] for tile in rules.kit.tiles)
        self.numbers = [sum(v for v in each if isinstance(v, int | float)) for each in values]
        """By face: the sum of those of them that are numbers."""
        self.faces_called: dict[str, set[int]] = {}
        """The same, the other way round."""
        for face, names in enumerate(self.names):
            for name in names:
                self.faces_called.setdefault(name, set()).add(face)
        ends, regions = [game[-1] for game in games], games[0][0].state.layout.regions
        discards = [r for r in regions if r.owner is None and r.zone.seen_by == "all"]
        kept = _faces_in(ends, goals.collections)
        discarded = _faces_in(ends, [region for region in discards if not region.board])
        self.wasted = discarded - kept if kept else set()
        """The faces that were seen to end on an open pile, but never to be won as others are."""


def _faces_in(nodes: list[Node], regions: list[Region]) -> set[int]:
    cells = sum(region.cells for region in regions)
    return {int(node.faces[cell]) for node in nodes for cell in bits(cells & node.state.occupied)}


def _partners(rules: Rules, games: list[Line], goals: Goals) -> list[frozenset[int]]:
    """Tiles that left a board together, score together, or alone share a trait of the rules."""
    tiles, deck = rules.kit.tiles, games[0][0].state.deal.deck
    sets: set[frozenset[int]] = set()
    for before, after in (pair for game in games for pair in pairwise(game)):
        gone = before.state.occupied & ~after.state.occupied & before.state.layout.boards
        if 1 < gone.bit_count() <= _LARGEST_SET and before.state.round == after.state.round:
            sets.add(frozenset(int(before.faces[cell]) for cell in bits(gone)))
    matching = rules.kit.matching()
    for traits in _likenesses(rules, sets):
        groups: dict[Hashable, Counter[int]] = defaultdict(Counter)
        tangled = set[int]().union(*(rules.kit.matching(trait).tangled for trait in traits))
        for face in (face for face in deck if face not in tangled):
            groups[tuple(map(tiles[face].trait, traits))][face] += 1
        sets.update(frozenset(g) for g in groups.values() if 1 < g.total() <= _LARGEST_SET)
    if start := next((node for node in games[0] if node.state.turn), None):
        sets.update([*scoring_pairs(start, goals, matching.tangled.union(*sets))])
    partners: list[frozenset[int]] = [frozenset([face]) for face in range(len(tiles))]
    for faces in sets:
        for face in faces:
            partners[face] |= faces
    for face in matching.tangled:  # it need not match its like, nor what was cleared away with it
        partners[face] = matching.partners[face]
    return partners


def _likenesses(rules: Rules, seen: set[frozenset[int]]) -> list[tuple[str, ...]]:
    """What partners may share: any one trait, unless all sets that were `seen` share them all."""
    traits, tiles = tuple(rules.traits), rules.kit.tiles
    kinds = [{tuple(map(tiles[face].trait, traits)) for face in s} for s in seen if len(s) > 1]
    if len(traits) > 1 and kinds and all(len(each) == 1 for each in kinds):
        return [("art",), traits]
    return [(trait,) for trait in {"art", *traits}]


def scoring_pairs(start: Node, goals: Goals, settled: Collection[int]) -> Iterator[frozenset[int]]:
    """A partner for each face that is not `settled`. It gives up where the first few have none."""
    done, tries, misses = {*settled}, 0, 0
    side, turn = start.state.side, start.state.turn
    with suppress(RuleError):
        start = _past_forced_moves(start, turn)
        for move, face in _choices(start, turn).items():
            if face in done:
                continue
            if tries > _MOST_TRIES or misses >= _MOST_MISSES:
                return
            first = _past_forced_moves(start.after(move), turn)
            before, misses = goals.standing(first.state, side), misses + 1
            for second, other in _choices(first, turn).items():
                tries += 1
                after = _past_forced_moves(first.after(second), turn)
                if goals.standing(after.state, side) > before:
                    done, misses = done | {face, other}, 0
                    yield frozenset([face, other])
                    break


def _choices(node: Node, turn: int) -> dict[str, int]:
    """The moves that choose a face-down tile in this turn, each with the face."""
    state, asker = node.state, node.state.at.asker
    if state.turn != turn or not isinstance(asker, CellChoice):
        return {}
    cells = {move: asker.cell_of(state, move) for move in own_moves(state)}
    down = state.occupied & ~state.showing
    return {move: int(node.faces[c]) for move, c in cells.items() if c >= 0 and down >> c & 1}


def _past_forced_moves(node: Node, turn: int) -> Node:
    for _ in range(_MOST_FORCED):
        if len(node.state.moves) != 1 or node.state.turn != turn:
            break
        node = node.after(node.state.moves[0])
    return node
