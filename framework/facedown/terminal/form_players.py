"""The start screen's players: how many, who, in which teams, and who starts."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widget import Widget
from textual.widgets import Input, Select, Static

from facedown.authoring.vetting.remarks import PLAYERS, TEAMS
from facedown.engine.kit import Json
from facedown.table.seats import BOT, MAX_NAME, USUAL_OPPONENT, Seat, read_seats
from facedown.terminal.form_rows import RemarksOn, row, select

_PERSON = "person"


@dataclass
class Wishes:
    """What has been filled in about the players. It outlasts the choice of a game."""

    players: int | None = None
    teams: int | None = None
    first: int = 0
    kinds: dict[int, str] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    team_of: dict[int, int] = field(default_factory=dict)


class PlayersForm(VerticalGroup):
    """Shows as much of the wishes as one game can grant."""

    DEFAULT_CSS = "PlayersForm .row .team { width: 12; } #lineup { padding-left: 14; }"

    def __init__(self, settings: Json, bots: list[str], wishes: Wishes) -> None:
        super().__init__()
        self._settings, self._bots, self._wishes = settings, bots, wishes

    @property
    def count(self) -> int:
        counts: list[int] = self._settings["players"]
        return max(counts[0], min(self._wishes.players or self._settings["usual"], counts[-1]))

    @property
    def teams(self) -> int | None:
        counts = self._team_counts()
        return self._wishes.teams if self._wishes.teams in counts else next(iter(counts), None)

    @property
    def team_of(self) -> list[int]:
        if (teams := self.teams) is None:
            return []
        wished = self._wishes.team_of
        return [wished[n] if wished.get(n, teams) < teams else n % teams for n in range(self.count)]

    @property
    def first(self) -> int:
        return self._wishes.first if self._wishes.first < self.count else 0

    @property
    def seats(self) -> list[str | Seat]:
        kinds = map(self._kind, range(self.count))
        return [Seat(self._name_in(n)) if kind == _PERSON else kind for n, kind in enumerate(kinds)]

    def _team_counts(self) -> list[int]:
        least = self._settings["teams_from"]
        return [n for n in self._settings["teams"] if max(n, least) <= self.count]

    def _kind(self, seat: int) -> str:
        usual = BOT + USUAL_OPPONENT if seat and USUAL_OPPONENT in self._bots else _PERSON
        return self._wishes.kinds.get(seat, usual)

    def _name_in(self, seat: int) -> str:
        return self._wishes.names.get(seat, f"Player {seat + 1}")

    def compose(self) -> ComposeResult:
        counts = [(str(count), count) for count in self._settings["players"]]
        yield row("Players", select("players", counts, self.count))
        yield RemarksOn(PLAYERS)
        yield from self._seat_rows()
        yield row("Teams", select("teams", [("", 0)], 0), name="teams-row")
        yield Static(id="lineup")
        yield RemarksOn(TEAMS)
        yield row("Who starts", select("first", [("", 0)], 0))

    def _seat_rows(self) -> Iterator[Widget]:
        kinds = [("Person", _PERSON), *((f"{bot} bot", BOT + bot) for bot in self._bots)]
        for seat in range(max(self._settings["players"])):
            yield row(
                f"Seat {seat + 1}",
                select(f"kind-{seat}", kinds, self._kind(seat)),
                Input(self._name_in(seat), max_length=MAX_NAME, compact=True, id=f"name-{seat}"),
                select(f"team-{seat}", [("", 0)], 0).add_class("team"),
                name=f"seat-{seat}",
            )

    def on_mount(self) -> None:
        self._show_what_applies()

    @on(Input.Changed)
    @on(Select.Changed)
    def _note(self, event: Input.Changed | Select.Changed) -> None:
        """A menu also reports the value that it was given here, which is nobody's wish."""
        (what, _, seat), wishes = str(event.control.id).partition("-"), self._wishes
        value = event.control.value
        if what == "name":
            wishes.names[int(seat)] = str(value)
        elif what == "kind" and value != self._kind(int(seat)):
            wishes.kinds[int(seat)] = str(value)
        elif not isinstance(value, int):
            return
        elif what == "players" and value != self.count:
            wishes.players = value
        elif what == "teams" and value not in (0, self.teams):
            wishes.teams, wishes.team_of = value, {}
        elif what == "team" and self.team_of[int(seat) : int(seat) + 1] not in ([], [value]):
            wishes.team_of[int(seat)] = value
        elif what == "first" and value != self.first:
            wishes.first = value
        else:
            return
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        names, team_of = [seat.name for seat in read_seats(self.seats)], self.team_of
        teams = [f"Team {team + 1}" for team in range(self.teams or 0)]
        for seat in range(max(self._settings["players"])):
            self.query_one(f"#seat-{seat}").display = seat < self.count
            self.query_one(f"#name-{seat}").display = self._kind(seat) == _PERSON
            self.query_one(f"#team-{seat}").display = bool(teams)
        for seat, team in enumerate(team_of):
            self._offer(f"team-{seat}", dict(enumerate(teams)), team)
        self.query_one("#teams-row").display = self.query_one("#lineup").display = bool(teams)
        if self.teams:
            self._offer("teams", {count: str(count) for count in self._team_counts()}, self.teams)
        lines = (
            f"{title}: {', '.join(name for n, name in enumerate(names) if team_of[n] == team)}"
            for team, title in enumerate(teams)
        )
        self.query_one("#lineup", Static).update(Text("\n".join(lines)))
        self._offer("first", dict(enumerate(names)), self.first)

    def _offer(self, name: str, labels: dict[int, str], value: int) -> None:
        menu = self.query_one(f"#{name}", Select)
        with menu.prevent(Select.Changed):
            menu.set_options((Text(label), each) for each, label in labels.items())
            menu.value = value
            # Its label may be new, though its value is not.
            menu.mutate_reactive(Select.value)  # type: ignore[misc]
