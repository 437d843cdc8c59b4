"""What an author does at the table: plays, goes back and forth, sets rolls, and edits the files."""

import secrets
from collections.abc import Sequence

from facedown.authoring.scenarios.rolls import with_rolls
from facedown.authoring.trace.notes import Note
from facedown.authoring.workshop.playthrough import Move, Playthrough, SetUpFailed, fault_in_roll
from facedown.authoring.workshop.watching import WatchedMod
from facedown.engine.errors import IllegalMove, Place, SetupError
from facedown.engine.game import Game, state_of
from facedown.engine.knowledge.refusals import refuse
from facedown.language.problems import ModError, Problem
from facedown.loading.ruleset import Ruleset
from facedown.table.seats import BotRecipe, SeatedBot

_SEEDS = 10**6
"""Few enough to be typed. An author keeps no secrets."""


class Bench:
    """The moves belong to the author, and outlast every version of the rules that refuses them."""

    def __init__(
        self, mod: WatchedMod, players: int | None, teams: int | None, seed: int | None
    ) -> None:
        self.mod = mod
        self._seating = players, teams
        self._seed = secrets.randbelow(_SEEDS) if seed is None else seed
        self._last_good: Playthrough | None = None
        self._wanted_position = 0
        self._bots: dict[tuple[str, int], tuple[SeatedBot, int]] = {}
        """By kind and seat: the bot, and how many events it has been told."""
        self.moves: list[Move] = []
        self.next_rolls: dict[str, str] = {}
        self.problems: Sequence[Problem] = ()
        self.failed_set_up: list[Note] = []
        self.loads = 0
        """How many versions of the rules have been played."""
        self.revision = 0
        """Grows with every change, so that a page knows when it is stale."""
        self._reload()

    @property
    def has_game(self) -> bool:
        """False until the files have loaded once."""
        return self._last_good is not None

    @property
    def playthrough(self) -> Playthrough:
        """The moves under the last rules that could be played."""
        if self._last_good is None:
            raise SetupError("There is no game until the mod's problems are mended.")
        return self._last_good

    @property
    def position(self) -> int:
        """How many moves lead to the game that is shown."""
        return min(self._wanted_position, len(self.playthrough.moves))

    @property
    def game(self) -> Game:
        """The game that is shown."""
        return self.playthrough.games[self.position]

    def follow_files(self) -> bool:
        """Load the files again if that is due, and say whether anything came of it."""
        before = self.revision
        if self.mod.is_due():
            self._reload()
        return self.revision != before

    def go_to(self, position: int) -> None:
        """Show the game after so many moves."""
        reached = len(self.playthrough.moves)
        position = max(position, 0)
        # At the last move that still goes, follow the others as soon as they go again.
        self._wanted_position = len(self.moves) if position >= reached else position
        self._bots.clear()
        self.revision += 1

    def play(self, text: str) -> None:
        """Make a move in the game that is shown. Unless it was the next one, later moves go."""
        playthrough, at, game = self.playthrough, self.position, self.game
        if text not in game.legal_moves():
            raise refuse(state_of(game), text)
        move = Move(text, with_rolls(game, text, self.next_rolls)[1])
        is_known = at < len(self.moves) and self.moves[at].text == text
        if not is_known or (move.rolls and move.rolls != self.moves[at].rolls):
            self.moves[at:] = [move]
            playthrough.go_back(at)
            playthrough.follow([move])
        elif at == len(playthrough.moves):  # it was stopped here, perhaps only by its set roll
            self.moves[at] = move
            playthrough.go_back(at)
            playthrough.follow(self.moves[at:])
        self.next_rolls = {die: f for die, f in self.next_rolls.items() if die not in move.rolls}
        self._wanted_position = at + 1
        self.revision += 1

    def set_roll(self, die: str, face: str | None) -> None:
        """Say how a die next falls; with None, leave it to chance."""
        if face is not None and (reason := fault_in_roll(self.playthrough.ruleset, die, face)):
            raise SetupError(reason)
        self.next_rolls.pop(die, None)
        self.next_rolls.update({} if face is None else {die: face})
        self.revision += 1

    def play_bot(self, kind: str) -> bool:
        """Let a bot move, knowing what its seat has witnessed. False if play cannot go on."""
        game, at = self.game, self.position
        if game.result is not None:
            raise IllegalMove("The game is over.")
        key, playthrough = (kind, game.seat), self.playthrough
        if key not in self._bots:
            recipe = BotRecipe.read(kind, self.mod.library.registry)
            self._bots[key] = SeatedBot(recipe, playthrough.ruleset.rules, game.seat, self._seed), 0
        seated, told = self._bots.pop(key)  # one that fails is not asked again
        events = game.events(game.seat, told)
        if seated.bot.watches:
            seated.observe(events)
        self.play(seated.choose(game))
        self._bots[key] = seated, told + len(events)
        return self.position > at and self.game.result is None

    def deal(self, players: int, teams: int | None, seed: int | None) -> None:
        """Begin another game."""
        seed = secrets.randbelow(_SEEDS) if seed is None else seed
        self._last_good = Playthrough(self.playthrough.ruleset, players, teams, seed)
        self._seating, self._seed = (players, teams), seed
        self.moves, self.next_rolls = [], {}
        self.go_to(0)

    def _reload(self) -> None:
        before, self.failed_set_up = self.problems, []
        try:
            self._replay(self.mod.load())
        except ModError as error:
            self.problems = error.problems
        except SetUpFailed as error:
            place = error.place or Place(self.mod.target)
            self.problems = [Problem(place, f"{error.reason} {error.hint}".strip())]
            self.failed_set_up = error.trace
        self.revision += self.mod.has_changed or self.problems != before or not self.revision

    def _replay(self, ruleset: Ruleset) -> None:
        try:
            ruleset.rules.players.seat(*self._seating)
            players, teams = self._seating
        except SetupError:  # the edit has changed how many can play
            players = teams = None
        playthrough = Playthrough(ruleset, players, teams, self._seed)
        playthrough.follow(self.moves)
        self._last_good, self.problems = playthrough, ()
        self.next_rolls = {
            die: face
            for die, face in self.next_rolls.items()
            if not fault_in_roll(ruleset, die, face)
        }
        self._bots.clear()
        self.loads += 1
