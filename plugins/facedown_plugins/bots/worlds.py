"""Changes imagined games, so that they say more than as many fair deals would."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from facedown.plugin import Belief, Chance, Node, bits
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.study.study import Study

_OTHERS_SEEN = 2


def has_binding_scenes(belief: Belief, study: Study) -> bool:
    """Whether the bot has witnessed more than clues can say, other than of collected tiles."""
    return any(
        scene.links or (cell >= 0 and all(not r.cells >> cell & 1 for r in study.goals.collections))
        for scene in belief.scenes
        for cell in [scene.trail.cells[tile] for tile in scene.tiles] or [-1]
    )


def with_opposites(worlds: Iterator[Node], numbers: Sequence[float]) -> Iterator[Node]:
    """Each is followed by one with low unknown tiles where it has high ones, so luck evens out."""
    for world in worlds:
        yield world
        state, pools = world.state, defaultdict[Hashable, list[int]](list)
        hidden = bits(state.occupied & ~state.showing)
        for cell in sorted(hidden, key=lambda cell: numbers[world.faces[cell]]):
            if not world.knows(state.side, cell):
                pools[world.pool(cell)].append(cell)
        pairs = (zip(pool, reversed(pool), strict=True) for pool in pools.values())
        yield world.with_faces({cell: other for each in pairs for cell, other in each})


def as_rivals_would_have_it(world: Node, evaluator: Evaluator, chance: Chance) -> Node:
    """Each tile on a rival's board that only it knows becomes the best for it of a few."""
    state = world.state
    for region in state.layout.regions:
        rival = region.owner
        if rival is None or rival == evaluator.side or not region.board:
            continue
        for cell in bits(region.cells & state.occupied & ~state.layout.grounded):
            if world.knows(rival, cell) and not world.knows(evaluator.side, cell):
                others = world.candidates(cell)
                picks = (others[chance.below(len(others))] for _ in range(_OTHERS_SEEN))
                worlds = [world, *(world.with_faces({cell: c, c: cell}) for c in picks)]
                standings = [evaluator.standings(each)[rival] for each in worlds]
                world = worlds[standings.index(max(standings))]
    return world
