"""A game with people and bots in its seats, saved after every move."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, Self

from facedown.engine.arguments import as_ids_by_side, as_number, as_teaming
from facedown.engine.errors import FacedownError, IllegalMove, SaveError, SetupError
from facedown.engine.game import Game, state_of
from facedown.engine.kit import Json
from facedown.engine.learning import moves_rest_on_a_secret, teaches_nothing
from facedown.engine.program import Result
from facedown.engine.seating import Teaming
from facedown.engine.setup import lay_out
from facedown.engine.snapshot import is_same_position
from facedown.language.nodes import one_line
from facedown.loading import portable
from facedown.loading.arguments import library_with
from facedown.loading.ruleset import Ruleset, new_seed
from facedown.table import arguments, kept_pictures, lost_media, saves
from facedown.table.bench import Bench, Thought
from facedown.table.seats import Seat, numbered, read_seat, read_seats
from facedown.table.watching import Progress, Undo, Watching, first_look

Plugins = Mapping[str, object] | None

_MAX_UNDO = 50


@dataclass
class _Before:
    """The game and the bots' memories just before a move."""

    game: Game
    bots: Json
    events: int
    is_from_a_save: bool = False
    """Such a game lacks its history, which a bot needs."""

    @cached_property
    def as_saved(self) -> Json:
        """Worked out once, although it is saved again with each further move of the run."""
        return {"position": self.game.to_json(events=False), "bots": self.bots}


class TakenBack(NamedTuple):
    """A move that was undone: whose it was, and what everyone had seen of it."""

    seat: int
    view: Json
    events: list[Json]


