"""Maps, paths, marks and laying, on the full screen and in line mode."""

import io
import random

import pytest

from facedown import Table
from facedown.presenting.looks import Looks
from facedown.presenting.places import main_grid
from facedown.presenting.stage import Stage
from facedown.terminal.full_screen.blocks import Size
from facedown.terminal.full_screen.board import ARROWS, Board
from facedown.terminal.full_screen.dialogs import HandOver
from facedown.terminal.full_screen.held_tile import NEXT_FIT, NEXT_TILE, TURN
from facedown.terminal.line_mode import LineMode
from facedown.terminal.map_signs import MapSigns
from facedown.terminal.plain_table import draw_table
from tests.played_shapes import DOMINOES, GAMES, HONEYCOMB, MINES, RIVERS, SEAS, TRAIL
from tests.presenting.test_laying_and_marks import seated
from tests.shaped_games import laying
from tests.support import ruleset
from tests.terminal.full_screen.test_full_screen import by_mouse, drive, go_on, settle, text
from tests.terminal.test_zones import ROOM, drawn

FLEETS = ("lay carrier sea b2", "lay boat sea a9 turned 1") * 2


def at_a_board(rules, *moves):
    table = seated(rules)
    for move in moves:
        table.play(move)
    stage = Stage(table, [table.seat])
    board = Board(Looks(rules.rules.kit), stage.narrator)
    return stage, board, drawn(board, stage.now()).plain


def in_lines(stage):
    signs = MapSigns(Looks(stage.table.ruleset.rules.kit))
    return draw_table(stage.now().view, stage.narrator, 80, signs)


def within_reach(board):
    """The moves that keys can get to."""
    if not board.held:
        reached = [board.first_cursor()]
        for at in reached:
            reached += {board.moved(at, arrow) for arrow in ARROWS} - set(reached)
        return set(reached)
    reached = set()
    while board.held.move not in reached:
        while board.held.move not in reached:
            reached.add(board.held.move)
            board.held.steer(NEXT_FIT)
        board.held.steer(NEXT_TILE)
    return reached


@pytest.mark.parametrize("game", GAMES)
def test_every_moment_is_drawn_and_keys_reach_every_move(game, load):
    (stage, board, _), chance = at_a_board(load(GAMES[game])), random.Random(1)
    table = stage.table
    while table.result is None and len(table.moves) < 6:
        for moment in stage.latest():
            drawn(board, moment, 0.5)
        mover = Stage(table, [table.seat])
        lines, legal = (
            drawn(board, now := mover.now()).split(),
            [e["move"] for e in now.view["moves"]],
        )
        assert max(line.cell_len for line in lines) <= ROOM.width
        assert len(lines) <= ROOM.height or game == "patches"
        assert within_reach(board) == {*legal} and max(map(len, in_lines(mover))) < 80
        stage.now()
        table.play(chance.choice(legal))


def test_two_seas_lie_side_by_side_with_whole_ships_and_marks(load):
    shots = ("shoot sea c5 of side 2", "shoot sea d2 of side 1")
    stage, _, picture = at_a_board(load(SEAS), *FLEETS, *shots)
    for lines in (picture.split("\n"), in_lines(stage)):
        rows = {line.split()[0]: " ".join(line.split()[1:]) for line in lines if "~" in line}
        assert rows["2"] == "~ [● ● s ● ●] ~ ~ ~ ~ 2" + " ·" * 10
        assert rows["5"].endswith("5 · · m" + " ·" * 7)
        assert rows["9"].startswith("┌▲┐ ~") and rows["10"].startswith("└▲┘ ~")
        assert any("m miss  s sunk" in line for line in lines)
    assert in_lines(stage)[:2] == [
        "Ann's sea: Carrier b2 to f2; Boat a9 to a10; sunk at d2.",
        "Bo's sea: miss at c5.",
    ]


def test_equal_tiles_that_touch_are_told_apart(load):
    rules = load(laying("{name: Log, cells: 2, copies: 4}").replace(">= 2", ">= 4"))
    stage, _, _ = at_a_board(rules, "lay land a1", "lay land c1", "lay land a2")
    lines = in_lines(stage)
    assert lines[0] == "The land: Log a1 to b1; Log c1 to d1; Log a2 to b2."
    assert lines[2].count("[") == lines[2].count("]") == 2


def test_edges_are_drawn_as_the_held_tile_turns(load):
    _, board, _ = at_a_board(load(RIVERS))
    hubs = []
    for _ in range(4):
        picture = board.picture(board.steer(TURN), ROOM.height, 1).board.plain
        hubs += [hub for hub in "┗┏┓┛" if hub in picture]
    assert sorted(hubs) == sorted("┗┏┓┛")


def test_edges_that_a_line_cannot_tell_apart_have_letters_or_numbers(load):
    tile = "{name: Bridge, copies: 2, edges: [road, canal, road, canal]}"
    _, _, picture = at_a_board(load(laying(tile)))
    assert "┌──r──┐" in picture and "c━━ ━━c" in picture and "c canal" in picture
    _, board, _ = at_a_board(load(HONEYCOMB))
    pictures = [board.picture(board.steer(NEXT_TILE), ROOM.height, 1).board.plain for _ in "ab"]
    assert any("▜2" in picture for picture in pictures)


