"""What several test files share."""

import io
import json
import os
import random
import sys
import wave
from collections import Counter
from functools import cache
from pathlib import Path

from PIL import ExifTags, Image

from facedown.authoring.scenarios.arrangement import arrange
from facedown.authoring.scenarios.lying import tiles_in
from facedown.engine.errors import Place
from facedown.engine.operations.posing import cells_of_tile
from facedown.language.nodes import nodes_of
from facedown.loading.library import Library
from facedown.loading.merging.mix import Mix
from facedown.plugin import bits, hookimpl

ROOT = Path(__file__).parents[1]
FACEDOWN = [sys.executable, "-m", "facedown"]
SHIPPED = sorted({path.name for path in (ROOT / "sets").iterdir()} - {"standard-deck"})
SHORT = {"ring-race": {"pictures": 4}, "dark-maze": {"treasures": 1, "walls": 2}}
"""Options for the games that random play would take long over."""
EXAMPLES = sorted(str(path) for path in (ROOT / "examples").glob("*.yaml"))
PLAYED_OUT = [
    str(ROOT / "tests/sets/one-set-wins.yaml") if name.endswith("three-alike.yaml") else name
    for name in (*SHIPPED, *EXAMPLES)
]
"""For tests that play to the end: random play takes thousands of turns to find three alike."""


def data_folder():
    return Path(os.environ["FACEDOWN_HOME"])


def mods_folder():
    return data_folder() / "mods"


def saves_folder():
    return data_folder() / "saves"


@cache
def library():
    return Library()


@cache
def ruleset(name, **options):
    return library().load(name, Mix(options))


def picture(colour, size=(8, 8), kind="PNG", **options):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, kind, **options)
    return data.getvalue()


def located_photo(address, kind="JPEG"):
    exif = Image.Exif()
    exif[ExifTags.Base.ImageDescription] = address
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (52.0, 31.0, 0.0)}
    return picture("red", (40, 20), kind, exif=exif.tobytes())


def recording(frames=800):
    with wave.open(data := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * frames))
    return data.getvalue()


def plugin(**hooks):
    def returning(value):
        return hookimpl(lambda: value)

    return type(
        "Plugin", (), {f"facedown_{k}": staticmethod(returning(v)) for k, v in hooks.items()}
    )


def arranged(rules, moves=(), **scenario):
    """A game on an arranged deal, after some moves."""
    game = arrange(rules.rules, nodes_of(scenario, Place("test")))
    for move in moves:
        game.play(move)
    return game


def random_play(game, seed):
    """Plays to the end, yielding each move just before it is made."""
    chance = random.Random(seed)
    while game.result is None:
        move = chance.choice(game.legal_moves())
        yield move
        game.play(move)


def finished(game, seed=0):
    for _ in random_play(game, seed):
        pass
    return game


def faces_known(state):
    return [face for face in state._faces if face >= 0]


def whole_tiles(state):
    """How many of each there are. None may be torn, and a ground's tally must say what is on it."""
    layout, faces, poses = state.layout, state._faces, state.rules.kit.poses
    for cell in bits(state.occupied):
        if faces[cell] >= poses.wholes:
            assert layout.boards >> cell & 1
            cells = bits(cells_of_tile(state, cell, faces[cell]))
            assert tuple(faces[each] for each in cells) == poses.pose(faces[cell]).faces
    for board, tally in layout.tallies.items():
        assert sorted(tiles_in(state, board)) == sorted(tiles_in(state, tally))
    assert all(state.occupied >> mark.cell & 1 for mark in state.marks if mark.on_tile)
    return Counter(poses.counted(faces[cell] for cell in bits(state.occupied & ~layout.grounded)))


def hidden_spots(game):
    return bits(game._state.occupied & ~game._state.showing)


def exchanged(game, first, second):
    """A copy in which two tiles have changed places behind everyone's back."""
    other, state = game.copy(), game._state
    other._state._faces[first] = state.face_at(second)
    other._state._faces[second] = state.face_at(first)
    return other


def belief_is_true(belief, game):
    faces = game._state._faces
    counts = (
        (least, sum(faces[cell] in wanted for cell in cells), most)
        for (cells, wanted), (least, most) in belief.clues.items()
    )
    known = all(faces[cell] == face for cell, face in belief.faces.items())
    return known and all(least <= count <= most for least, count, most in counts)


def hold_invariants(rules, players, seed, every=7):
    """Tiles are conserved, there is a move, the game ends, and copies continue identically."""
    game = rules.new_game(players, seed)
    tiles, moves, twins = whole_tiles(game._state), [], []
    assert tiles.total() == game._state.deal.size
    for number, move in enumerate(random_play(game, seed)):
        assert whole_tiles(game._state) == tiles
        assert len(set(game.legal_moves())) == len(game.legal_moves()) > 0
        if number % every == seed % every:
            data = game.to_json(events=False)
            restored = rules.restore(json.loads(json.dumps(data)))
            assert restored.to_json(events=False) == data == game.copy().to_json(events=False)
            assert restored.view(game.seat) == game.view(game.seat)
            assert restored.legal_moves() == game.legal_moves()
            if len(twins) < 4 and number % 3 == 0:
                stored = json.loads(json.dumps(game.to_json()))
                twins += [(number, game.copy()), (number, rules.restore(stored))]
        moves.append(move)
    assert not game.result.unfinished
    for number, twin in twins:
        for move in moves[number:]:
            twin.play(move)
        assert twin.result == game.result
        assert twin.to_json() == game.to_json()


def example_of(word):
    """As it can stand inside brackets."""
    return f"{{{word.example}}}" if ":" in word.example else json.dumps(word.example)
