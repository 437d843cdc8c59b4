"""The scenes that a seat keeps in mind, and an account of the secrets that they all agree with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from facedown.engine.chance import Chance
from facedown.engine.grid import bits
from facedown.engine.imagining.replays import Outcome, Script, Stop, Values, unknown_in
from facedown.engine.imagining.secret_choices import lists_every_choice
from facedown.engine.kit import Json
from facedown.engine.operations.rehearsal import Question
from facedown.engine.program import Rules
from facedown.engine.state import State

_PLACEHOLDERS = ((), (0,), (None,))

Faces = dict[int, int]


class Trail(NamedTuple):
    """What has become of the tiles of one moment, each named by the cell that it lay in then."""

    cells: Mapping[int, int]
    """Where each is now. One that has left the game has `~face` in place of a cell."""
    faces: Mapping[int, int]
    """Those that have been learnt."""
    mixed: tuple[frozenset[int], ...] = ()
    """Sets within which nobody has said which tile went where."""
    taken: tuple[int | None, ...] = ()
    """Each that left a hand unseen during the scene: `~face` once learnt, None once mixed again."""

    def moved(self, landings: Mapping[int, int]) -> Trail:
        """After the tiles in some cells have gone to others."""
        cells = {then: landings.get(now, now) for then, now in self.cells.items()}
        return Trail(cells, *self[1:])

    def learnt(self, cell: int, face: int) -> Trail:
        """After a face has been seen."""
        tile = self._now_in(cell)
        if tile is None:
            return self
        if any(tile in tiles for tiles in self.mixed):
            return self._replace(taken=tuple(~face if t == tile else t for t in self.taken))
        return self._replace(faces={tile: face, **self.faces})  # it may have been straightened

    def took(self, cell: int) -> Trail:
        """As the tile in `cell` leaves a hand that has just been stirred."""
        return self._replace(taken=(*self.taken, self._now_in(cell)))

    def stirred(self, cells: frozenset[int]) -> Trail:
        """After the tiles in `cells` have been mixed up."""
        tiles = frozenset(then for then, now in self.cells.items() if now in cells)
        apart = [each for each in self.mixed if each.isdisjoint(tiles)]
        together = tiles.union(*(each for each in self.mixed if each not in apart))
        taken = tuple(None if tile in tiles else tile for tile in self.taken)
        return self._replace(mixed=(*apart, together), taken=taken)

    def unknown_in(self, cell: int) -> frozenset[int]:
        """Those that may lie in `cell`, less those that have been learnt."""
        tile = self._now_in(cell)
        return self.around(frozenset(() if tile is None else [tile])).difference(self.faces)

    def is_a_blind_draw(self) -> bool:
        """Whether tiles left a hand, of which none was known by its place."""
        return bool(self.taken) and all(tiles.isdisjoint(self.faces) for tiles in self.mixed)

    def around(self, tiles: frozenset[int]) -> frozenset[int]:
        """These tiles, and all that they have been mixed with."""
        return tiles.union(*[each for each in self.mixed if each & tiles]) if self.mixed else tiles

    def _now_in(self, cell: int) -> int | None:
        now = [*self.cells.values()]
        return [*self.cells][now.index(cell)] if cell in now else None


class Scene(NamedTuple):
    """A scene that still has something to tell."""

    script: Script
    trail: Trail
    tiles: frozenset[int]
    """Those of which it tells more than any clue does."""
    links: frozenset[str]
    """The secret values that it uses or sets."""

    def to_json(self) -> Json:
        """Everything, for `read`."""
        cells, faces, mixed, taken = self.trail
        return {
            "events": [*self.script.events],
            "cells": [[*item] for item in cells.items()],
            "faces": [[*item] for item in faces.items()],
            "mixed": [*map(sorted, mixed)],
            "taken": [*taken],
            "tiles": sorted(self.tiles),
            "links": sorted(self.links),
        }

    @classmethod
    def read(cls, rules: Rules, saved: Json, cell: Callable[[Any], int]) -> Scene:
        """`cell` checks the number of one. Damage raises ValueError, TypeError or LookupError."""
        faces = range(len(rules.kit.tiles))
        trail = Trail(
            {cell(then): ~faces[~now] if now < 0 else cell(now) for then, now in saved["cells"]},
            {cell(then): faces[face] for then, face in saved["faces"]},
            tuple(frozenset(map(cell, tiles)) for tiles in saved["mixed"]),
            tuple(t and (~faces[~t] if t < 0 else cell(t)) for t in saved["taken"]),
        )
        tiles, links = frozenset(map(cell, saved["tiles"])), frozenset(map(str, saved["links"]))
        return cls(Script(rules, saved["events"]), trail, tiles, links)

    def uses_a_lost_value(self, earlier: Sequence[Scene]) -> bool:
        """Whether it goes by a secret that no earlier one sets, and that cannot be guessed."""
        secrets, kept = self.script.table.secrets, {n for scene in earlier for n in scene.links}
        vague = [*_PLACEHOLDERS, *((board.cells,) for board in self.script.table.layout.tallies)]
        return any(
            key not in secrets or secrets[key].candidates in vague
            for key, link in self.script.unknown.items()
            if link in self.links - kept
        )

    def needs(self, cell: int) -> bool:
        """Whether a replay goes by the face in `cell`."""
        return not self.trail.unknown_in(cell).isdisjoint((*self.tiles, *self.trail.taken))

    def tells_of_tiles(self) -> bool:
        """Not once they are all known, or lost among many others."""
        if any(tile is not None and tile >= 0 for tile in self.trail.taken):
            return True
        unknown = self.tiles.difference(self.trail.faces)
        return 0 < len(self.trail.around(unknown)) <= 2 * len(unknown) + 2


def worth_keeping(scenes: Sequence[Scene], links: Iterable[str]) -> list[Scene]:
    """Those that tell of tiles or of these secret values, by themselves or through others."""
    is_kept, wanted = [scene.tells_of_tiles() for scene in scenes], {*links}
    while True:
        wanted.update(*(scene.links for scene, kept in zip(scenes, is_kept, strict=True) if kept))
        more = [k or bool(scene.links & wanted) for scene, k in zip(scenes, is_kept, strict=True)]
        if more == is_kept:
            return [scene for scene, kept in zip(scenes, is_kept, strict=True) if kept]
        is_kept = more


class Account:
    """One guess at all but the faces: secret choices, chance, and how tiles were mixed."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self.draws: dict[str, int] = {}
        """A random number for each thing that is guessed. Delete one to guess again."""
        self.values: dict[str, tuple[object, ...]] = {}
        """What the scenes so far have set."""
        self.used: list[str] = []
        """The draws that the last scene went by."""
        self.stop: Stop | None = None
        """Where it ended."""

    def replay(self, number: int, scene: Scene, faces_now: Sequence[int]) -> Outcome:
        """Scenes must be given in their order, starting with no `values`."""
        self.used = []
        cells = scene.trail.cells.items()
        followed = {then: faces_now[now] if now >= 0 else ~now for then, now in cells}
        faces = self._unmixed(number, scene.trail, followed)
        for key, legal in scene.script.legal_choices(faces).items() if scene.script.choices else ():
            if lists_every_choice(scene.script.table, key) or scene.trail.is_a_blind_draw():
                return self._by_a_legal_choice(number, scene, followed, faces, key, legal)
        return self._outcome(number, scene, followed, faces)

    def _by_a_legal_choice(
        self, number: int, scene: Scene, followed: Faces, faces: Faces, key: str, legal: list[Any]
    ) -> Outcome:
        """Go on from the guess to the first that was legal and fits."""
        link, candidates = scene.script.unknown[key], scene.script.table.secrets[key].candidates
        first, used, values = self._draw(link), self.used, self.values
        for draw in range(first, first + len(candidates)):
            if candidates[draw % len(candidates)] in legal:
                self.draws[link], self.used, self.values = draw, used[:], {**values}
                if (outcome := self._outcome(number, scene, followed, faces)).fits:
                    return outcome
        self.draws[link], self.used, self.values = first, used, values
        outcome = self._outcome(number, scene, followed, faces)
        hand = Question(0, frozenset(bits(scene.script.table.layout.private)) & faces.keys())
        return outcome._replace(fits=False, hints=(hand, *outcome.hints))

    def _outcome(self, number: int, scene: Scene, followed: Faces, faces: Faces) -> Outcome:
        values = self.values_for(scene.script.table, scene.script.unknown)
        outcome = scene.script.replay(faces, values, self._draw(f"chance {number}"))
        if not outcome.used_chance:
            self.used.pop()
        self.values.update(outcome.values)
        self.stop = outcome.stop
        for tile, face in zip(scene.trail.taken, outcome.taken, strict=False):
            if (
                outcome.fits
                and tile is not None
                and face != (followed[tile] if tile >= 0 else ~tile)
            ):
                hints = (Question(0, frozenset([tile])),) if tile >= 0 else ()
                return outcome._replace(fits=False, hints=hints)
        return outcome

    def values_for(self, known: State, unknown: Mapping[str, str] | None = None) -> Values:
        """The secret values that a seat lacks: as a scene has set them, or else as guessed."""
        values = {}
        for key, link in (unknown_in(known) if unknown is None else unknown).items():
            secret = known.secrets.get(key)
            if link in self.values:
                values[link] = self.values[link]
            elif secret and secret.candidates:
                values[link] = secret, secret.candidates[self._draw(link) % len(secret.candidates)]
        return values

    def _draw(self, name: str) -> int:
        if name not in self.draws:
            self.draws[name] = self._chance.below(1 << 60)
        self.used.append(name)
        return self.draws[name]

    def _unmixed(self, number: int, trail: Trail, followed: Faces) -> Faces:
        """The faces as they may have lain."""
        faces, learnt = {**followed}, trail.faces
        for index, tiles in enumerate(trail.mixed):
            if unknown := sorted(tiles.difference(learnt)):
                spare = Counter(faces[then] for then in sorted(tiles))
                spare.subtract(learnt[then] for then in tiles if then in learnt)
                order = Chance(self._draw(f"mix {number} {index}")).shuffle([*spare.elements()])
                faces.update(zip(unknown, order, strict=False))
        return {**faces, **learnt}