def test_a_path_shows_its_forks(load):
    stage, _, picture = at_a_board(load(TRAIL))
    assert all(str(space) in picture.replace("AB", " ").split() for space in range(2, 31))
    assert "↘" in picture
    assert in_lines(stage)[0].startswith("Trail of 30 places, which leads from 4 to 5 or 11; ")


def test_cards_show_their_marks(load):
    stage, _, picture = at_a_board(load(MINES), "flip a1")
    marks = [mark["text"] for mark in main_grid(stage.now().view)["marks"]]
    for shown in (picture, "\n".join(in_lines(stage))):
        assert shown.split().count("0") == marks.count("0") > 0


def test_line_mode_lists_poses_and_not_moves(load, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("j10\nb2 down\n"))
    LineMode(table := seated(load(SEAS))).play()
    out, err = capsys.readouterr()
    assert table.moves == ["lay carrier sea b2 turned 1"]
    assert "  Carrier turned 1 (5 places going down): 60 places, from a1 to j6\n" in out
    assert err.startswith("Carrier cannot be laid at j10.\n  Carrier (5 places going right)")


def test_a_ship_is_moved_turned_and_laid_by_keys_and_leaves_no_trace(load):
    table = seated(load(SEAS))

    async def press(app, pilot, *keys):
        await pilot.press(*keys)
        await settle(app, pilot)

    async def script(app, pilot):
        await press(app, pilot, "enter")
        await press(app, pilot, *["right"] * 7, "down", "enter")
        assert "✗ Carrier must be turned to fit at h2." in text(app) and not table.moves
        await press(app, pilot, "full_stop")
        assert "✓ Carrier turned 1 fits at h2." in text(app) and "└●┘" in text(app)
        await press(app, pilot, "enter")
        await press(app, pilot, "right", "enter")
        assert table.moves == ["lay carrier sea h2 turned 1", "lay boat sea i1"]
        while not isinstance(app.screen, HandOver):
            await go_on(app, pilot)
            await settle(app, pilot)
        await go_on(app, pilot)
        await settle(app, pilot)
        assert "✓ Carrier fits at a1." in text(app) and "└●┘" not in text(app)

    drive(table, script, first="Only Ann")


def test_the_mouse_chooses_a_tile_puts_it_in_place_and_lays_it(load):
    table = seated(load(DOMINOES))

    async def script(app, pilot):
        await go_on(app, pilot)
        await settle(app, pilot)
        entry = max(app.screen.moment.view["moves"], key=lambda e: e["lays"]["from"]["index"])
        for at in (entry["lays"]["from"], entry["at"], entry["at"]):
            if not table.moves:
                await by_mouse(app, pilot, f"@ {at['zone']} {at['index']}")
                await settle(app, pilot)
        assert table.moves[0].split()[:4] == entry["move"].split()[:4]

    drive(table, script, first="Only Ann")


def test_a_minus_starts_a_place_while_one_can_be_chosen(load):
    table = seated(load(RIVERS))

    async def script(app, pilot):
        await settle(app, pilot)
        await pilot.press("minus", "1", "comma", "0", "space", "t", "3", "enter")
        await settle(app, pilot)
        assert table.moves == ["lay table -1,0 turned 3"]

    drive(table, script)


def test_tiles_stay_where_they_are_while_a_table_has_room_to_grow():
    table, chance, spots, widths = seated(ruleset("river-bends")), random.Random(1), set(), set()
    board = Board(Looks(table.ruleset.rules.kit), Stage(table).narrator)
    for _ in range(8):
        board.lay_out(Stage(table, [table.seat]).now(), 0, Size(158, 44))
        lines = board.picture("", 44, 1).board.plain.split("\n")
        names = next(line for line in lines if " -1 " in line and " 0 " in line)
        row = next(n for n, line in enumerate(lines) if line.split()[:1] == ["0"])
        spots.add((names.index(" 0 "), row))
        widths.add(len(names.split()))
        table.play(chance.choice(table.view(table.seat)["moves"])["move"])
    assert len(spots) == 1 < len(widths)


def test_a_mark_does_not_look_like_an_unexplored_place():
    table = seated(ruleset("sea-battle"))
    while not table.view(0)["turn"]:
        table.play(table.view(table.seat)["moves"][0]["move"])
    table.play("shoot sea j10 of side 2")
    lines = in_lines(Stage(table, [0]))
    assert "m miss" in lines and next(line for line in lines if line[:2] == "10").endswith("m")


def guessed(*colours, **options):
    table = Table(ruleset("code-breaker", **options), ["Ann"], seed=1)
    stage = Stage(table, [0])
    for colour in colours:
        stage.now()
        table.play(f"name {colour}")
    return stage, Board(Looks(table.ruleset.rules.kit), stage.narrator)


def test_a_mark_that_has_a_place_to_itself_is_named_there():
    stage, board = guessed("red", "purple", "green", "blue")
    assert "red purple green blue ●" in " ".join(drawn(board, stage.now()).plain.split())
    assert any(line.split()[:3] == ["1", "red", "purple"] for line in in_lines(stage))


def test_a_table_that_scrolls_shows_where_something_is_written():
    stage, board = guessed(*["red"] * 73, guesses=20)
    lines = drawn(board, stage.latest()[-1]).plain.split("\n")
    focus = board.picture("", ROOM.height, 1).focus
    assert focus.y > ROOM.height and lines[focus.y].count("red") == 1
