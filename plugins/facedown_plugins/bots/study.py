"""What a bot finds out about a ruleset before it plays: by random games, from seeds of its own.

It depends on nothing but the rules and the seats, so all games of a process can share it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise, product
from statistics import fmean

from facedown.plugin import EMPTY, Chance, Node, RuleError, Rules, State, bits, slug, suppose
from facedown_plugins.bots.goals import Goals
from facedown_plugins.bots.symmetry import interchangeable_cells
from facedown_plugins.bots.wants import Wants

_MOVES, _FEWEST_VISITS = 1500, 10
_LARGEST_SET, _MIDDLE, _SHORT = 4, 50, 60


@dataclass
class _Visits:
    """What followed on one question, in the rest of the turn and without any ability."""

    count: int = 0
    lines: int = 0
    moves_left: int = 0
    after_a_tile_moved: int = 0
    before_a_score: int = 0


@lru_cache(maxsize=4)
def study_of(rules: Rules, seats: tuple[tuple[int, ...], ...]) -> "Study":
    """The study of a ruleset for these seats."""
    return Study(rules, seats)


class Study:
    """Only the order and depth of a search rest on this. What a move does is left to the rules."""

    def __init__(self, rules: Rules, seats: tuple[tuple[int, ...], ...]) -> None:
        self.rules = rules
        self.start = Node.dealt(rules, seats, 0)
        games = _random_games(rules, seats) or [[self.start]]
        results = [game[-1].state.result for game in games]
        players = sum(map(len, seats))
        sole = any(result and 0 < len(result.winners) < players for result in results)
        self.goals = Goals(self.start.state, sole)
        self.wants = Wants(self.goals, self.start.state)
        self.longest = max(game[-1].state.turn for game in games) if any(results) else None
        """The turns of the longest random game, if any ended."""
        turns = [turn for game in games for turn in _turns(game)]
        self.samples = [turn[0] for turn in turns[:: len(turns) // 24 + 1] if turn[0].state.turn]
        """Some positions at the start of a turn."""
        self.middles = [game[len(game) // 3 : 2 * len(game) // 3][:_MIDDLE] for game in games]
        """For each game, some positions from half-way."""
        self._visits: dict[Hashable, _Visits] = defaultdict(_Visits)
        eventful = sum(map(self._tally, turns))
        for turn in turns:
            self._count_moves(turn)
        self.is_lively = eventful > len(turns) / 2
        """Whether most turns change what a position is seen to be worth."""
        ends = sum(game[-1].state.rounds_done or bool(game[-1].state.result) for game in games)
        self.is_short = ends * _SHORT >= sum(map(len, games))
        """Whether a round, or a game without rounds, takes few moves."""
        self.partners = _partners(rules, games)
        """By face: those that it may well make a set with."""
        last = [game[-1].state for game in games]
        standings = [[self.goals.standing(s, side) for side in range(len(seats))] for s in last]
        self.spread = fmean([max(each) - min(each) for each in standings])
        """How far apart the sides stand at the end."""
        kept = {face for state in last for area in state.areas for face in area}
        self.wasted = {face for state in last for face in state.out} - kept if kept else set()
        """The faces that were seen to leave the game, but never to reach an area as others do."""
        self.faces_called: dict[str, set[int]] = {}
        """By the value of a trait that a rule names: the faces that have it."""
        tiles = rules.kit.tiles
        for face, trait in product(range(len(tiles)), rules.traits):
            self.faces_called.setdefault(slug(str(tiles[face].trait(trait))), set()).add(face)
        self.akin = [set[int]() for _ in tiles]
        """By face: those that share the value of such a trait."""
        for faces in self.faces_called.values():
            for face in faces:
                self.akin[face] |= faces
        self.choices = max(
            sum(len(n.state.moves) > 1 for t in turns for n in t[:-1]) / len(turns), 1
        )
        """How many choices a turn has."""
        self.clearing = self._clearing()
        """What it is worth that the main grid has one tile less."""

    @cached_property
    def interchangeable(self) -> int:
        """The cells of those boards on which no rule was seen to care which cell is which."""
        regions = self.start.state.layout.regions
        return interchangeable_cells(self.samples, (each for each in regions if each.board))

    def moves_left(self, state: State) -> float:
        """How many moves there are, as a rule, until the turn is over or quiet."""
        visits = self._visits.get(_question(state))
        return visits.moves_left / visits.lines if visits else 2.0

    def is_quiet(self, state: State) -> bool:
        """Whether the turn's business is done: a tile has moved, and no score follows."""
        visits = self._visits.get(_question(state))
        return (
            visits is not None
            and not visits.before_a_score
            and visits.after_a_tile_moved > max(0.8 * visits.count, _FEWEST_VISITS)
            and not state.frames
        )

    def _tally(self, turn: list[Node]) -> bool:
        """Returns whether the turn changed a score or a want."""
        areas = [tuple(node.faces[self.goals.areas]) for node in turn]
        scores = [self._scores(node, held) for node, held in zip(turn, areas, strict=True)]
        has_scored = False
        for index in reversed(range(len(turn) - 1)):
            state, after = turn[index].state, turn[index + 1].state
            if state.frame is None and (after.frame or len(after.used) > len(state.used)):
                has_scored = False  # it was an ability that led on from here
                continue
            has_scored |= scores[index] != scores[index + 1] and not (after.result or state.frame)
            visits = self._visits[_question(state)]
            visits.count += 1
            visits.before_a_score += has_scored
            visits.after_a_tile_moved += state.occupied != turn[0].state.occupied
        return scores[0] != scores[-1] or self.wants.of(areas[0]) != self.wants.of(areas[-1])

    def _count_moves(self, turn: list[Node]) -> None:
        left = 0
        for node in reversed(turn[:-1]):
            state = node.state
            if visits := self._visits.get(_question(state)):
                visits.lines += 1
                visits.moves_left += left + 1
            left = 0 if self.is_quiet(state) else left + (state.frame is None)

    def _scores(self, node: Node, areas: tuple[int, ...]) -> object:
        state = node.state
        if self.rules.round and not state.result:  # the score may hang on any tile
            return tuple(node.faces)
        return self.goals.standings(state, areas), state.active, state.order.dropped

    def _clearing(self) -> float:
        state, grid = self.start.state, self.start.state.layout.grid
        if not state.filled:
            return 0.0
        faces = self.start.faces[: grid.size]
        faces[bits(state.filled)[0]] = EMPTY
        cleared = suppose(state, grid, faces, state.face_up)
        return self.goals.standing(cleared, 0) - self.goals.standing(state, 0)


