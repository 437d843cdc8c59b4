"""Play by typing one move a line.

On a terminal the game runs on the alternate screen, which has no scrollback, and waits for a key
before a face disappears. Enter and Space take turns, so that no repeated press passes a pause. From
a pipe it prints everything in order and never pauses.
"""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from getpass import getpass
from textwrap import wrap

from facedown.engine.errors import IllegalMove
from facedown.engine.kit import Json
from facedown.language.nodes import printable
from facedown.presenting.looks import Looks
from facedown.presenting.missed import Unseen, latest_moments, missed_moments
from facedown.presenting.places import is_declared, parts_of, zone_at
from facedown.presenting.rulebook.book import rulebook_text
from facedown.presenting.stage import Moment, Stage, hides_a_face
from facedown.presenting.typed_lays import lays_in_words, why_not_laid
from facedown.presenting.typed_moves import complete_move
from facedown.table.shell_commands import resume_hint
from facedown.table.table import Table
from facedown.terminal.console import AlternateScreen, output_is_lost, text_width, wait_for_key
from facedown.terminal.map_signs import MapSigns
from facedown.terminal.plain_table import draw_table, explain_moves, summarize_moves

_HELP = """\
Type one of the moves shown, or just its last word: 'b2' for 'flip b2'.
A player's name will do too: 'Bo' for 'ask Bo', 'Bo a1' for a place of Bo's.
So will the name of a tile that you can see. To lay one, add a place and a turn:
'bend 1,0 turned 3'. Its name alone lists where it can go.
  undo   take back your last move, unless it has shown you something
  look   see your own face-down tiles, when others share the keyboard
  rules  read the rules of this game
  quit   leave; 'facedown resume' goes on from here"""

_STORY_LINES = 12
_OTHER_LINES = 7
"""The title, the prompt and the gaps between."""


def _shows_a_face(view: Json, event: Json) -> bool:
    """A tile that is laid face down in a zone was seen before, or stays to be seen in a hand."""
    if event["kind"] == "laid":
        return False  # it stays to be seen
    is_put_away = "to" in event and is_declared(zone_at(view, event["to"])) and not event["face_up"]
    return bool(event.get("tile")) and not is_put_away


class _Quit(Exception):
    """The player has left."""


