"""Shaped tiles, their boards and their marks on paper."""

import re
from itertools import combinations

import pytest

from facedown.web.printing.choices import Choices
from facedown.web.printing.sheets import ROOM, TOP
from tests.shaped_games import BENDS, BORDERLESS, FLEETS, HEXAGONS, TRAIL, laying
from tests.web.test_printing import on_the_table, printed

_LOOSE = re.compile(
    r'loose" style="transform: translate\((\S+)mm, (\S+)mm\) rotate\((\S+)deg\).*?'
    r"width: (\S+)mm; height: (\S+)mm"
)
LONG = "{name: Pole, cells: 12, copies: 2}, {name: Ell, copies: 5, cells: [[x, x], [x, .]]}"


def pieces(layer):
    """The middle and the size of each, as it lies on the page."""
    found = ([*map(float, each)] for each in _LOOSE.findall(layer))
    return [(x, y, *((high, wide) if turn else (wide, high))) for x, y, turn, wide, high in found]


def layers(page, kind):
    parts = re.split(r'<div class="(?=faces|backs)', page)
    return [pieces(part) for part in parts if part.startswith(kind)]


def plans(game, **answers):
    return [item for item in on_the_table(game, **answers) if item.kind == "plan"]


@pytest.mark.parametrize("answers", [{}, {"fold": True, "bleed": "3"}, {"size": "poker"}])
def test_each_tile_is_one_piece_on_the_page_with_its_back_behind_it(load, answers):
    board = "{shape: grid, rows: 13, columns: 13, seen_by: all}"
    page, bleed = printed(load(laying(LONG, board)), **answers), Choices.read(answers).bleed
    faces, backs = layers(page, "faces"), layers(page, "backs")
    assert sum(map(len, faces)) == 7
    assert backs == [[(-x, *rest) for x, *rest in sheet] for sheet in faces]
    for sheet in faces:
        for x, y, wide, high in sheet:
            assert abs(x) + wide / 2 + bleed <= ROOM.width / 2 + 0.01
            assert y - high / 2 >= TOP and y + high / 2 <= TOP + ROOM.height
        for a, b in combinations(sheet, 2):
            assert max(abs(a[n] - b[n]) - (a[n + 2] + b[n + 2]) / 2 for n in (0, 1)) >= 2 * bleed


def test_ships_fit_the_cells_of_a_sheet_that_fits_a_page(load):
    page = printed(load(FLEETS))
    assert (
        sorted(piece[2:] for piece in layers(page, "faces")[0]) == [(36, 18)] * 2 + [(90, 18)] * 2
    )
    assert page.count('class="under"') == page.count("width: 18mm; height: 18mm") == 200
    sheets = re.findall(r'<b dir="auto">(Sea.*?)</b>', page)
    assert sheets == ["Sea", "Sea of side 1", "Sea", "Sea of side 2"]
    assert page.count(">j</text>") == page.count(">10</text>") == 4 and "Marks" not in page


def test_plain_tiles_that_lie_on_hexagons_are_hexagons(load):
    game = load(laying("{name: Dot, copies: 2}", HEXAGONS))
    sizes = [piece[2:] for piece in layers(printed(game), "faces")[0]]
    assert sizes == [pytest.approx((45, 51.96), abs=0.01)] * 2
    assert [len(plan.labels) for plan in plans(game)] == [7]
    parts = plans(game, size="100")
    assert len(parts) == 4 and parts[0].window.width + parts[1].window.width == pytest.approx(302)


def test_a_table_without_a_border_gets_no_mat_and_a_path_its_arrows(load):
    assert [mat.title for mat in on_the_table(load(laying(BENDS, BORDERLESS)))] == ["Pile"]
    (path,) = plans(load(TRAIL))
    assert [label.text for label in path.labels] == [*"12345678"]
    assert path.links.count("M") == 2 * 8


def test_a_tile_that_mirrors_has_a_face_on_its_back(load):
    page = printed(load(laying("{name: Ell, copies: 2, mirrors: true, cells: [[x, x], [x, .]]}")))
    assert page.count('class="layers"') == 4 and 'class="picture back"' not in page


def test_marks_are_printed_with_their_looks_or_blank(load):
    game = load(
        """
        tiles: [{name: Peg, copies: 4}]
        looks: {seen: {symbol: x}}
        turn: [write: {text: seen, on: a1}, write: {number: turns, on: b1}, flip]
        end: [{when: turns >= 2, winners: everybody}]
        """
    )
    (marks,) = on_the_table(game)
    assert [place.picture for row in marks.rows for place in row] == ["seen"] * 4 + [None] * 4
    assert 'title="seen"' in printed(game)
