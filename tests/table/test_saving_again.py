import json
from pathlib import Path

import facedown

TWO_KINDS_OF_NOT = """
    extends: classic-memory
    turn: {add: {before: flip, if: {not: {has: {not: a1, face: up}}}, say: Nothing is up.}}
"""


def test_a_resumed_game_is_saved_with_all_its_words(load):
    facedown.Table(load(TWO_KINDS_OF_NOT), ["Ann"], save="g.json").close()
    words = json.loads(Path("g.json").read_text())["words"]
    with facedown.Table.resume("g.json") as table:
        table.play("flip a1")
    assert json.loads(Path("g.json").read_text())["words"] == words
    assert facedown.Table.peruse("g.json").moves == ["flip a1"]