class LineMode:
    """One table on one terminal or pipe."""

    def __init__(
        self, table: Table, stage: Stage | None = None, pauses: bool | None = None
    ) -> None:
        self._table, self._stage = table, stage or Stage(table)
        on_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        self._pauses = on_terminal and (bool(self._stage.people) if pauses is None else pauses)
        self._display, self._signs = AlternateScreen(), MapSigns(Looks(table.ruleset.rules.kit))
        self._shown = Moment(self._stage.public_view())
        self._story: list[str] = []  # since a face last disappeared
        self._told: list[Unseen] = []  # since the last look
        self._unseen = False
        self._unread = 0  # lines of the story
        self._alone_with: int | None = None
        self._warned: str | None = None
        self._last_key = "\n" if self._stage.people else ""  # it started the command

    def play(self) -> None:
        """Play until the game ends or the player leaves."""
        table = self._table
        with self._screen():
            self._play_out(missed_moments(self._stage))
            while table.result is None:
                if table.bot_to_move:
                    self._make(table.bot_move())
                elif not self._ask():
                    continue
                self._play_out()
            self._last_look()
            table.watching.note(self._stage.people, table.up_to_date())
        self._farewell()

    def replay(self, moves: list[str]) -> None:
        """Step through `moves`, a turn at a time."""
        with self._screen():
            self._play_out()
            for move in moves:
                self._table.play(move)
                self._play_out()
            self._last_look()
        self._farewell()

    def _make(self, move: str) -> None:
        self._table.play(move)

    @contextmanager
    def _screen(self) -> Iterator[None]:
        try:
            if self._pauses:
                self._display.enter()
            else:
                print(self._table.ruleset.name)
            if missing := self._table.missing_media():
                self._say_first(f"Warning: {missing}")
            with suppress(_Quit, KeyboardInterrupt, EOFError):
                yield
        finally:
            if self._pauses:
                self._display.leave()

    def _say_first(self, warning: str) -> None:
        if self._pauses:
            self._story.append(warning)
        else:
            print(warning, file=sys.stderr)

    def _farewell(self) -> None:
        table = self._table
        if table.result is not None:
            view = self._stage.public_view()
            print("", *self._lines(view), "", sep="\n")
            print(self._stage.narrator.verdict(view), view["result"]["reason"])
        elif table.path and not table.warning:
            print(f"\n{resume_hint(table.path)}")
        if table.warning and self._pauses:
            print(f"Warning: {table.warning}", file=sys.stderr)

    def _play_out(self, missed: list[Unseen] | None = None) -> None:
        if output_is_lost():
            raise _Quit
        for each in latest_moments(self._stage) if missed is None else missed:
            self._go_to(each.moment)
            self._told.append(each)
        self._go_to(self._stage.now())
        self._warn()

    def _warn(self) -> None:
        warning = self._table.warning
        if warning and warning != self._warned and not self._pauses:
            print(f"Warning: {warning}", file=sys.stderr)
        self._warned = warning

    def _go_to(self, moment: Moment) -> None:
        if not self._pauses:
            self._shown = moment
            if moment.text and not (moment.event or {}).get("recap"):  # a log has said it all
                print(moment.text)
            return
        has_more_zones = any(map(is_declared, moment.view["zones"]))
        if moment.private_to not in (None, self._alone_with):
            self._hand_over(self._stage.allowed_to_look(moment.private_to or 0))
        elif self._takes_something_away(moment):
            self._last_look()
            self._story.clear()
            if moment.private_to != self._alone_with:
                self._display.clear()
                self._pause("Everyone may look again. ", "when they do")
        elif self._unread >= _STORY_LINES and moment.text and has_more_zones:
            self._unseen = True  # with hands, what was asked is as much to remember as a face
            self._last_look()
        self._alone_with, self._shown = moment.private_to, moment
        self._story += [moment.text] if moment.text else []
        self._unread += bool(moment.text)
        self._unseen |= moment.hold or any(
            _shows_a_face(moment.view, e) for e in parts_of(moment.event)
        )

    def _takes_something_away(self, moment: Moment) -> bool:
        covers = self._shown.hold or moment.private_to != self._alone_with
        return covers or hides_a_face(self._shown.view, moment.view)

    def _hand_over(self, name: str) -> None:
        """What happened in the open stays to be read until the next person is alone."""
        if self._alone_with is not None:
            self._last_look()
        if self._alone_with is None and (self._unseen or self._unread):
            self._draw()
        else:
            self._display.clear()
        self._story.clear()
        self._pause(f"Only {name} may look now. ", "when the others look away")

    def _pause(self, news: str = "", when: str = "to go on") -> None:
        key = "Space" if self._last_key == "\n" else "Enter"
        typed = wait_for_key(f"{news}Press {key} {when}. ", self._last_key)
        if typed.strip().lower() == "quit":
            raise _Quit
        if self._stage.people:  # a replay is stepped through briskly
            self._last_key = typed[-1]

    def _last_look(self) -> None:
        if self._unseen:
            self._draw()
            self._pause()
        while self._told:
            _, seats, progress = self._told.pop()
            self._table.watching.note(seats, progress)

    def _lines(self, view: Json) -> list[str]:
        width = shutil.get_terminal_size((120, 24)).columns
        return draw_table(view, self._stage.narrator, width, self._signs)

    def _draw(self, question: Sequence[str] = ()) -> None:
        """A screen has no scrollback, so one that is too low loses its gaps before its top."""
        view = self._shown.view
        if self._pauses:
            self._display.clear()
        title = [f"{view['name']}, turn {view['turn']}", ""] if self._pauses else [""]
        warning = [f"Warning: {self._warned}"] if self._warned and self._pauses else []
        (width, height), table = shutil.get_terminal_size(), self._lines(view)
        room = max(height - len(table) - _OTHER_LINES, self._unread, 1)
        story = self._story[-min(room, _STORY_LINES) :]
        lines = [*title, *table, "", *story, *warning, *question]
        if self._pauses and len(lines) >= height:
            told = wrap(" ".join(story), width - 1)
            lines = [*filter(None, (*title, *table)), *told, *warning, *question]
        print(*lines, sep="\n")
        self._unseen, self._unread = False, 0

    def _ask(self) -> bool:
        """Read lines until the table has changed or must be drawn again. True after a move."""
        self._go_to(self._stage.now())
        view = self._shown.view
        self._draw(
            [
                f"{self._table.seats[view['seat']].name}: {view['prompt']}"
                + "." * (not view["prompt"].endswith(("?", "!", "."))),
                *explain_moves(view),
                *lays_in_words(view, self._signs.looks.background),
                f"Moves: {summarize_moves(view, self._stage.narrator)}  (or: help, quit)",
            ]
        )
        self._table.watching.note(self._stage.people, self._table.up_to_date())
        while True:
            line = self._read(view)
            move = complete_move(line, view, self._stage.narrator)
            try:
                if (
                    line
                    and not any(move == entry["move"] for entry in view["moves"])
                    and self._command(move)
                ):
                    if move == "undo" or (self._pauses and move != "help"):
                        return False
                elif line:
                    self._make(move)
                    return True
            except IllegalMove as refusal:
                why = why_not_laid(line, view, self._stage.narrator, self._signs.looks.background)
                told = "\n".join(why) or str(refusal)
                print(printable(told), file=sys.stdout if self._pauses else sys.stderr)

    def _read(self, view: Json) -> str:
        if not self._pauses:
            sys.stdout.flush()
            line = "" if output_is_lost() else sys.stdin.readline()
            if not line:
                raise _Quit
            return line.strip().removeprefix("\ufeff")
        is_repeat, self._last_key = self._last_key == "\n", "\n"
        if view["secret_choice"] and self._stage.shared:
            return getpass("(your typing is hidden) > ").strip()
        only = view["moves"][0]["move"] if len(view["moves"]) == 1 else ""
        line = input(f"[{'Space, ' * is_repeat}Enter: {only}] > " if only else "> ")
        return line.strip() or (only if line or not is_repeat else "")

    def _command(self, word: str) -> bool:
        """Carry out `word`, if it is a command."""
        if word in ("quit", "exit", "q"):
            raise _Quit
        if word in ("help", "?"):
            print(_HELP)
        elif word == "undo":
            self._table.undo()
            self._story.clear()
            self._play_out()
        elif word == "rules":
            self._page(rulebook_text(self._table.ruleset, text_width(unknown=80) - 1))
        elif word == "look":
            self._go_to(self._stage.look() or self._shown)
            self._unseen = self._pauses
            if not self._pauses:
                self._draw()
        else:
            return False
        return True

    def _page(self, text: str) -> None:
        if not self._pauses:
            print(text)
            return
        lines, height = text.split("\n"), max(shutil.get_terminal_size().lines - 2, 5)
        for start in range(0, len(lines), height):
            self._display.clear()
            print("\n".join(lines[start : start + height]))
            input("Press Enter to go on. ")
