"""Sorts moves and outcomes into kinds that play alike, so that a search tries one of each."""

from collections.abc import Hashable

from facedown.plugin import UNKNOWN, Chance, Spot, State, faces_known
from facedown_plugins.bots.judge import Judge

_MOST_TYPES = 8
_CURIOSITY = 0.05

_Kind = tuple[Hashable, Hashable]
"""What a face is worth to the side that searches, and what else there is to it."""


class Kinds:
    """Tells faces apart only by what they mean in the position at hand."""

    def __init__(
        self, judge: Judge, root: State, hunches: dict[int, dict[int, float]], chance: Chance
    ) -> None:
        kit = root.rules.kit
        self._judge, self._hunches, self._kit = judge, hunches, kit
        self._known = faces_known(root)
        self._unseen: dict[tuple[int, ...], dict[int, float]] = {}
        typed = (kit.slots or kit.dice) and len(kit.values("type")) <= _MOST_TYPES
        self._types = [tile.type if typed else "" for tile in kit.tiles]
        self._order = chance.shuffle(list(range(kit.grid.size)))

    def moves(self, state: State, detailed: bool) -> list[tuple[str, bool]]:
        """One move of each kind, most promising first, and whether it goes for a hidden tile."""
        meaning = _Meaning(self._judge, state, self._types if detailed else None)
        asker, index = state.at.asker, self._kit.grid.index
        found: dict[Hashable, tuple[float, int, str, bool]] = {}
        for move in asker.moves(state) or ("skip",):
            target = (asker.target(state, move) if move != "skip" else None) or {}
            kind: Hashable = move
            promise, order, hidden = 0.0, 0, False
            if "cell" in target:
                cell = index[target["cell"]]
                order, hidden = self._order[cell], not state.face_up >> cell & 1
                kind, promise = self._cell(state, cell, meaning)
            elif "stack" in target:
                stack = state.stacks[target["stack"]]
                kind, promise = (stack[0], min(len(stack), 2)), min(len(stack), 2) / 100
                promise += meaning.of(stack[0])[1] if stack[0] >= 0 else 0
                order = self._order[target["stack"] % len(self._order)]
            elif "side" in target:
                face = state.areas[target["side"]][target["index"]]
                kind, promise = meaning.of(face, placed=False)
                kind = (kind, target["side"], self._judge.arts[face] in meaning.in_play)
                promise += self._judge.arts[face] in meaning.in_play
            elif "ability" in target and not detailed:
                kind = "ability"
            if kind not in found or order < found[kind][1]:
                found[kind] = (-promise, order, move, hidden)
        return [(move, hidden) for _, _, move, hidden in sorted(found.values())]

    def _cell(self, state: State, cell: int, meaning: "_Meaning") -> tuple[Hashable, float]:
        face, is_up = state.cells[cell], bool(state.face_up >> cell & 1)
        if face >= 0:
            kind, promise = meaning.of(face, is_up=is_up)
            return (kind, is_up, state.locked >> cell & 1), promise
        hunch = self._hunches.get(cell, {})
        hoped = sum(p * meaning.of(f, placed=False)[1] for f, p in hunch.items() if f >= 0)
        return (cell if hunch else UNKNOWN), _CURIOSITY + hoped

    def outcomes(
        self, state: State, spot: Spot, drawn: tuple[int, ...], detailed: bool, rough: bool
    ) -> list[tuple[int, float]]:
        """One face of each kind that may turn up at `spot`, with the chance of that kind.

        `rough` keeps apart only what the side wants; the likeliest kind stands in for the others.
        """
        meaning = _Meaning(self._judge, state, self._types if detailed else None)
        kinds: dict[_Kind, tuple[int, float]] = {}
        for face, chance in self.chances(spot, drawn).items():
            kind = meaning.of(face, placed=False)[0]
            first, so_far = kinds.get(kind, (face, 0.0))
            kinds[kind] = (first, so_far + chance)
        if not rough or self._judge.alike > 1:
            return list(kinds.values())
        merged: dict[Hashable, tuple[int, float]] = {}
        for kind, (face, chance) in sorted(kinds.items(), key=lambda item: -item[1][1]):
            first, so_far = merged.get(kind[0], (face, 0.0))
            merged[kind[0]] = (first, so_far + chance)
        return list(merged.values())

    def chances(self, spot: Spot, drawn: tuple[int, ...]) -> dict[int, float]:
        """The chance of each face at `spot`, once the faces `drawn` have turned up."""
        if drawn not in self._unseen:
            self._unseen[drawn] = self._kit.deal.unseen([*self._known, *drawn])
        unseen = self._unseen[drawn]
        if not self._hunches:
            total = sum(unseen.values())
            return {face: count / total for face, count in unseen.items()} or {0: 1.0}
        elsewhere = dict(unseen)
        for hunch in self._hunches.values():
            for face in hunch.keys() & elsewhere.keys():
                elsewhere[face] = max(elsewhere[face] - hunch[face], 1e-9)
        hunch = self._hunches.get(spot[1], {}) if spot[0] == "cell" else {}
        anything = hunch.get(UNKNOWN, 0 if hunch else 1) + 1e-9
        scale = anything / (sum(elsewhere.values()) or 1)
        chances = {face: count * scale + hunch.get(face, 0) for face, count in elsewhere.items()}
        total = sum(chances.values())
        return {face: p / total for face, p in chances.items() if p / total > 1e-6} or {0: 1.0}


class _Meaning:
    """What faces mean in one position."""

    def __init__(self, judge: Judge, state: State, types: list[str] | None) -> None:
        goals, arts = judge.goals, judge.arts
        self._judge, self._types, self._tiles = judge, types, state.rules.kit.tiles
        self._mine: dict[str, float] = {}
        self._theirs: dict[str, float] = {}
        if judge.alike == 1:
            self._mine = goals.wants(state, judge.side)
            for rival in state.rivals(judge.side):
                self._theirs.update(goals.wants(state, rival))
        self.in_play = [arts[face] for face in state.cells if face >= 0]
        up = state.face_up & ~state.locked
        self._up = [arts[face] for cell, face in enumerate(state.cells) if up >> cell & 1]
        self._named = [value for value in state.variables.values() if isinstance(value, str)]

    def of(self, face: int, placed: bool = True, is_up: bool = False) -> tuple[_Kind, float]:
        """A face's kind, and how promising it is to go for. A `placed` one lies in the grid."""
        judge, art = self._judge, self._judge.arts[face]
        mine, theirs = self._mine.get(art, 0.0), self._theirs.get(art, 0.0)
        others, others_up = self.in_play.count(art) - placed, self._up.count(art) - is_up
        named = bool(self._named) and (art in self._named or self._tiles[face].type in self._named)
        gain = judge.goals.gain(face, judge.alike)
        if judge.alike > 1:
            promise = 2 * others_up + (gain if others + 1 >= judge.alike and not self._up else 0)
        else:
            promise = mine + gain + 2 * named + 0.1 * others_up + 0.02 * others
            promise += theirs * (0.5 if is_up else 0.01)
        rest = (theirs, others, others_up, self._types[face] if self._types else "")
        return ((mine, gain, named), rest), promise
