"""How a game's turns go: how long they are, and where in them things happen."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from facedown.plugin import Node, State
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import is_a_blind_choice, pointed_at
from facedown_plugins.bots.study.goals import Goals
from facedown_plugins.bots.study.random_games import Line, turns_of
from facedown_plugins.bots.study.wants import Wants

_FEWEST_VISITS, _FEW_MOVES = 10, 60
_LAST_MOVE = 1.7  # with fewer moves left as a rule, this one is taken for the last
_MANY_LINES, _MOST_MIXED = 60, 16


@dataclass
class _Visits:
    """What followed on one question, in the rest of the turn and without any ability."""

    count: int = 0
    lines: int = 0
    moves_left: int = 0
    after_a_tile_moved: int = 0
    before_a_score: int = 0
    mere_sights: int = 0


class TurnStats:
    """Counted in random games. It decides how wide and how deep a search goes."""

    def __init__(self, games: list[Line], goals: Goals, wants: Wants) -> None:
        self._goals, self._wants, turns = goals, wants, turns_of(games)
        self._visits: dict[Hashable, _Visits] = defaultdict(_Visits)
        self.is_lively = sum(map(self._tally, turns)) > len(turns) / 2
        """Whether most turns change what a position is seen to be worth."""
        for turn in turns:
            self._count_moves(turn)
        last = [game[-1].state for game in games]
        ends = sum(state.rounds_done or bool(state.result) for state in last)
        self.is_short = ends * _FEW_MOVES >= sum(map(len, games))
        """Whether a round, or a game without rounds, takes few moves."""
        self.longest = max(s.turn for s in last) if any(s.result for s in last) else None
        """The turns of the longest game, if any ended."""
        choices = sum(len(node.state.moves) > 1 for turn in turns for node in turn[:-1])
        self.choices = max(choices / len(turns), 1)
        """How many choices a turn has."""

        some = [(t[0].state, t[-1].state) for t in turns[:: len(turns) // _FEW_MOVES + 1]]
        losses = [goals.standing(a, a.side) - goals.standing(b, a.side) for a, b in some]
        self.toll = max(median_low(losses), 0)
        """What most turns cost their side, as where the moves are counted."""
        self.is_open = not any(n.found or n.die or n.is_uncertain for t in turns for n in t[1:])
        """Whether no move hangs on chance or on a secret."""
        moving = sum(any(n.state.occupied != t[0].state.occupied for n in t) for t in turns)
        self.can_be_mapped = self.is_open or 2 * moving < len(turns)
        """Whether, as a rule, a look at the table tells the position some turns from now."""
        self.is_a_puzzle = self.is_open and (goals.together or all(map(_keeps_to_itself, turns)))
        """Whether no rival can get in the way either."""

        asks_to_see = any(node.found for turn in turns for node in _shown_unpointed(turn))
        shows = any(_shows_one_tile(b, a.state) for turn in turns for a, b in pairwise(turn[:-1]))
        self.hides_its_sets = asks_to_see or (shows and not any(map(self._gains, turns)))
        """Whether nothing hints at a set: no move points at its tiles, or none was ever made."""
        self.at_once = {at for game in games for at in _chosen_at_once(game)}
        """The choices that a side makes without knowing what another has chosen, or will."""
        only_asks = not (moving or self.at_once)
        guesses = (turn for turn in turns if not _shown_unpointed(turn))
        self._inquiries = {at for turn in guesses for at in _before_an_answer(turn, only_asks)}

    def begins_a_question(self, state: State) -> bool:
        """Whether nothing is learnt from here on, until a secret answers all the choices made."""
        return state.at in self._inquiries

    def is_last(self, state: State) -> bool:
        """Whether, as a rule, the turn is over or quiet after this move."""
        visits = self._visits.get(_question(state))
        return visits is not None and visits.moves_left < _LAST_MOVE * visits.lines

    def only_shows(self, state: State) -> bool:
        """Whether this question came up often, and always turned up one tile, for no score."""
        visits = self._visits.get(_question(state))
        return visits is not None and _FEWEST_VISITS < visits.count == visits.mere_sights

    def is_quiet(self, state: State) -> bool:
        """Whether the turn's business is done: a tile has moved, and no score follows."""
        visits = self._visits.get(_question(state))
        return (
            visits is not None
            and not visits.before_a_score
            and visits.after_a_tile_moved > max(0.8 * visits.count, _FEWEST_VISITS)
            and not state.frames
        )

    def _tally(self, turn: Line) -> bool:
        """Returns whether the turn changed a score or a want."""
        collected = [self._goals.collected(node) for node in turn]
        scores = [self._scores(node, held) for node, held in zip(turn, collected, strict=True)]
        leads = [
            self._goals.standings(node.state, held)[turn[0].state.side]
            for node, held in zip(turn, collected, strict=True)
        ]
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
            is_even = abs(leads[index + 1] - leads[index]) < weights.A_GAIN
            visits.mere_sights += is_even and _shows_one_tile(turn[index + 1], state)
            visits.after_a_tile_moved += state.occupied != turn[0].state.occupied
        return scores[0] != scores[-1] or self._wants.of(collected[0]) != self._wants.of(
            collected[-1]
        )

    def _gains(self, turn: Line) -> bool:
        first, last = turn[0].state, turn[-1].state
        standing = self._goals.standing
        return standing(last, first.side) > standing(first, first.side) + weights.A_GAIN

    def _count_moves(self, turn: Line) -> None:
        left = 0
        for node in reversed(turn[:-1]):
            state = node.state
            if visits := self._visits.get(_question(state)):
                visits.lines += 1
                visits.moves_left += left + 1
            left = 0 if self.is_quiet(state) else left + (state.frame is None)

    def _scores(self, node: Node, collected: tuple[int, ...]) -> object:
        state = node.state
        if state.rules.round and not state.result:  # the score may hang on any tile
            return tuple(node.faces)
        return self._goals.standings(state, collected), state.active, state.order.dropped