def _question(state: State) -> Hashable:
    return state.at, state.memo is None


def _random_games(rules: Rules, seats: tuple[tuple[int, ...], ...]) -> list[list[Node]]:
    chance, left = Chance(0), _MOVES
    games: list[list[Node]] = []
    with suppress(RuleError):  # the real game will report it, if it gets there
        while left > 0:
            games.append(game := [Node.dealt(rules, seats, len(games))])
            while (left := left - 1) > 0 and (moves := game[-1].state.moves):
                game.append(game[-1].after(moves[chance.below(len(moves))]))
    return games


def _turns(game: list[Node]) -> list[list[Node]]:
    """The positions of each turn, and the one after its last move."""
    turns = [[*turn] for _, turn in groupby(game, key=lambda node: node.state.turn)]
    return [turn + following[:1] for turn, following in pairwise([*turns, []])]


def _partners(rules: Rules, games: list[list[Node]]) -> list[frozenset[int]]:
    """Tiles that left a board together, and those few that share a trait which a rule names."""
    tiles, deck = rules.kit.tiles, rules.kit.deal.deck
    sets: set[frozenset[int]] = set()
    for before, after in (pair for game in games for pair in pairwise(game)):
        gone = before.state.occupied & ~after.state.occupied & before.state.layout.boards
        if 1 < gone.bit_count() <= _LARGEST_SET and before.state.round == after.state.round:
            sets.add(frozenset(int(before.faces[cell]) for cell in bits(gone)))
    for trait in {"art", *rules.traits}:
        groups: dict[Hashable, Counter[int]] = defaultdict(Counter)
        for face in deck:
            groups[tiles[face].trait(trait)][face] += 1
        sets.update(frozenset(g) for g in groups.values() if 1 < g.total() <= _LARGEST_SET)
    partners: list[frozenset[int]] = [frozenset([face]) for face in range(len(tiles))]
    for faces in sets:
        for face in faces:
            partners[face] |= faces
    return partners
