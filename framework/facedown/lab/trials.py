"""Plays a ruleset at random to find dead ends, endless games and abilities that never come up."""

from collections.abc import Iterator
from itertools import count

from facedown.engine.errors import Place, RuleError
from facedown.engine.game import Game
from facedown.lab.match import Match, Plan
from facedown.language.nodes import key_place
from facedown.language.problems import Problem
from facedown.loading.ruleset import Ruleset, compiled_of, document_of

_GAMES_EACH, _MOVES_EACH = 12, 6000  # at each player count, whichever comes first
_MOST_GAMES, _MOST_MOVES = 300, 400_000
_BOT = "random"


class _OutOfMoves(Exception):
    """The trials have taken long enough."""


class Trials:
    """The trial games of one ruleset."""

    def __init__(self, ruleset: Ruleset, home: Place) -> None:
        """A finding that has no place of its own is reported at `home`."""
        self._ruleset, self._home = ruleset, home
        self.games = 0
        self.cut_short = False
        """Whether random play is too slow here for every player count to have been tried."""
        self._moves = 0
        self._unseen = set(ruleset.rules.abilities)

    def problems(self, only: str | None = None) -> list[Problem]:
        """Play, and return the first finding, or else the abilities that never came up.

        With `only`, just the abilities whose ids start so need to.
        """
        self._unseen = {name for name in self._unseen if name.startswith(only or "")}
        matches = [self._match(players) for players in self._ruleset.player_counts]
        try:
            for match in matches:
                if found := next(self._round(match), None):
                    return [found]
            for seed in count(_GAMES_EACH + 1):
                if not self._unseen or self.games >= _MOST_GAMES:
                    break
                if found := self._play(matches[seed % len(matches)], seed):
                    return [found]
        except _OutOfMoves:
            self.cut_short = True
        return [
            Problem(
                read.place,
                f"The ability '{read.ability.id}' was never "
                f"{'triggered' if read.ability.trigger else 'offered'} in {self.games} trial "
                f"games: check that it can be refreshed, and its 'if'. {_reproduce(matches[0], 1)}",
            )
            for read in compiled_of(self._ruleset).abilities
            if read.ability.id in self._unseen and self.games
        ]

    def _match(self, players: int) -> Match:
        return Match(self._ruleset, Plan(players, None, (_BOT,) * players, 0))

    def _round(self, match: Match) -> Iterator[Problem]:
        before = self._moves
        for seed in range(1, _GAMES_EACH + 1):
            if self._moves - before < _MOVES_EACH and (found := self._play(match, seed)):
                yield found

    def _play(self, match: Match, seed: int) -> Problem | None:
        try:
            outcome = match.play(seed, self._watch)
        except RuleError as error:
            return Problem(error.place or self._home, f"{error.reason} {_reproduce(match, seed)}")
        self.games += 1
        self._unseen -= {name for name, kind in outcome.counts if kind == "used"}
        result = outcome.result
        if not result.unfinished:
            return None
        document = document_of(self._ruleset)
        if result.ending == "dead-end":
            finding = "A dead end: no ending holds, and nobody can move."
        else:
            finding = f"An endless game? {result.reason} If it is only long, raise 'turn_limit'."
        related = [document[key].place for key in ("end", "turn", "turn_limit") if key in document]
        return Problem(
            key_place(document, "end"), f"{finding} {_reproduce(match, seed)}", (*related,)
        )

    def _watch(self, game: Game) -> None:
        self._moves += 1
        if self._moves > _MOST_MOVES:
            raise _OutOfMoves
        offered = [move[4:] for move in game.legal_moves() if move.startswith("use ")]
        if offered and self._unseen:
            side = next(side for side in game.view(None)["sides"] if game.seat in side["seats"])
            self._unseen -= {
                a["id"] for slot, a in side["ability_texts"].items() if slot in offered
            }


def _reproduce(match: Match, seed: int) -> str:
    return f"To see it, simulate with --players {match.plan.players} --watch {seed} (seed {seed})."
