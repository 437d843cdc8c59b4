"""Every shipped game at many positions, drawn by the page's own code without playing it there."""

import random
from copy import deepcopy
from pathlib import Path

from facedown import Table, load
from facedown.master.group import PICTURES
from facedown.presenting.pictures.addresses import embedded
from facedown.presenting.pictures.art import art_of
from facedown.presenting.rulebook.book import rules_json
from facedown.presenting.stage import Stage

NAMES = ["Annabel", "Bo", "Cy", "Dimitrios", "Ed", "Flo", "Gus", "Hal"]
PHONES = [(390, 720), (360, 560), (720, 360), (640, 320)]
GAMES = sorted(
    folder.name
    for folder in (Path(__file__).parents[2] / "sets").iterdir()
    if folder.is_dir() and folder.name != "standard-deck"
)

OPEN_A_SCENE = """async (box) => {
    const { Scene } = await import("/static/table/scene.js");
    window.scene = new Scene(box, { choose() {} });
    document.getElementById("app").replaceChildren(scene.page);
}"""
SHOW = """(state) => {
    const undo = document.createElement("button");
    undo.textContent = "Undo";
    scene.showCompany(state.company, state);
    scene.begin(state);
    scene.rest([undo]);
}"""


# What is wrong with the page: what must be pressed but is covered, tiny or out of view, or a
# scroll bar.
FAULTS = """(least) => {
    const pressable =
        "[data-move], [data-shortcut], :is(.tools, .laying) button, .bar > :is(a, button)";
    const isShown = (piece) => !piece.matches(".if-wide") || piece.offsetWidth > 0;
    const hidden = [...document.querySelectorAll(pressable)].filter(isShown).filter((piece) => {
        const { x, y, width, height, right, bottom } = piece.getBoundingClientRect();
        const isInside = x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight;
        const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
        return !isInside || height < (least ?? 24) || !piece.contains(onTop);
    });
    const scrolling = [document.documentElement, document.querySelector("main")].filter(
        (part) => part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight);
    return [
        ...hidden.map((piece) => piece.dataset.move ?? piece.outerHTML.slice(0, 60)),
        ...scrolling.map((part) => part.tagName),
    ];
}"""


def box_of(ruleset):
    return {
        "art": embedded(art_of(ruleset.rules.kit)),
        "rules": rules_json(ruleset),
        "pictures": [],
    }


def states_of(game, players=None, moves=160, seed=1):
    """The box, and from a random game the first and the last state with each kind of move."""
    ruleset = load(game)
    names = NAMES[: players or ruleset.rules.players.most]
    table, chance = Table(ruleset, names, seed=seed), random.Random(seed)
    first, last, onlooker = {}, {}, Stage(table, [])
    while table.result is None and len(table.moves) < moves:
        stage = Stage(table, [table.seat])
        text = "".join(moment.text for moment in onlooker.latest()[-1:])
        state = state_of(table, names, {**vars(stage.now()), "text": text})
        offered = [each["move"] for each in state["now"]["view"]["moves"]]
        kind = frozenset(move.split()[0] for move in offered)
        (last if kind in first else first)[kind] = state
        table.play(chance.choice([each for each in offered if each.startswith("use ")] or offered))
    states = sorted([*first.values(), *last.values()], key=lambda each: float(each["position"]))
    if ruleset.rules.kit.grid.names and not table.view(None)["zones"]:
        states.append(_with_full_areas(states[-1], ruleset.rules.kit.tiles))
    return box_of(ruleset), states


def _with_full_areas(state, tiles):
    """Random play wins few tiles, so here the whole box is shared out."""
    state = deepcopy(state)
    areas = [zone for zone in state["now"]["view"]["zones"] if zone["name"] == "area"]
    for number, tile in enumerate(tiles):
        area = areas[number // 2 % len(areas)]
        area["names"].append(f"area {number}")
        area["places"].append({"face_up": True, "locked": False, "tile": tile.to_json()})
    return state


def state_of(table, names, now):
    sides = len(now["view"]["sides"])
    seats = [
        {"name": name, "side": n % sides, "picture": PICTURES[n], "is_here": True}
        for n, name in enumerate(names)
    ]
    return {
        "game": 1,
        "position": f"{len(table.moves)}.0",
        "names": names,
        "people": [table.seat],
        "company": {"seats": seats, "awaited": [], "onlookers": 0, "lost_seat": None},
        "now": now,
    }
