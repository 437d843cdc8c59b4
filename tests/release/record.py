"""Records what a release does. With its code installed: `python -m tests.release.record v3`."""

import json
import lzma
import random
import re
import sys
import tempfile
from itertools import islice
from pathlib import Path

import facedown
from tests.release.surface import surface
from tests.release.v1 import landslide, outside

HERE = Path(__file__).parent
PLUGINS = {"outside": outside, "landslide": landslide}
MOST_MOVES = 250  # random play at triples takes thousands
SHORT = {
    "classic-memory": {"pairs": 6},
    "ring-race": {"pictures": 4},
    "dark-maze": {"treasures": 1, "walls": 2},
}
PROSE = ("prompt", "reason", "label")


def load(release, name, options=None):
    path = HERE / release / "mods" / f"{name}.yaml"
    return facedown.load(path if path.exists() else name, options, plugins=PLUGINS)


def stored(release, name, kind):
    path = HERE / release / "played" / f"{name}.{kind}.json.xz"
    return json.loads(lzma.decompress(path.read_bytes()))


def without_prose(data):
    """`data` less the sentences that a later release may reword."""
    if isinstance(data, list | tuple):
        return [without_prose(item) for item in data]
    if not isinstance(data, dict):
        return data
    prose = PROSE if data.get("kind") == "said" else (*PROSE, "text")
    kept = {key: without_prose(value) for key, value in data.items() if key not in prose}
    if isinstance(scores := data.get("scores"), dict):
        kept["scores"] = list(scores.values())
    elif scores:
        kept["scores"] = [list(side.values()) for side in scores]
    return kept


def positions(game, players, choose):
    """Plays `choose(game)` until it gives None, and yields each position with the move to it.

    Each seat and then a spectator have their new events, and the keys of their view that changed.
    """
    move, since, views = None, 0, {seat: {} for seat in (*range(players), None)}
    while True:
        sent = []
        for seat, before in views.items():
            views[seat] = view = game.view(seat)
            changed = {key: value for key, value in view.items() if before.get(key, ...) != value}
            sent.append(without_prose({"view": changed, "events": game.events(seat, since)}))
        yield {"move": move, "legal": game.legal_moves(), "sent": sent}
        since += len(sent[0]["events"])
        if game.result or not (move := choose(game)):
            return
        game.play(move)


def with_whole_views(played):
    views = {}
    for position in played:
        for seat, sent in enumerate(position["sent"]):
            views[seat] = {**views.get(seat, {}), **sent["view"]}
        sent = [{**each, "view": views[seat]} for seat, each in enumerate(position["sent"])]
        yield {**position, "sent": sent}


def _game(release, name, options, players, seed):
    chance = random.Random(seed)
    game = load(release, name, options).new_game(players, seed)
    played, snapshots = [], {}
    random_play = positions(game, players, lambda game: chance.choice(game.legal_moves()))
    for position in islice(random_play, MOST_MOVES):
        if len(played) in (7, 22):
            snapshots[len(played)] = game.to_json()
        played.append(position)
    return {"options": options, "players": players, "seed": seed, "positions": played,
            "snapshots": snapshots}  # fmt: skip


def _saves(release, name, options, seats, seed):
    """Saves from early on, from inside each ability, from before an undo, and from the end."""
    chance, found = random.Random(seed), {}
    with tempfile.TemporaryDirectory() as folder:
        path, ruleset = Path(folder) / "save.json", load(release, name, options)
        with facedown.Table(ruleset, seats, seed=seed, save=path) as table:
            while table.result is None:
                view = table.view(table.seat)
                why = view["using"] or (table.undo_seat is not None and "undo")
                if (why or len(table.moves) == 9) and (why or "early") not in found:
                    views = without_prose([table.view(seat) for seat in range(len(seats))])
                    found[why or "early"] = {"save": path.read_text(), "views": views}
                own = chance.choice(view["moves"])["move"]
                table.play(table.bot_move() if table.bot_to_move else own)
            views = without_prose([table.view(seat) for seat in range(len(seats))])
            found["over"] = {"save": path.read_text(), "views": views}
    end = {"moves": table.moves, "end": without_prose(table.view(None))}
    return {f"{seed} {why}": {**save, **end} for why, save in found.items()}


def _documented(root):
    """Tells whether the manual or the outside plugin names a class's member."""
    pages = "".join((root / "docs" / page).read_text() for page in ("python.md", "plugins.md"))
    code = " ".join(re.findall(r"```.*?```|`.*?`", pages, re.DOTALL))
    plugin = (HERE / "v1" / "outside" / "__init__.py").read_text()
    names = {*re.findall(r"\w+", code), *re.findall(r"(?:\.|def )(\w+)", plugin)} - {"__init__"}
    built = ("Bot", "Chance", "State", "Table", "Environment")

    def is_public(member):
        owner, name = member.split(".")
        return name in names or owner == "Reads" or (name == "__init__" and owner in built)

    return is_public


def record(release):
    root = Path(facedown.__file__).parents[2]
    shipped = sorted({path.name for path in (root / "sets").iterdir()} - {"standard-deck"})
    own = sorted(path.stem for path in (HERE / release / "mods").iterdir())
    (HERE / release / "played").mkdir(exist_ok=True)
    for name in (*shipped, *own):
        games, saves = [], {}
        options = SHORT.get(name)
        counts = load(release, name, options).player_counts
        for seed, players in enumerate((2, counts[0], min(counts[-1], 4), 3), 1):
            if players in counts and (seed < 4 or name in own):
                games.append(_game(release, name, options, players, seed))
        bots = ("planner:stride=2", "random") if name == "outside" else ("adult", "random")
        for seed, bot in enumerate(bots, 1):
            saves |= _saves(release, name, options, ["Ann", f"bot:{bot}"], seed)
        for kind, data in (("games", games), ("saves", saves)):
            packed = lzma.compress(json.dumps(data).encode())
            (HERE / release / "played" / f"{name}.{kind}.json.xz").write_bytes(packed)
    names = surface(_documented(root))
    lines = ",\n".join(f" {json.dumps(key)}: {_rows(part)}" for key, part in names.items())
    (HERE / release / "surface.json").write_text(f"{{\n{lines}\n}}\n")


def _rows(part):
    rows = ",\n".join(f"  {json.dumps(key)}: {json.dumps(row)}" for key, row in part.items())
    return f"{{\n{rows}\n }}"


if __name__ == "__main__":
    record(sys.argv[1])
