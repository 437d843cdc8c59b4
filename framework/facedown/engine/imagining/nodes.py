"""A position of an imagined game, as a search sees it: who knows what, and what chance decides.

Who knows a tile is noted on its `Concealed` face, so that it follows the tile.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress

from facedown.engine.chance import Chance
from facedown.engine.course.abilities import moves_at
from facedown.engine.course.setup import lay_out
from facedown.engine.grid import bits, runs
from facedown.engine.history import EVERYONE, NOBODY, POSING, SOURCE, TARGET, Record, left_unseen
from facedown.engine.imagining.belief import Belief
from facedown.engine.imagining.grounds import lays_tiles
from facedown.engine.kit import Json
from facedown.engine.knowledge.asking import target_of
from facedown.engine.knowledge.redaction import witnessed
from facedown.engine.operations.scenes import UNMARKED
from facedown.engine.position import put_faces
from facedown.engine.program import BEGIN, Instruction, Rules
from facedown.engine.scheduler import Runner, begin, play
from facedown.engine.spelling import cell_of_place, stack_heights
from facedown.engine.state import State
from facedown.engine.tile import Concealed
from facedown.engine.zones import Region, cells_of

_CELLS_FOR_A_MOVE, _PLACEMENTS_FOR_A_MOVE = 800, 8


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
        state.looked_at = 0
        play(runner := Runner(state), move)
        found, was_told = spread_news(state, before.side)
        node = Node(state, self.learnt + len(found), _toil(runner))
        if was_told or state.looked_at & ~(1 << before.side):
            was_told, node.is_answer = True, state.chance.pool == before.chance.pool
        if found:
            try:
                node.found = [cell_of(self.faces, tile) for tile in found]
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
        state.at = Instruction.leading_to(rounds.end.entry)
        state.moves, state.round = (BEGIN,), state.rules.turn_limit  # which spares the next deal
        play(Runner(state), BEGIN)
        return state


def _toil(runner: Runner) -> int:
    """It takes work to go through loops, to list the ways to lay a tile, and to copy a table."""
    state = runner._state
    toil = runner._passes * 2 // 3 + len(state._faces) // _CELLS_FOR_A_MOVE
    if len(state.moves) >= _PLACEMENTS_FOR_A_MOVE and lays_tiles(state.at):
        toil += len(state.moves) // _PLACEMENTS_FOR_A_MOVE
    return toil


def suppose(state: State, region: Region, faces: Sequence[int], face_up: int = 0) -> State:
    """A copy in which a region holds these faces, with a bit in `face_up` for each open one."""
    state = state.copy()
    put_faces(state, region, faces[: region.size], face_up)
    return state


_Seen = dict[int, tuple[Concealed, int]]
"""By identity: each tile that a move showed, and who knows it now."""


def known_by(state: State, face: int, knowers: int) -> int:
    """`face` as these sides know it: a plain number, if that is all of them."""
    if not ~knowers & (1 << len(state.seats)) - 1:
        return int(face)
    tile = Concealed(face)
    tile.knowers = knowers
    return tile


def cell_of(faces: list[int], tile: Concealed) -> int:
    """Where this very tile is, and not another with its face."""
    cell = faces.index(tile)
    while faces[cell] is not tile:
        cell = faces.index(tile, cell + 1)
    return cell


def conceal(state: State, cells: int) -> None:
    """Let nobody know the face-down tiles among `cells`, but for an owner who sees them."""
    faces, layout = state._faces, state.layout
    cells &= state.occupied & ~state.showing
    for cell in bits(cells):
        faces[cell] = Concealed(faces[cell])
    for cell in bits(cells & layout.private):
        faces[cell] = known_by(state, faces[cell], 1 << layout.region(cell).number)


def conceal_as_believed(state: State, belief: Belief, side: int, in_sight: int) -> None:
    """Mark a game that `side` has just imagined with what it knows, and knows others to know."""
    faces, private, mine = state._faces, state.layout.private, 1 << side
    hidden, witnesses, known = state.occupied & ~state.showing, belief.witnesses, belief.faces
    for start, end in runs(hidden):
        faces[start:end] = map(Concealed, faces[start:end])
    for cell in {*witnesses, *known, *bits(hidden & (private | in_sight))}:
        if cell < 0 or type(tile := faces[cell]) is not Concealed:
            continue
        knowers = witnesses.get(cell, 0)
        if private >> cell & 1:
            knowers |= 1 << state.layout.region_by_cell[cell].number
        if known.get(cell) == tile or in_sight >> cell & 1:
            # What no side was seen to look at was announced, or follows from the rules.
            faces[cell] = known_by(state, tile, knowers | mine if knowers else -1)
        elif knowers:
            tile.knowers = knowers & ~mine
    apply_clues(state, belief)


def conceal_alike(state: State, model: State) -> None:
    """Mark another deal of the same tiles as `model` is marked."""
    faces = state._faces
    for start, end in runs(state.occupied & ~state.showing):
        for cell, tile in enumerate(model._faces[start:end], start):
            if type(tile) is Concealed:
                faces[cell] = tile.as_face(faces[cell])


def apply_clues(state: State, belief: Belief) -> None:
    """Narrow down what each newly concealed tile could be."""
    faces = state._faces
    for (cells, wanted), (least, most) in belief.clues.items():
        for cell in cells if least or not most else ():
            if type(clued := faces[cell]) is Concealed:
                if not most:
                    clued.barred |= wanted
                elif clued.pool is None or len(cells) < len(clued.pool):
                    clued.pool = cells
    layout = state.layout
    for cell in bits(layout.grounded and layout.grounded | cells_of(layout.tallies.values())):
        if type(laid := faces[cell]) is Concealed:
            laid.pool = frozenset([cell])  # exchanging it with another would tear a tile apart


def spread_news(state: State, side: int) -> tuple[list[Concealed], bool]:
    """Update who knows what by the events of one move.

    Returns the tiles that `side` has found out about, and whether it was told of others too.
    """
    seen: _Seen = {}
    was_told = False
    for index, record in enumerate(state.log):
        kind = record[0]
        if kind == "revealed" or kind == "moved" or kind == "peeked":
            if kind == "moved" and left_unseen(record):
                _hide_the_hand(state, record, seen)
            if type(tile := record[-1]) is Concealed and record[1] != NOBODY:
                knowers = seen[id(tile)][1] if id(tile) in seen else tile.knowers
                seen[id(tile)] = tile, -1 if record[1] == EVERYONE else knowers | 1 << record[1]
        elif kind in POSING:
            _pose(state, record)
        elif kind == "told":
            was_told |= _hear(state, record, side, seen)
        elif kind == "maybe_swapped":
            _hide_the_swap(state, record, state.log[index:], seen)
        elif kind == "shuffled":
            found = _settle(state, side, seen)
            _after_a_shuffle(state, state.log[index:])
            return found, True
    return _settle(state, side, seen) if seen else [], was_told


def _pose(state: State, record: Record) -> None:
    """Only those who see its board know what has been laid in secret."""
    for cell, _ in record[-1] if record[1] != EVERYONE else ():
        if not state.showing >> cell & 1:
            knowers = 0 if record[1] == NOBODY else 1 << record[1]
            state._faces[cell] = tile = known_by(state, state._faces[cell], knowers)
            if type(tile) is Concealed:
                tile.pool = frozenset([cell])


def _hide_the_swap(state: State, swap: Record, later: list[Record], seen: _Seen) -> None:
    """Only the side that may have swapped two tiles still knows which is which."""
    shown = {id(record[-1]) for record in later if record[0] == "revealed"}
    for cell in bits(swap[3] & state.occupied & ~state.showing):
        if type(tile := state._faces[cell]) is Concealed or id(tile) not in shown:
            _keep_from_all_but(state, cell, swap[2], seen)


def _hide_the_hand(state: State, move: Record, seen: _Seen) -> None:
    """Only its owner knows which tiles are left in a hand, once one has gone from it unseen."""
    hand = state.layout.region(move[SOURCE])
    cells = hand.cells
    if move[1] != EVERYONE:
        cells |= 1 << move[TARGET]
    for cell in bits(cells & state.occupied & ~state.showing):
        _keep_from_all_but(state, cell, hand.number, seen)


def _keep_from_all_but(state: State, cell: int, side: int, seen: _Seen) -> None:
    if type(tile := state._faces[cell]) is Concealed:
        knowers = seen[id(tile)][1] if id(tile) in seen else tile.knowers
        seen[id(tile)] = tile, knowers & 1 << side
    else:
        state._faces[cell] = known_by(state, tile, 1 << side)


def _settle(state: State, side: int, seen: _Seen) -> list[Concealed]:
    found = []
    for tile, knowers in seen.values():
        with suppress(ValueError):  # a tile that has been laid out has other faces now
            state._faces[cell_of(state._faces, tile)] = known_by(state, tile, knowers)
        if (knowers & ~tile.knowers) >> side & 1:
            found.append(tile)
    return found


def _hear(state: State, told: Record, side: int, seen: _Seen) -> bool:
    """A clue on one tile of a board counts as seeing it. Returns whether any other was news."""
    is_news = False
    for clue in told[-1]:
        if clue.cells.bit_count() == 1 and clue.cells & state.layout.boards:
            if type(tile := state._faces[clue.cells.bit_length() - 1]) is Concealed:
                seen[id(tile)] = tile, -1
        elif not is_news:
            tiles = (state._faces[cell] for cell in bits(clue.cells))
            is_news = any(type(t) is Concealed and not t.knowers >> side & 1 for t in tiles)
    return is_news


def _after_a_shuffle(state: State, records: list[Record]) -> None:
    """Faces no longer tell which tile went where, so all is lost where shuffled ones may lie."""
    layout, lost, looks = state.layout, 0, []
    for record in records:
        if record[0] == "shuffled":
            lost |= record[3]
        elif record[0] == "moved":
            region = layout.region(record[TARGET])
            lost |= 1 << record[TARGET] if region.board else region.cells
        elif record[0] in ("peeked", "revealed"):
            looks.append((record[3], record[1]))
    faces = state._faces
    for cell in bits(state.showing):
        faces[cell] = int(faces[cell])
    conceal(state, lost)
    for cell, audience in looks:
        if type(tile := faces[cell]) is Concealed and layout.boards >> cell & 1:
            knowers = -1 if audience == EVERYONE else tile.knowers | 1 << audience
            faces[cell] = known_by(state, tile, knowers)
