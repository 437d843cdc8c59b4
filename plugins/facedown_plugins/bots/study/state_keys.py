"""A key for each state of knowledge, the same for those that no rule tells apart."""

from collections.abc import Hashable
from itertools import chain

from facedown.plugin import CellChoice, Node, Reads, State, bits, fingerprint
from facedown_plugins.bots.study.study import Study
from facedown_plugins.bots.study.symmetry import interchangeable_cells, interchangeable_sets


class Keys:
    """It serves where all sides know the same. A key is a hash, so it means nothing elsewhere."""

    def __init__(self, study: Study) -> None:
        rules, layout = study.rules, study.start.state.layout
        self._sets = interchangeable_sets(study.start, study.tile_sets.partners)
        piles = (region for region in layout.regions if not region.board)
        unordered = study.interchangeable | interchangeable_cells(study.samples, piles, study.heft)
        self._places = [
            layout.region(cell).first if unordered >> cell & 1 else cell
            for cell in range(layout.size)
        ]
        self._named = study.tile_sets.faces_called if self._sets else {}
        words = [getattr(at, "test", at.step) for at in rules.instructions.values()]
        words += [rules.pass_over, rules.round and rules.round.until, *rules.scores.values()]
        words += [ending.when for ending in rules.endings]
        self._counts_turns = any(map(_reads_turns, words))

    def of(self, node: Node) -> int:
        """The key of what the mover knows."""
        by_face, others = self._whereabouts(node)
        if not self._sets:
            return _key((others, *by_face))
        sets = [sorted([by_face[face] for face in members]) for members in self._sets]
        return _key((others, *chain(*sorted(sets))))

    def likeness(self, node: Node) -> list[int]:
        """By face: a number that it shares with those that could stand for it in this position."""
        likeness = [*range(len(node.state.rules.kit.tiles))]
        by_face = self._whereabouts(node)[0] if self._sets else []
        for members in self._sets:
            whole = sorted([by_face[face] for face in members])
            for face in members:
                likeness[face] = hash((by_face[face], *whole))
        return likeness

    def _whereabouts(self, node: Node) -> tuple[list[int], int]:
        """A number for where each face's tiles are, and one for all else.

        Both are sums, so that order does not count; of squares, as tuples' hashes add up alike.
        """
        state, faces, places = node.state, node.faces, self._places
        marks, rest = self._marks(state)
        known, showing = node.known(state.side, -1), state.showing
        by_face, others = [0] * len(state.rules.kit.tiles), hash(rest)
        for cell, face in known.items():
            by_face[face] += hash((places[cell], showing >> cell & 1, marks.pop(cell, 0))) ** 2
        for cell in bits(state.occupied & ~showing):
            if cell not in known:
                by_face[faces[cell]] += 1
                others += hash((places[cell], marks.pop(cell, 0))) ** 2
        for cell, mark in marks.items():
            if cell < 0:
                by_face[~cell] += mark**2
            else:
                others += hash((places[cell], mark, 0, 0)) ** 2
        return by_face, others

    def _marks(self, state: State) -> tuple[dict[int, int], Hashable]:
        """What points at each cell, or under `~face` at each face; and all else that matters."""
        pointers: list[tuple[Hashable, int]] = [("locked", state.locked)]
        rest: list[object] = []
        marks: dict[int, int] = {}
        for name, value in state.variables.items():
            if state.rules.variables.get(name.partition(" ")[0]) == "cells":
                pointers.append((name, value or 0))
            elif type(value) is str and value in self._named:
                for face in self._named[value]:
                    marks[~face] = marks.get(~face, 0) + hash(name)
            else:
                rest.append((name, value))
        if isinstance(state.at.asker, CellChoice):
            pointers.append(("memo", state.memo or 0))
        else:
            rest.append(state.memo)
        pointers += [(name, 1 << cell) for name, cell in state.markers.items() if cell is not None]
        for depth, frame in enumerate(state.frames):
            pointers.append((depth, frame.cells))
            rest.append((frame.slot, frame.back.path, frame.memo, frame.side))
        pointers += [(mark[1:], 1 << mark.cell) for mark in state.marks]
        for lock in state.locks:
            pointers.append((lock[1:], lock.cells))
        for pointer, cells in pointers:
            for cell in bits(cells):
                marks[cell] = marks.get(cell, 0) + hash((pointer, 0))
        if state.rules.abilities:
            held = [[ability.id for ability in each.values()] for each in state.abilities]
            rest += held, [*map(sorted, state.active)], state.used, state.firings
        if state.rules.kit.tracks:
            rest += state.tracks, state.side_tracks
        if self._counts_turns:
            rest += state.turns_done, state.rounds
        turn = state.side, state.turn_side, state.extra_turn, state.next_side, state.order
        rest.append(state.out_for_good)
        starter = state.rounds_done % len(state.seats)
        return marks, (state.at, turn, starter, fingerprint(rest))


def _key(numbers: tuple[int, ...]) -> int:
    """In a browser a hash has 32 bits, too few to keep some thousand states apart."""
    return hash(numbers) << 32 ^ hash(numbers[::-1])


def _reads_turns(word: object) -> bool:
    """A step's own `reads` says everything, so it is its conditions and measures that are asked."""
    if hasattr(word, "holds") or hasattr(word, "value"):
        return bool(getattr(word, "reads", 0) & Reads.TURNS)
    arguments = getattr(word, "given_arguments", {}).values()
    return any(
        _reads_turns(each) for arg in arguments for each in (arg if type(arg) is list else [arg])
    )