def _shows_one_tile(after: Node, before: State) -> bool:
    state = after.state
    is_alike = (state.occupied, state.markers) == (before.occupied, before.markers)
    return is_alike and (state.showing ^ before.showing).bit_count() == 1 and not state.rules.round


def _shown_unpointed(turn: Line) -> list[Node]:
    """The positions in mid-turn after a choice that named no cell, and yet turned a tile up."""
    return [
        after
        for node, after in pairwise(turn[:-1])
        if node.state.moves[1:] and _shows_one_tile(after, node.state) and not pointed_at(node)
    ]


def _keeps_to_itself(turn: Line) -> bool:
    """Whether the turn changed nothing but tiles and marks in the mover's own zones."""
    first, last = turn[0].state, turn[-1].state
    moved = (
        c for c, (a, b) in enumerate(zip(turn[0].faces, turn[-1].faces, strict=True)) if a != b
    )
    cells = [*moved, *(mark.cell for mark in {*first.marks} ^ {*last.marks})]
    is_own = all(first.layout.region(cell).owner == first.side for cell in cells)
    return is_own and (first.markers, first.tracks) == (last.markers, last.tracks)


def _before_an_answer(turn: Line, only_asks: bool) -> Iterator[Hashable]:
    """The choices from which many lines lead to one. Those of hidden tiles are surveyed instead.

    In a game that `only_asks`, and moves no tile, few lines do if their answer ends the turn.
    """
    lines, choices, is_last = 0, 0, True
    for node, after in reversed([*pairwise(turn)]):
        state = node.state
        if after.is_uncertain or after.found or after.die or after.state.side != state.side:
            lines, choices, is_last = int(after.is_answer), 0, after is turn[-1]
        if lines and (is_a_blind_choice(node) or not state.turn):
            lines = 0
        lines, choices = lines * len(state.moves), choices + (len(state.moves) > 1)
        is_long = lines >= _MANY_LINES and choices > 1 + (after.state.occupied != state.occupied)
        if is_long or (only_asks and is_last and lines > 1):
            yield state.at


def _chosen_at_once(game: Line) -> Iterator[Hashable]:
    for first, second, after in zip(game, game[1:], game[2:], strict=False):
        state, following = first.state, second.state
        if state.side == following.side or second.found or second.is_uncertain:
            continue
        is_hidden = state.at.asker.is_secret(state) or any(
            record[:2] == ("moved", state.side) for record in second.records
        )
        is_answered = following.at is state.at or after.is_answer
        if is_hidden and is_answered and len(state.moves) <= _MOST_MIXED:
            yield from (state.at, following.at)


def _question(state: State) -> Hashable:
    return state.at, state.memo is None
