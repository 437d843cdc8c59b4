"""A position of an imagined game, as a search sees it: who knows what, and what chance decides."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress

from facedown.engine.chance import Chance
from facedown.engine.course.abilities import moves_at
from facedown.engine.course.setup import lay_out
from facedown.engine.course.turns import ONLY_SCORE, RoundIsScored
from facedown.engine.grid import bits
from facedown.engine.imagining.belief import Belief
from facedown.engine.imagining.grounds import lays_tiles
from facedown.engine.imagining.knowers import apply_clues, cell_of, conceal, spread_news
from facedown.engine.kit import Json
from facedown.engine.knowledge.asking import target_of
from facedown.engine.knowledge.redaction import witnessed
from facedown.engine.operations.scenes import UNMARKED
from facedown.engine.position import put_faces
from facedown.engine.program import Instruction, Rules
from facedown.engine.scheduler import Runner, begin, play
from facedown.engine.spelling import cell_of_place, stack_heights
from facedown.engine.state import State
from facedown.engine.tile import Concealed
from facedown.engine.zones import Region

_CELLS_FOR_A_MOVE, _PLACEMENTS_FOR_A_MOVE, _TRIALS_FOR_A_MOVE = 800, 8, 2


class Node:
    """Every tile has a face here, but only some sides know it. No method changes a node."""

    __slots__ = (
        "die",
        "faces",
        "found",
        "is_answer",
        "is_uncertain",
        "learnt",
        "records",
        "state",
        "toil",
    )

    def __init__(self, state: State, learnt: int = 0, toil: int = 0) -> None:
        self.state = state
        self.toil = toil
        """What it cost to imagine this game or to make the last move, beyond one plain move."""
        self.faces = state._faces
        """By cell: the true face."""
        self.records = state.log
        """What the last move did. The state gives them up once it is copied."""
        self.learnt = learnt
        """How many tiles the movers have found out about since the game was imagined."""
        self.found: Sequence[int] = ()
        """The cells, before the last move, of the tiles that it showed to its maker anew."""
        self.die: tuple[str, ...] = ()
        """The faces of the die that the last move rolled."""
        self.is_uncertain = False
        """Whether the last move hung on more than one such tile or die, or is an answer."""
        self.is_answer = False
        """Whether the rules answered the last move by a secret that its maker was not shown."""

    @classmethod
    def dealt(cls, rules: Rules, seats: tuple[tuple[int, ...], ...], seed: int) -> Node:
        """A new game, at its first choice."""
        sizes = tuple(map(len, seats))
        state = lay_out(rules, sum(sizes), sizes if max(sizes) > 1 else None, seed)
        state.scene = UNMARKED
        conceal(state, state.occupied)
        spread_news(begin(state), 0)
        belief = Belief(rules, len(seats))
        belief.observe(witnessed(state, None, 0))
        apply_clues(state, belief)
        return cls(state, toil=state.events)

    def after(self, move: str, roll: int | None = None) -> Node:
        """The node after a legal move. `roll` is the index of the face on which a die falls."""
        before = self.state
        state = before.copy()
        if roll is not None:
            state.fixed_outcomes = (roll,)
        state.looked_at = state.trials = 0
        play(runner := Runner(state), move)
        found, was_told = spread_news(state, before.side)
        node = Node(state, self.learnt + len(found), _toil(runner))
        if was_told or state.looked_at & ~(1 << before.side):
            was_told, node.is_answer = True, state.chance.pool == before.chance.pool
        if found:
            try:
                node.found = [cell_of(self.faces, each.tile, each.first) for each in found]
            except ValueError:  # one of them lay turned
                was_told = True
        if state.chance.pool != before.chance.pool:
            dice = [record[3] for record in state.log if record[0] == "rolled"]
            if len(dice) == 1 and roll is None and not found:
                node.die = state.rules.kit.dice[dice[0]]
            was_told |= not node.die
        node.is_uncertain = was_told or len(found) > 1
        return node

    def target(self, move: str) -> Json | None:
        """What a legal move points at, as in a view."""
        return target_of(self.state, move)

    def cell_of(self, move: str) -> int | None:
        """The cell that a legal move points at, if any."""
        layout, target = self.state.layout, self.target(move) or {}
        return cell_of_place(layout, stack_heights(layout, self.state.occupied), target)

    def knows(self, side: int, cell: int) -> bool:
        """Whether `side` knows the face in `cell`."""
        face = self.faces[cell]
        return type(face) is not Concealed or bool(face.knowers >> side & 1)

    def known(self, side: int, cells: int) -> dict[int, int]:
        """By cell: the faces among `cells` that `side` knows."""
        faces = self.faces
        return {
            cell: face
            for cell in bits(cells & self.state.occupied)
            if type(face := faces[cell]) is not Concealed or face.knowers >> side & 1
        }

    def is_common_knowledge(self) -> bool:
        """Whether no side knows a tile that another does not."""
        return not any(face.knowers for face in self.faces if type(face) is Concealed)

    def pool(self, cell: int) -> Hashable:
        """The same for the tiles that could each be the other."""
        face = self.faces[cell]
        return (face.pool, face.barred) if type(face) is Concealed else None

    def candidates(self, cell: int) -> list[int]:
        """The cells whose tile, as far as the mover knows, is as likely to be the one in `cell`."""
        tile, side = self.faces[cell], self.state.side
        assert type(tile) is Concealed
        faces, pool, barred, found = self.faces, tile.pool, tile.barred, []
        hidden = self.state.occupied & ~self.state.showing
        for region in self.state.layout.touched(hidden):
            end = (hidden & region.cells).bit_length()
            found += [
                other
                for other, face in enumerate(faces[region.first : end], region.first)
                if type(face) is Concealed and face.pool is pool and not face.knowers >> side & 1
            ]
        return [c for c in found if faces[c] not in barred or c == cell] if barred else found

    def with_faces(self, sources: Mapping[int, int]) -> Node:
        """Each of these cells gets the face of another. Who knows its tile stays the same."""
        node = Node(self.state.copy(), self.learnt)
        for cell, source in sources.items():
            tile, face = self.faces[cell], self.faces[source]
            node.faces[cell] = tile.as_face(face) if type(tile) is Concealed else int(face)
        return node

    def blurred(self, chance: Chance) -> Node:
        """The tiles that the mover does not know, dealt anew, so that it cannot gain from them."""
        side, pools = self.state.side, dict[object, list[int]]()
        for cell, face in enumerate(self.faces):
            if type(face) is Concealed and not face.knowers >> side & 1:
                pools.setdefault(face.pool, []).append(cell)
        cells = [cell for pool in pools.values() for cell in pool]
        sources = [cell for pool in pools.values() for cell in chance.shuffle(pool)]
        return self.with_faces(dict(zip(cells, sources, strict=True)))

    def with_markers(self, markers: Mapping[str, int | None]) -> Node:
        """The same question, with the markers standing elsewhere."""
        state = self.state.copy()
        state.markers = markers
        state.moves = moves_at(state, state.at)
        return Node(state, self.learnt)

    def with_chance(self, seed: int) -> Node:
        """The same, with other rolls and shuffles to come."""
        state = self.state.copy()
        state.chance = Chance(seed)
        return Node(state, self.learnt)

    def at_random(self, chance: Chance, most: int) -> tuple[State, int]:
        """The state after random moves, to the round's end at most, and how many were made."""
        state = self.state.copy()
        runner, rounds, made = Runner(state), state.rounds_done, 0
        while made < most and state.moves and state.rounds_done == rounds:
            play(runner, state.moves[chance.below(len(state.moves))])
            made += 1
        return state, made

    def scored(self) -> State:
        """The state as if the round ended here. It serves to be measured, and not to play on."""
        state = self.state.copy()
        rounds = state.rules.round
        assert rounds is not None
        state.at, state.moves = Instruction.leading_to(rounds.end.entry), ONLY_SCORE
        with suppress(RoundIsScored):
            play(Runner(state), *ONLY_SCORE)
        return state


def _toil(runner: Runner) -> int:
    """It takes work to go through loops, to list the ways to lay a tile, and to copy a table."""
    state = runner._state
    toil = runner._passes * 2 // 3 + len(state._faces) // _CELLS_FOR_A_MOVE
    if len(state.moves) >= _PLACEMENTS_FOR_A_MOVE and lays_tiles(state.at):
        toil += len(state.moves) // _PLACEMENTS_FOR_A_MOVE
    return toil + state.trials // _TRIALS_FOR_A_MOVE


def suppose(state: State, region: Region, faces: Sequence[int], face_up: int = 0) -> State:
    """A copy in which a region holds these faces, with a bit in `face_up` for each open one."""
    state = state.copy()
    put_faces(state, region, faces[: region.size], face_up)
    return state
