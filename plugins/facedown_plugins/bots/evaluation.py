"""How good a position is for one side, where a search stops."""

from collections import Counter
from collections.abc import Callable
from math import fsum, hypot

from facedown.plugin import Node, RuleError, State
from facedown_plugins.bots import weights
from facedown_plugins.bots.study.study import Study
from facedown_plugins.bots.study.wants import Wanted


class Evaluator:
    """Values the positions near one root, by what the side that is to move there knows."""

    def __init__(self, study: Study, root: Node) -> None:
        self.study, self.side, self._root = study, root.state.side, root.state
        self._goals = study.goals
        self.ability_worth: Callable[[str], float] = lambda _: 0.0
        self.reluctance: Callable[[Node], float] | None = None
        """What is held against a position for having come up too often."""
        self.stake = (
            weights.WIN_TOGETHER if self._goals.together else weights.STAKE * max(study.spread, 1.5)
        )
        """What a win is worth."""
        if self._goals.together and study.clearing > 0:
            self.stake += self._sameness(root)  # or losing would be a way to be rid of the work
        hidden = root.state.layout.boards & root.state.occupied & ~root.state.showing
        self._worth_learning = hidden.bit_count() + 1  # one draw, but no run through a pile
        self._reach = weights.REACH_TOGETHER if self._goals.together else weights.REACH

    def value(self, node: Node) -> float:
        """More is better. A position in mid-turn is judged as if the turn were over."""
        state, together = node.state, self._goals.together
        collected = self._goals.collected(node)
        worth = self._standings(node, collected)
        if state.result is not None:
            lead = self._lead(worth) if together else self._softened(self._lead(worth)) / 50
            return self._at_the_end(state) + lead
        value = weights.KNOWN_TILE * min(node.learnt, self._worth_learning)
        if self.study.clearing > 0:
            value -= self._sameness(node)
        has_moved_on = state.turn != self._root.turn or state.extra_turn
        following = state.turn_side if has_moved_on else (state.turn_side + 1) % len(worth)
        hidden = state.occupied & ~state.showing
        for side, wanted in enumerate(self.study.wants.of(collected)):
            abilities, gained = state.abilities[side], state.active[side] - self._root.active[side]
            hopes = weights.TOKEN * fsum([self.ability_worth(abilities[s].id) for s in gained])
            if wanted.gains:
                hopes += self._prospects(node, side == following, wanted)
            if not self._root.turn:  # a draft
                hopes += fsum([self.ability_worth(each.id) for each in abilities.values()])
            if together:
                value += hopes
            else:
                secrets = (hidden & self._goals.collections[side].cells).bit_count()
                worth[side] += hopes + weights.SECRET * secrets
        if not together:
            if state.round == self._root.round:
                worth[following] += weights.GOING_AGAIN / 2
            for side in state.order.dropped:
                worth[side] -= weights.STAYING_IN
        value += self._lead(worth)
        value = value if together else self._softened(value)
        return value - self.reluctance(node) if self.reluctance else value

    def _softened(self, lead: float) -> float:
        """No lead is as good as a win, and a large one gains little from growing."""
        return lead / hypot(1, lead / self.stake)

    def progress(self, node: Node) -> float:
        """The part of `value` that the rules themselves count."""
        state, collected = node.state, self._goals.collected(node)
        lead = self._lead(self._goals.standings(state, collected))
        if state.result is None:
            return lead - weights.STAYING_IN * (self.side in state.order.dropped)
        return lead + self._at_the_end(state)

    def headway(self, node: Node) -> float:
        """Like `progress`, but for the rivals' part in it, and for time that merely passes."""
        state, collected = node.state, self._goals.collected(node)
        own = self._goals.standings(state, collected)[self.side]
        own += self.study.turn_stats.toll * (state.turn - self._root.turn)
        if state.result is None:
            return own - weights.STAYING_IN * (self.side in state.order.dropped)
        return own + self._at_the_end(state)

    def _at_the_end(self, state: State) -> float:
        share = share_of(state, self.side, self._goals.together)
        is_lost_by_all = self._goals.together and not share
        return self.stake * (-weights.LOSS_TOGETHER if is_lost_by_all else 2 * share - 1)

    def has_won(self, node: Node) -> bool:
        """Whether the game is over, and could not have ended better."""
        return share_of(node.state, self.side, self._goals.together) == 1

    def tension(self, node: Node) -> str:
        """Which sides wait for tiles that lie open or locked on a board, and for what gain."""
        state, wants = node.state, self.study.wants.of(self._goals.collected(node))
        known = node.known(self.side, state.layout.boards & (state.showing | state.locked))
        awaited = [
            (side, wanted.gains[face], state.locked >> cell & 1)
            for side, wanted in enumerate(wants)
            for cell, face in known.items()
            if face in wanted.gains
        ]
        return str(sorted(awaited)) if awaited else ""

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
        return mine - (max(worth) + fsum(worth) / len(worth)) / 2

    def _prospects(self, node: Node, is_next: bool, wanted: Wanted) -> float:
        """What a side can hope to make of the tiles that it is waiting for."""
        state, reach, gains = node.state, self._reach[is_next], wanted.gains
        hope = weights.REACH_UNSEEN * wanted.total
        on_boards = node.faces[: state.layout.board_cells]
        if not gains.keys().isdisjoint(on_boards):
            chances: dict[int, float] = {}
            for cell, face in enumerate(on_boards):
                if face in gains and node.knows(self.side, cell):
                    chances[face] = max(chances.get(face, 0), reach[state.locked >> cell & 1])
            hope += fsum([gains[face] * (p - weights.REACH_UNSEEN) for face, p in chances.items()])
        return hope

    def _sameness(self, node: Node) -> float:
        """Where every tile has to go, the face of which most are left holds all up."""
        board = self.study.board_to_clear
        left = Counter(node.faces[board.first : board.first + board.size])
        located = Counter(node.known(self.side, board.cells).values())
        work = (
            n + weights.UNLOCATED * (n - located[face]) for face, n in left.items() if face >= 0
        )
        return weights.VARIETY * self.study.clearing * fsum(each * each for each in work)


def share_of(state: State, side: int, together: bool) -> float:
    """A side's share of the win in a game that is over."""
    winners = state.result.winners if state.result else []
    if state.seats[side][0] not in winners:
        return 0.0
    return 1.0 if together else 1 / sum(seats[0] in winners for seats in state.seats)
