"""What a bot finds out about a ruleset before it plays.

It depends on nothing but the rules and the seats, so all games of a process can share it.
"""

from functools import cached_property, lru_cache
from statistics import fmean

from facedown.plugin import EMPTY, Region, Rules, bits, suppose
from facedown_plugins.bots.study.goals import Goals
from facedown_plugins.bots.study.looks import looks_in
from facedown_plugins.bots.study.random_games import Seats, games_to_study, turns_of
from facedown_plugins.bots.study.symmetry import interchangeable_cells
from facedown_plugins.bots.study.tile_sets import TileSets
from facedown_plugins.bots.study.turn_stats import TurnStats
from facedown_plugins.bots.study.wants import Wants

_SAMPLES = 24


@lru_cache(maxsize=8)
def study_of(rules: Rules, seats: Seats) -> "Study":
    """The study of a ruleset for these seats."""
    return Study(rules, seats)


class Study:
    """What there is to play for, how turns go, and what goes with what."""

    def __init__(self, rules: Rules, seats: Seats) -> None:
        games, sides = games_to_study(rules, seats), range(len(seats))
        self.rules = rules
        self.start = next((game for game in games if game[0].state.moves), games[0])[0]
        """A deal that is not over at once, if there was one."""
        last, players = [game[-1].state for game in games], sum(map(len, seats))
        has_losers = any(state.result and 0 < len(state.result.winners) < players for state in last)
        self.goals = Goals(self.start.state, has_losers)
        self.wants = Wants(self.goals, self.start.state)
        self.turn_stats = TurnStats(games, self.goals, self.wants)
        self.tile_sets = TileSets(rules, games, self.goals)
        self.heft = 1 + fmean([node.toil for game in games for node in game[1:]] or [0])
        """How many plain moves one of this game's costs."""
        turns = turns_of(games)
        self.looks = looks_in(turns)
        self.samples = [t[0] for t in turns[:: len(turns) // _SAMPLES + 1] if t[0].state.turn]
        """Some positions at the start of a turn."""
        standings = [[self.goals.standing(state, side) for side in sides] for state in last]
        self.spread = fmean(max(each) - min(each) for each in standings)
        """How far apart the sides stand at the end."""
        boards = (r for r in self.start.state.layout.regions if r.board and r.owner is None)
        self.board_to_clear = max(boards, key=self._clearing)
        self.clearing = self._clearing(self.board_to_clear)
        """What it is worth that this board has one tile less."""
        self.ability_worths: dict[str, float] = {}
        """By id. `ability_worth` adds each when it is first needed."""

    @cached_property
    def interchangeable(self) -> int:
        """The cells of those boards on which no rule was seen to care which cell is which."""
        regions = self.start.state.layout.regions
        boards = (each for each in regions if each.board)
        return interchangeable_cells(self.samples, boards, self.heft)

    @cached_property
    def unordered(self) -> int:
        """Those, and the cells of hands."""
        hands = (each for each in self.start.state.layout.declared if each.zone.shape == "hand")
        return self.interchangeable | sum(each.cells for each in hands)

    def _clearing(self, board: Region) -> float:
        state = self.start.state
        if board.cells & state.layout.posed or not (filled := state.occupied & board.cells):
            return 0.0
        faces = self.start.faces[board.first : board.first + board.size]
        faces[bits(filled)[0] - board.first] = EMPTY
        cleared = suppose(state, board, faces, (state.showing & board.cells) >> board.first)
        return self.goals.standing(cleared, 0) - self.goals.standing(state, 0)