class Table:
    """Seating, saving and undo, for the terminal, the browser and Python callers alike."""

    _file: saves.SaveFile | None

    def __init__(
        self,
        ruleset: Ruleset,
        seats: Sequence[str | Seat],
        *,
        teams: int | Sequence[int] | None = None,
        seed: int | None = None,
        abilities: Sequence[Sequence[str]] | None = None,
        save: str | os.PathLike[str] | bool = False,
    ) -> None:
        """`seats` are names or `bot:NAME`. `save` is a new file, or True for the data folder."""
        self._seat_players(
            arguments.as_ruleset(ruleset),
            read_seats(arguments.as_names(seats)),
            as_teaming(teams),
            None if seed is None else as_number(seed, "'seed'"),
            None if abilities is None else as_ids_by_side(abilities),
        )
        self._game = self._first_position()
        self._catch_up()
        if save is not False:
            path = saves.new_save_path(ruleset.id) if save is True else arguments.as_path(save)
            if os.path.exists(path):
                raise SetupError(
                    f"{path} exists. Name a new file, or go on with 'facedown resume'."
                )
            self._file = saves.SaveFile(path)
            self._save()

    @classmethod
    def resume(cls, save: str | os.PathLike[str], *, plugins: Plugins = None) -> Self:
        """Go on from a save's snapshot. On a SaveError the file is left as it is."""
        path = arguments.as_path(save)
        saves.read_save(path)  # before a lock file is made beside what may be no save at all
        file = saves.SaveFile(path)
        try:
            table = cls.peruse(path, plugins=plugins)
        except BaseException:
            file.close()
            raise
        table._file = file
        return table

    @classmethod
    def peruse(cls, save: str | os.PathLike[str], *, plugins: Plugins = None) -> Self:
        """Like `resume`, but the file is neither locked nor written to."""
        path, registry = arguments.as_path(save), library_with(plugins).registry
        data, table = saves.read_save(path), cls.__new__(cls)
        with _blamed_on(path):
            copies = kept_pictures.copies_for(data, path)
            ruleset = portable.rebuild(data, registry, "its ruleset", copies)
            seats = tuple(Seat(one_line(seat["name"]), seat["bot"]) for seat in data["seats"])
            teams = as_teaming(data["teams"])
            table._seat_players(ruleset, seats, teams, int(data["seed"]), data["abilities"])
            table.moves, table._seat_changes = data["moves"], data.get("seat_changes", [])
            table._watching = Watching.read(data)
            table._lost = lost_media.lost_from(data, path)
            table._earlier_copies = {*data.get("pictures", {}).values()}
            *earlier, now = (
                _Before(
                    ruleset.restore(at["position"]), at["bots"], at["position"]["first_event"], True
                )
                for at in (*data["undo"], data)
            )
            table._undo = _last_run(earlier)
            table._go_back(now)
            if table._game.sides != table._first_position().sides:
                raise SaveError("Its seats do not fit its position.")
            table._recover_history()
            table._saved = table._game
            for seat in range(len(seats)):
                table.view(seat)  # damage shows now, rather than in the middle of the game
        return table

    def _seat_players(
        self,
        ruleset: Ruleset,
        seats: tuple[Seat, ...],
        teams: Teaming,
        seed: int | None,
        abilities: Sequence[Sequence[str]] | None,
    ) -> None:
        self.ruleset, self.seats = ruleset, seats
        self.moves: list[str] = []
        self.warning: str | None = None
        """Why the last attempt to save failed, if it did."""
        self._teams, self._abilities = teams, abilities
        self._seed = new_seed() if seed is None else seed
        self._bots = Bench(ruleset, seats, self._seed)
        self._seat_changes: list[Json] = []
        self._line_ups: dict[int, tuple[Seat, ...]] = {}
        """For a replay: who sat where after so many moves."""
        self._watching = Watching([Progress()] * len(seats))
        self._file = None
        self._lost: list[lost_media.Lost] = []
        self._earlier_copies: set[str] = set()
        self._saved: Game | None = None
        self._closed = False
        self._unchanging = ""
        self._undo: list[_Before] = []
        self._taken_back: TakenBack | None = None
        self._events = self._latest = 0
        self.revision = 0
        """Grows with every change, so that a screen knows when its views are stale."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the save file. The table can still be looked at, but no longer played."""
        if self._saved is self._game and not self._watching.is_saved:  # not in mid-move
            self._save()
        self._closed = True
        self._bots.close()
        if self._file:
            self._file.close()

    @property
    def path(self) -> Path | None:
        """The save file."""
        return self._file.path if self._file else None

    @property
    def seat(self) -> int:
        """The seat that is to move."""
        return self._game.seat

    @property
    def result(self) -> Result | None:
        """How the game ended, or None while it goes on."""
        return self._game.result

    @property
    def bot_to_move(self) -> bool:
        """Whether `bot_move` is what comes next."""
        return self.result is None and self.seat in self._bots

    def view(self, seat: int | None) -> Json:
        """What `seat` can see now."""
        return self._game.view(seat)

    def latest_events(self, seat: int | None) -> list[Json]:
        """What `seat` witnessed of the last move. There is no way to ask for earlier ones."""
        return self._game.events(seat, self._latest)

    def view_as_dealt(self) -> Json | None:
        """The view before the set-up's steps, as long as those are the latest events."""
        if self._latest:
            return None
        rules, players = self.ruleset.rules, len(self.seats)
        return Game(lay_out(rules, players, self._teams, self._seed, self._abilities)).view(None)

    def bot_move(self) -> str:
        """The move of the bot whose turn it is. Pass it to `play`."""
        if not self.bot_to_move:
            raise IllegalMove("No bot is to move.")
        return self._bots.choose(self._game)

    def play(self, move: str) -> None:
        """Make the move of the seat that is to move, and save. An error changes nothing."""
        self._refuse_if_closed()
        before, game = _Before(self._game, self._bots.memories, self._events), self._game.copy()
        game.play(move)
        self._game = game
        try:
            self._catch_up()
        except FacedownError:
            self._go_back(before)
            raise
        self._taken_back, mover = None, before.game.seat
        self.seats = self._line_ups.get(len(self.moves), self.seats)
        self._watching.note([mover], up_to_date(self))
        self.moves.append(move)
        self.revision += 1
        if self.result or mover in self._bots or not teaches_nothing(state_of(before.game), move):
            self._undo = []
        else:
            self._undo = _last_run([*self._undo[1 - _MAX_UNDO :], before])
        self._save()

    @property
    def undo_seat(self) -> int | None:
        """The person whose move `undo` would take back, if one can be."""
        seat = self._undo[-1].game.seat if self._undo else None
        return None if seat in self._bots else seat

    def undo(self) -> None:
        """Take back a person's last move, unless it taught them something or another has moved."""
        self._refuse_if_closed()
        if (seat := self.undo_seat) is None:
            raise IllegalMove(
                "There is nothing to undo. A move stays once it has shown you something, "
                "or someone else has moved."
            )
        before = self._undo.pop()
        self._taken_back = TakenBack(seat, self.view(None), self._game.events(None, before.events))
        self._go_back(before)
        self._watching.undos.append(Undo(len(self.moves), seat))
        self.moves.pop()
        if before.is_from_a_save:
            self._recover_history()
        self.revision += 1
        self._save()

    def reseat(self, seat: int, player: str | Seat) -> None:
        """Give a seat to a person or to `bot:NAME` from now on. The save records the change."""
        self._refuse_if_closed()
        if self.result:
            raise SetupError("This game is over, so its seats stay with those who played it.")
        if as_number(seat, "'seat'") not in range(len(self.seats)):
            raise SetupError(
                f"There is no seat {seat}: this game has seats 0 to {len(self.seats) - 1}."
            )
        seats, new = list(self.seats), read_seat(arguments.as_names([player])[0], seat)
        old = seats.pop(seat)
        if new.name in (other.name for other in seats):
            new = numbered(new, seat, seats)
        self._bots.replace(seat, new.bot, self._game)
        self.seats = (*seats[:seat], new, *seats[seat:])
        change = {"moves": len(self.moves), "seat": seat, "from": asdict(old), "to": asdict(new)}
        self._seat_changes.append({**change, "watched": self._watching.seen[seat]})
        self._watching.seen[seat] = self._seen_before(seat, new)
        self._undo, self._unchanging = [], ""
        self.revision += 1
        self._save()

    def again(
        self, *, seed: int | None = None, save: str | os.PathLike[str] | None = None
    ) -> Table:
        """A new game with the same rules and seats, saved if this one is, or as `save`."""
        table = Table(
            self.ruleset,
            self.seats,
            teams=self._teams,
            seed=seed,
            abilities=self._abilities,
            save=save or self._file is not None,
        )
        if self._lost:
            table._lost, table._unchanging = self._lost, ""
            table._save()
        return table

    def rewound(self) -> Table:
        """This game at its start, unsaved, for `moves` to be played on. Raises SaveError if they
        no longer lead to the present position, as after a correction of the rules."""
        if self._replayed() is None:
            raise SaveError(
                "This game's moves no longer lead to its saved position, so it cannot be replayed. "
                "'facedown resume' still opens it."
            )
        people = tuple(Seat(seat.name) for seat in self.seats)
        line_ups: dict[int, tuple[Seat, ...]] = {}
        for change in reversed(self._seat_changes):
            line_ups.setdefault(change["moves"], people)
            earlier = Seat(one_line(change["from"]["name"]))
            people = tuple(earlier if n == change["seat"] else s for n, s in enumerate(people))
        replay = Table(
            self.ruleset, people, teams=self._teams, seed=self._seed, abilities=self._abilities
        )
        replay._line_ups, replay._lost = line_ups, self._lost
        return replay

    def _seen_before(self, seat: int, player: Seat) -> Progress:
        """Whoever comes back to a seat goes on from where they left it."""
        for change in reversed(self._seat_changes):
            if (change["seat"], change["from"]) == (seat, asdict(player)):
                return Progress.read(change.get("watched", (0, change["moves"] + 1)))
        return up_to_date(self) if player.bot else newcomers_start(self, seat)

    def _refuse_if_closed(self) -> None:
        """By now another table may have taken the save further."""
        if self._closed:
            advice = " Open its save again with Table.resume." if self._file else ""
            raise SetupError(f"This table is closed.{advice}")

    def _recover_history(self) -> None:
        """A save holds no events, but a bot's sight needs them."""
        self._game = self._replayed() or self._game
        self._events = self._latest = state_of(self._game).events

    def _replayed(self) -> Game | None:
        """The game with its whole history, if its moves still lead to its position."""
        with suppress(FacedownError):
            game = self._first_position()
            for move in self.moves:
                game.play(move)
            if is_same_position(state_of(game), state_of(self._game)):
                return game
        return None

    def _save(self) -> None:
        """A failure only sets `warning`."""
        if self._file is None or self._closed:  # a server may close it during a move
            return
        if not self._unchanging:
            unchanging: Json = {
                "format": saves.FORMAT,
                "name": self.ruleset.name,
                "seats": [asdict(seat) for seat in self.seats],
                "seat_changes": self._seat_changes,
                "teams": self._teams,
                "seed": str(self._seed),
                "abilities": self._abilities,
                **portable.export(self.ruleset),
                "pictures": self._file.keep_pictures(self.ruleset),
            }
            lost_media.name_again(unchanging, self._lost)
            self._earlier_copies -= {*unchanging["pictures"].values()}
            self._unchanging = json.dumps(unchanging).removesuffix("}")
        self._saved, self._watching.is_saved = self._game, True
        changing = {
            "moves": self.moves,
            "position": self._game.to_json(events=False),
            "bots": self._bots.memories,
            "undo": [before.as_saved for before in self._undo],
            **self._watching.to_json(),
        }
        self.warning = self._file.write(f"{self._unchanging}, {json.dumps(changing)[1:]}\n")
        if self._earlier_copies and not self.warning:  # release 2 kept photos as they were taken
            kept_pictures.let_go_of(self._earlier_copies)
            self._earlier_copies = set()

    def _first_position(self) -> Game:
        players = len(self.seats)
        return self.ruleset.new_game(players, self._seed, self._teams, abilities=self._abilities)

    def _catch_up(self) -> None:
        self._latest = self._events
        self._events += len(self.latest_events(None))
        self._bots.observe(self._game, self._latest)

    def _go_back(self, before: _Before) -> None:
        self._game = before.game
        self._events = self._latest = before.events
        self._bots.restore(before.bots)


