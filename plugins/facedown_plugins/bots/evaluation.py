"""How good a position is for one side, where a search stops."""

from collections import Counter
from collections.abc import Callable, Mapping
from math import hypot

from facedown.plugin import Node, RuleError, State
from facedown_plugins.bots.study import Study
from facedown_plugins.bots.wants import Wanted

# In units of one step toward an ending.
_WIN_TOGETHER = 25.0
_STAKE = 2.5  # times the usual gap between the sides
_KNOWN_TILE, _TOKEN, _SECRET = 0.03, 0.09, 0.1
_GOING_AGAIN, _STAYING_IN = 0.3, 2.0
_LAST_STEP = 2.8  # how much more a tile is worth where it would win
# The work of clearing a table: its weight, and what a tile that is not yet found adds to it.
_VARIETY, _UNLOCATED = 4.0, 0.1
# The chance of getting a tile that one wants, by [one is next to play][it is locked].
_REACH = ((0.4, 0.7), (0.72, 0.4))
_REACH_TOGETHER = ((0.45, 0.45), (0.6, 0.25))
_REACH_UNSEEN, _FURTHER_TILES, _UNAWARE = 0.14, 0.7, 0.9


class Evaluator:
    """Values the positions near one root, by what the side that is to move there knows."""

    def __init__(self, study: Study, root: Node) -> None:
        self.study, self.side, self._root = study, root.state.side, root.state
        self._goals = study.goals
        self.ability_worth: Mapping[str, float] = {}
        self.reluctance: Callable[[State], float] | None = None
        """What is held against a position for having come up too often."""
        self.stake = _WIN_TOGETHER if self._goals.together else _STAKE * max(study.spread, 1.5)
        """What a win is worth."""
        if self._goals.together and study.clearing > 0:
            self.stake += self._sameness(root)  # or losing would be a way to be rid of the work
        self._reach = _REACH_TOGETHER if self._goals.together else _REACH

    def value(self, node: Node) -> float:
        """More is better. A position in mid-turn is judged as if the turn were over."""
        state, me, together = node.state, self.side, self._goals.together
        collected = self._goals.collected(node)
        worth = self._standings(node, collected)
        if state.result is not None:
            lead = self._lead(worth) if together else self._softened(self._lead(worth)) / 50
            return self.stake * (2 * share_of(state, me, together) - 1) + lead
        value = _KNOWN_TILE * node.learnt
        if self.study.clearing > 0:
            value -= self._sameness(node)
        has_moved_on = state.turn != self._root.turn or state.extra_turn
        following = state.turn_side if has_moved_on else (state.turn_side + 1) % len(worth)
        hidden = state.occupied & ~state.showing
        for side, wanted in enumerate(self.study.wants.of(collected)):
            hopes = _TOKEN * len(state.active[side])
            if wanted.gains:
                hopes += self._prospects(node, collected, side, side == following, wanted)
            if self.ability_worth:
                hopes += sum(self.ability_worth[a.id] for a in state.abilities[side].values())
            if together:
                value += hopes
            else:
                secrets = (hidden & self._goals.collections[side].cells).bit_count()
                worth[side] += hopes + _SECRET * secrets
        if not together:
            if state.round == self._root.round:
                worth[following] += _GOING_AGAIN / 2
            for side in state.order.dropped:
                worth[side] -= _STAYING_IN
        value += self._lead(worth)
        value = value if together else self._softened(value)
        return value - self.reluctance(state) if self.reluctance else value

    def _softened(self, lead: float) -> float:
        """No lead is as good as a win, and a large one gains little from growing."""
        return lead / hypot(1, lead / self.stake)

    def progress(self, node: Node) -> float:
        """The part of `value` that the rules themselves count."""
        state, collected = node.state, self._goals.collected(node)
        lead = self._lead(self._goals.standings(state, collected))
        if state.result is None:
            return lead - _STAYING_IN * (self.side in state.order.dropped)
        return lead + self.stake * (2 * share_of(state, self.side, self._goals.together) - 1)

    def is_tense(self, node: Node) -> bool:
        """Whether a tile that some side is waiting for lies open on a board, or is locked there."""
        state, wants = node.state, self.study.wants.of(self._goals.collected(node))
        known = node.known(self.side, state.layout.boards & (state.showing | state.locked)).values()
        return any(not wanted.gains.keys().isdisjoint(known) for wanted in wants)

    def standings(self, node: Node) -> list[float]:
        """By side, as if the round were scored now."""
        return self._standings(node, self._goals.collected(node))

    def _standings(self, node: Node, collected: tuple[int, ...]) -> list[float]:
        state = node.state
        if state.rules.round and state.rounds_done == self._root.rounds_done and not state.result:
            try:
                scored = Node(node.scored())
                return self._goals.standings(scored.state, self._goals.collected(scored))
            except RuleError:
                pass  # not every round can be scored half-way
        return self._goals.standings(state, collected)

    def _lead(self, worth: list[float]) -> float:
        mine = worth.pop(self.side)
        if self._goals.together:
            return mine
        # What all sides gain alike must not cancel out: a common enemy may beat them all.
        return mine - 0.9 * (max(worth) + sum(worth) / len(worth)) / 2

    def _prospects(
        self, node: Node, collected: tuple[int, ...], side: int, is_next: bool, wanted: Wanted
    ) -> float:
        """What `side` can hope to make of the tiles that it is waiting for."""
        state, reach, gains = node.state, self._reach[is_next], wanted.gains
        hope = _REACH_UNSEEN * wanted.total
        on_boards = node.faces[: state.layout.board_cells]
        if not gains.keys().isdisjoint(on_boards):
            chances: dict[int, float] = {}
            for cell, face in enumerate(on_boards):
                if face in gains and node.knows(self.side, cell):
                    light = 1 if node.knows(side, cell) else _UNAWARE
                    chances[face] = max(
                        chances.get(face, 0), light * reach[state.locked >> cell & 1]
                    )
            if chances:
                hopes = [gains[face] * chance for face, chance in chances.items()]
                hope += max(hopes) + _FURTHER_TILES * (sum(hopes) - max(hopes))
                hope -= _REACH_UNSEEN * sum([gains[face] for face in chances])
        return hope * _LAST_STEP if self._goals.is_about_to_win(state, side, collected) else hope

    def _sameness(self, node: Node) -> float:
        """Where every tile has to go, the face of which most are left holds all up."""
        board = self.study.board_to_clear
        left = Counter(node.faces[board.first : board.first + board.size])
        located = Counter(node.known(self.side, board.cells).values())
        work = (n + _UNLOCATED * (n - located[face]) for face, n in left.items() if face >= 0)
        return _VARIETY * self.study.clearing * sum(each * each for each in work)


def share_of(state: State, side: int, together: bool) -> float:
    """A side's share of the win in a game that is over."""
    winners = state.result.winners if state.result else []
    if state.seats[side][0] not in winners:
        return 0.0
    return 1.0 if together else 1 / sum(seats[0] in winners for seats in state.seats)
