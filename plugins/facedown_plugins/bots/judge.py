"""How good a position is for one side, when the search stops there."""

from collections import Counter

from facedown.plugin import State, bits
from facedown_plugins.bots.goals import Goals

# All in units of one step toward an ending. They were tuned with `facedown simulate`.
_WIN = 25.0
_KNOWN_TILE = 0.03
_TOKEN = 0.06
_SECRET = 0.1
_CLEARING, _UNLOCATED = 4.0, 0.1
# The chance of getting a tile that one wants, by [one is next to play][it is locked].
_REACH = ((0.3, 0.6), (0.85, 0.2))
_REACH_TOGETHER = ((0.45, 0.45), (0.6, 0.25))
_REACH_UNSEEN = 0.13
_FURTHER_TILES = 0.4


class Judge:
    """Values positions near one root, in which only known tiles have faces."""

    def __init__(self, goals: Goals, root: State, unseen: dict[int, float]) -> None:
        kit = root.rules.kit
        self.goals, self.side = goals, root.side
        self.arts, self.alike = goals.arts, goals.alike
        self.ability_worth: dict[str, float] = {}
        self._root = root
        copies = self._placed_arts(root)
        for face, expected in unseen.items():
            copies += [self.arts[face]] * round(expected)
        self._copies = Counter(copies)
        rolled = {face for faces in kit.dice.values() for face in faces}
        self._rolled_types = [tile.type if tile.type in rolled else "" for tile in kit.tiles]
        self._rolled_total: Counter[str] = Counter()
        if goals.clearing > 0 and any(self._rolled_types):
            for face, expected in (*unseen.items(), *((f, 1) for f in root.cells if f >= 0)):
                self._rolled_total[self._rolled_types[face]] += round(expected)

    def value(self, state: State) -> float:
        """More is better. A position in mid-turn is judged as if the turn were over."""
        goals, me = self.goals, self.side
        if state.result is not None:
            return self._outcome(state) + goals.standing(state, me)
        sides = len(state.seats)
        moved_on = state.turn != self._root.turn or state.extra_turn
        following = state.turn_side if moved_on else (state.turn_side + 1) % sides
        known = [(cell, face) for cell, face in enumerate(state.cells) if face >= 0]
        placed = self._placed_arts(state) if self.alike == 1 else []
        worth = [self._prospects(state, s, s == following, known, placed) for s in range(sides)]
        value = _KNOWN_TILE * len(known) - (
            self._work_left(state, known) if self._rolled_total else 0
        )
        if goals.together:
            return value + goals.standing(state, me) + sum(worth)
        for side in range(sides):
            worth[side] += goals.standing(state, side) + _SECRET * state.hidden[side].bit_count()
        mine = worth.pop(me)
        # What all sides gain alike must not cancel out: a common enemy may beat them all.
        return value + mine - 0.9 * (max(worth) + sum(worth) / len(worth)) / 2

    def _outcome(self, state: State) -> float:
        winners = state.result.winners if state.result else []
        if state.seats[self.side][0] not in winners:
            return -_WIN
        sharing = 1 if self.goals.together else sum(seats[0] in winners for seats in state.seats)
        return _WIN * (2 / sharing - 1)

    def _prospects(
        self,
        state: State,
        side: int,
        is_next: bool,
        known: list[tuple[int, int]],
        placed: list[str],
    ) -> float:
        """What `side` can hope to make of its tokens, and of the tiles that it is waiting for."""
        worth = _TOKEN * len(state.active[side])
        if self.ability_worth:
            worth += sum(self.ability_worth.get(a.id, 0) for a in state.abilities[side].values())
        reach = (_REACH_TOGETHER if self.goals.together else _REACH)[is_next]
        if self.alike > 1:
            # A set that is known is a gift to a rival; among friends it still costs a turn.
            gift = is_next and not self.goals.together
            return worth + (reach[0] * self._whole_sets(state, known) if gift else 0)
        wants = self.goals.wants(state, side)
        if not wants:
            return worth
        in_grid: dict[str, float] = {}
        for cell, face in known:
            if (art := self.arts[face]) in wants:
                in_grid[art] = max(in_grid.get(art, 0), reach[state.locked >> cell & 1])
        if in_grid:
            hopes = [wants[art] * chance for art, chance in in_grid.items()]
            worth += max(hopes) + _FURTHER_TILES * (sum(hopes) - max(hopes))
        for art, gain in wants.items():
            if art not in in_grid and self._copies[art] > placed.count(art):
                worth += _REACH_UNSEEN * gain
        return worth

    def _placed_arts(self, state: State) -> list[str]:
        piles, arts = (state.cells, state.out, *state.areas), self.arts
        return [arts[face] for pile in piles for face in pile if face >= 0]

    def _whole_sets(self, state: State, known: list[tuple[int, int]]) -> float:
        copies: dict[str, int] = {}
        worth = 0.0
        for cell, face in known:
            if not state.locked >> cell & 1:
                copies[self.arts[face]] = count = copies.get(self.arts[face], 0) + 1
                if count % self.alike == 0:
                    worth += self.goals.gain(face, self.alike)
        return worth

    def _work_left(self, state: State, known: list[tuple[int, int]]) -> float:
        """Where a die says which type may be cleared, the type with most left holds all up."""
        types = self._rolled_types
        left = self._rolled_total.copy()
        for before, after in zip(self._root.areas, state.areas, strict=True):
            left.subtract(types[face] for face in after[len(before) :] if face >= 0)
        located = Counter(types[face] for _, face in known)
        work = (n + _UNLOCATED * (n - located[kind]) for kind, n in left.items() if kind)
        return _CLEARING * self.goals.clearing * sum(each * each for each in work)

    def is_idle(self, state: State) -> bool:
        """Whether a whole turn went by with nothing learnt and nothing moved.

        Two careful players could go on like that for ever, so the search counts it as a fault.
        """
        root = self._root
        return (
            state.turn != root.turn
            and not root.played
            and state.cells == root.cells
            and any(state.cells[cell] < 0 for cell in bits(state.filled))
        )