def _last_run(positions: list[_Before]) -> list[_Before]:
    """Those before the last mover's own moves in a row. Any earlier one has been acted on."""
    run = takewhile(lambda each: each.game.seat == positions[-1].game.seat, reversed(positions))
    return [*run][::-1]


def taken_back(table: Table) -> TakenBack | None:
    """The move that was undone, if that is the last thing that happened. Not public."""
    return table._taken_back


def missing_media(table: Table) -> str:
    """A sentence on the pictures and sounds that its save has come without. Not public."""
    return lost_media.notice_of(table._lost)


def watching(table: Table) -> Watching:
    """How far its people have watched, for screens to read and to note. Not public."""
    return table._watching


def up_to_date(table: Table) -> Progress:
    """The progress of somebody who has seen every move so far. Not public."""
    return table._watching.at(len(table.moves) + 1)


def newcomers_start(table: Table, seat: int) -> Progress:
    """They need the seat's secret looks, and what has become of those tiles. Not public."""
    if table._replayed() is None:
        return up_to_date(table)
    return table._watching.at(first_look(table._first_position(), table.moves, seat))


def views_of_now(table: Table) -> Callable[[int | None], Json]:
    """`view` for this position, also after the table has moved on. Not public."""
    return table._game.view


def begin_thought(table: Table) -> Thought:
    """`bot_move` for another thread, while the table stays in use. Not public."""
    return table._bots.begin_thought(table._game)


def has_secret_moves(table: Table) -> bool:
    """Whether the moves on offer could tell a secret of the mover's. Not public."""
    return moves_rest_on_a_secret(state_of(table._game))


@contextmanager
def _blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except FacedownError as error:
        raise SaveError(f"{path}: {error}") from error
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        message = f"{path}: This save is damaged ({type(error).__name__}: {error})."
        raise SaveError(message) from error
