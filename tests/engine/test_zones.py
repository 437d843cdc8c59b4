from facedown.engine.grid import Grid
from facedown.engine.zones import Layout, Zone

ZONES = [
    Zone("hand", "hand", per_side=True, seen_by="owner"),
    Zone("path", "ring", size=30),
    Zone("board", "grid", per_side=True, size=2, size_per_side=2, columns=3),
]


def layout(sides=2):
    return Layout(Grid(2, 2, 4), 2, ZONES, 10, sides)


def test_the_grid_comes_first_then_the_boards_then_the_piles():
    regions = layout().regions
    assert [(region.name, region.first) for region in regions[:5]] == [
        ("grid", 0), ("path", 4), ("board 1", 34), ("board 2", 40), ("area 1", 46),
    ]  # fmt: skip
    assert layout().boards == (1 << 46) - 1 and layout(3).of_zone("board")[2].size == 8


def test_every_cell_has_a_name_that_leads_back_to_it():
    for side in (None, 0, 1):
        names = [layout().name(cell, side) for cell in range(layout().size)]
        assert [layout().cell(name, side) for name in names] == list(range(layout().size))
    assert layout().names(1 | 1 << 33 | 1 << 37 | 1 << 40, 0) == [
        "a1", "path 30", "board a2", "board a1 of side 2",
    ]  # fmt: skip
    assert layout().cell("path 31") is None
