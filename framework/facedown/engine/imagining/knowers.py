"""Who knows each tile of an imagined game.

That is noted on its `Concealed` face, so that it follows the tile.
"""

from dataclasses import dataclass

from facedown.engine.grid import bits, runs
from facedown.engine.history import EVERYONE, NOBODY, POSING, SOURCE, TARGET, Record, left_unseen
from facedown.engine.imagining.belief import Belief
from facedown.engine.state import State
from facedown.engine.tile import Concealed
from facedown.engine.zones import cells_of


@dataclass(slots=True)
class Shown:
    """A tile that a move showed or hid, who knows it now, and where it was first and last met."""

    tile: Concealed
    knowers: int
    first: int
    last: int


_Seen = dict[int, Shown]
"""By the identity of the tile."""


def known_by(state: State, face: int, knowers: int) -> int:
    """`face` as these sides know it: a plain number, if that is all of them."""
    if not ~knowers & (1 << len(state.seats)) - 1:
        return int(face)
    tile = Concealed(face)
    tile.knowers = knowers
    return tile


def cell_of(faces: list[int], tile: Concealed, likely: int) -> int:
    """Where this very tile is, and not another with its face."""
    if faces[likely] is tile:
        return likely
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


def spread_news(state: State, side: int) -> tuple[list[Shown], bool]:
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
                shown = _met(seen, tile, record[SOURCE])
                shown.knowers |= -1 if record[1] == EVERYONE else 1 << record[1]
                shown.last = record[TARGET if kind == "moved" else SOURCE]
        elif kind in POSING:
            _pose(state, record)
        elif kind == "told":
            was_told = _hear(state, record, side, seen, was_told)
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
        _met(seen, tile, cell).knowers &= 1 << side
    else:
        state._faces[cell] = known_by(state, tile, 1 << side)


def _met(seen: _Seen, tile: Concealed, cell: int) -> Shown:
    if (shown := seen.get(id(tile))) is None:
        shown = seen[id(tile)] = Shown(tile, tile.knowers, cell, cell)
    return shown


def _settle(state: State, side: int, seen: _Seen) -> list[Shown]:
    faces, found = state._faces, []
    for shown in seen.values():
        tile = shown.tile
        if (shown.knowers & ~tile.knowers) >> side & 1:
            found.append(shown)
        try:
            faces[cell_of(faces, tile, shown.last)] = known_by(state, tile, shown.knowers)
        except ValueError:
            continue  # a tile that has been laid out has other faces now
    return found


def _hear(state: State, told: Record, side: int, seen: _Seen, is_news: bool) -> bool:
    """A clue on one tile of a board counts as seeing it. Any other may make it `is_news`."""
    faces = state._faces
    for clue in told[-1]:
        if clue.cells.bit_count() == 1 and clue.cells & state.layout.boards:
            if type(tile := faces[cell := clue.cells.bit_length() - 1]) is Concealed:
                _met(seen, tile, cell).knowers = -1
        elif not is_news:
            for cell in bits(clue.cells):
                if type(tile := faces[cell]) is Concealed and not tile.knowers >> side & 1:
                    is_news = True
                    break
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
