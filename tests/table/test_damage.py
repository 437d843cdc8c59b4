import json
from functools import reduce
from operator import getitem
from pathlib import Path

import facedown
from tests.support import ruleset


def paths_in(data, path):
    """The path of every value in some JSON, but of only the first two in a list."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data[:2]):
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from paths_in(value, (*path, key))


def test_a_wrong_type_anywhere_in_a_position_or_a_memory_is_refused_on_opening():
    rules = ruleset("orchard-memo")
    with facedown.Table(rules, ["bot:perfect", "bot:random"], seed=3, save="g.json") as table:
        for _ in range(13):
            table.play(table.bot_move())
    saved = {**json.loads(Path("g.json").read_text()), "position": table._game.to_json()}
    paths = [path for part in ("bots", "position") for path in paths_in(saved[part], (part,))]
    opened = []
    for *path, key in paths:
        damaged = json.loads(json.dumps(saved))
        reduce(getitem, path, damaged)[key] = [["x"]]
        Path("g.json").write_text(json.dumps(damaged))
        try:
            facedown.Table.peruse("g.json")
            opened.append(key)
        except facedown.SaveError as error:
            assert str(error).startswith("g.json")
    assert len(paths) > 80 and opened == ["memo"]  # where a step may keep any JSON
