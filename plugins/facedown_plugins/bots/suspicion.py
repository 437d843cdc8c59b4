"""What a rival has seen and kept is likely to be good for it."""

from facedown.plugin import Chance, Node, bits
from facedown_plugins.bots.judge import Judge

_OTHERS_SEEN = 2


def as_rivals_would_have_it(judge: Judge, world: Node, chance: Chance) -> Node:
    """Each tile on a rival's board that only it knows becomes the best for it of a few."""
    state, me = world.state, judge.side
    for region in state.layout.regions:
        rival = region.owner
        if rival is None or rival == me or not region.board:
            continue
        for cell in bits(region.cells & state.occupied):
            if world.knows(rival, cell) and not world.knows(me, cell):
                others = world.candidates(cell)
                picks = (others[chance.below(len(others))] for _ in range(_OTHERS_SEEN))
                worlds = [world, *(world.with_faces({cell: c, c: cell}) for c in picks)]
                standings = [judge.standings(each)[rival] for each in worlds]
                world = worlds[standings.index(max(standings))]
    return world
