"""What a seat can have worked out about hidden tiles. It is fed by events alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from itertools import groupby, takewhile
from operator import attrgetter
from typing import Any

from facedown.engine.chance import Chance
from facedown.engine.course.setup import fixed_in, share_out, split_evenly
from facedown.engine.imagining.clues import Group
from facedown.engine.imagining.dealing import Assurance, Evidence
from facedown.engine.imagining.deduction import deduce
from facedown.engine.imagining.kept_scenes import Scene, Trail, worth_keeping
from facedown.engine.imagining.replays import STOP, Script
from facedown.engine.kit import Json
from facedown.engine.operations.rehearsal import TRACKS
from facedown.engine.operations.tiles import landing_after
from facedown.engine.program import Rules
from facedown.engine.snapshot import read_json, write
from facedown.engine.spelling import cell_of_place
from facedown.engine.tile import EMPTY

SHOWING = -1
"""Among `Belief.witnesses`: the tile lies face up, so nobody needs to remember it."""


class Belief:
    """Faces that are known, and bounds on the others. Both follow their tiles around."""

    def __init__(self, rules: Rules, sides: int, from_the_deal: bool = True) -> None:
        """Without `from_the_deal`, its first events come from the middle of a game."""
        self._rules = rules
        self._kit, self._layout = rules.kit, rules.kit.layout(sides)
        self._deal = rules.kit.deal_for(sides)
        self.faces: dict[int, int] = {}
        """By cell, in the order in which they were last seen."""
        self.clues: dict[tuple[Group, Group], tuple[int, int]] = {}
        """By some cells and some faces: at least and at most how many of those lie there."""
        self.assurances: list[Assurance] = []
        self.scenes: list[Scene] = []
        """Times that the rules acted on a secret, and gave away more than the clues hold."""
        self._watching: tuple[tuple[Json, ...], Trail] | None = None
        """The events of a scene that is under way, and its tiles."""
        self.witnesses: dict[int, int] = {}
        """By cell: a bit for each side that has seen its tile, or SHOWING."""
        self._everyone = (1 << sides) - 1
        self._are_any_out = not from_the_deal
        self._heights: list[int] | None = None  # of the stacks, whose events count from the top
        if from_the_deal:
            self._know_the_box()

    def copy(self) -> Belief:
        """An independent belief."""
        other = copy(self)
        other.faces, other.clues = dict(self.faces), dict(self.clues)
        other.witnesses, other.scenes = dict(self.witnesses), self.scenes[:]
        other.assurances, other._heights = self.assurances[:], copy(self._heights)
        return other

    @property
    def evidence(self) -> Evidence:
        """All that a deal has to agree with."""
        return Evidence(self.faces, self.clues, self.assurances, self.scenes)

    def observe(self, events: Iterable[Json]) -> None:
        """Take in what the seat has witnessed."""
        for event in events:
            if self._watching:
                self._watching = (*self._watching[0], event), self._watching[1]
            self._observe(event)
            if event["kind"] in ("swapped", "told") and self._are_any_out:
                self._forget_the_discards()
            if self._watching and len(self._watching[0]) > self._watching[0][0]["length"]:
                self._conclude(*self._watching)

    def _observe(self, event: Json) -> None:
        match event["kind"]:
            case "revealed" | "peeked" | "turned_down" as kind:
                cell = self._cell(event["at"])
                seen_by = 1 << event["side"] | self.witnesses.get(cell, 0)
                self.witnesses[cell] = {"revealed": SHOWING, "peeked": seen_by}.get(
                    kind, self._everyone
                )
                self._learn(cell, self._face(event) if "tile" in event else self.faces.get(cell))
            case "moved":
                self._move(event)
            case "laid" | "lifted" | "rotated":
                self._pose(event)
            case "swapped" | "maybe_swapped" | "shuffled" as kind:
                cells = self._cells(event["cells"])
                self._stir(cells, event.get("swapped", kind == "swapped" or None))
                followers = {"swapped": SHOWING, "maybe_swapped": 1 << event["side"]}.get(kind, 0)
                for cell in cells & self.witnesses.keys():
                    self.witnesses[cell] &= followers
            case "told":
                for clue in event["clues"]:
                    for group in clue["groups"]:
                        self._add(
                            self._cells(clue["cells"]),
                            frozenset(group),
                            clue["least"],
                            clue["most"],
                        )
            case "scene":
                tiles = dict(event["table"]["tiles"])
                known = {cell: face for cell, face in tiles.items() if face >= 0}
                known |= {cell: face for cell, face in self.faces.items() if cell in tiles}
                self._watching = (event,), Trail({cell: cell for cell in tiles}, known)
            case "assured":
                cells = self._cells(event["cells"])
                self.assurances.append(
                    Assurance(event["rule"], event["side"], event["pieces"], {c: c for c in cells})
                )

    def _conclude(self, events: Sequence[Json], trail: Trail) -> None:
        self._watching, links = None, {*events[0]["secrets"], TRACKS}
        clues, scene = deduce(Script(self._rules, events), trail, links, self.scenes)
        for tiles, alike in groupby(clues, attrgetter("tiles")):
            around = trail.around(tiles)
            now = [trail.cells[tile] for tile in around]
            cells, gone = frozenset([cell for cell in now if cell >= 0]), [~c for c in now if c < 0]
            for _, faces, least, most in alike:
                lost = sum(map(faces.__contains__, gone))
                self._add(cells, faces, least - lost, most + len(around) - len(tiles) - lost)
        links.update(link for link in scene.links if link.startswith(STOP))
        newest = [] if scene.uses_a_lost_value(self.scenes) else [scene]
        self.scenes = worth_keeping([*self.scenes, *newest], links)

    def _follow(self, change: Callable[[Trail], Trail]) -> None:
        if self.scenes:
            self.scenes = [scene._replace(trail=change(scene.trail)) for scene in self.scenes]
        if self._watching:
            self._watching = self._watching[0], change(self._watching[1])

    def to_json(self) -> Json:
        """Everything, for `load`."""
        return {
            "faces": [[*item] for item in self.faces.items()],
            "clues": [[*map(sorted, key), *bounds] for key, bounds in self.clues.items()],
            "assurances": [
                [*a[:2], write("json", a.pieces), [[*item] for item in a.tiles.items()]]
                for a in self.assurances
            ],
            "scenes": [scene.to_json() for scene in self.scenes],
            "heights": copy(self._heights),
            "witnesses": [[*item] for item in self.witnesses.items() if item[0] >= 0],
        }

    def load(self, saved: Json) -> None:
        """Take back what `to_json` gave. Raises ValueError or TypeError if that is damaged."""
        cell, face = (_checker(n) for n in (self._layout.size, len(self._kit.tiles)))
        count = _checker(10**7)
        self.faces = {cell(at): face(shown) for at, shown in saved["faces"]}
        self.clues = {
            (frozenset(map(cell, cells)), frozenset(map(face, faces))): (count(least), count(most))
            for cells, faces, least, most in saved["clues"]
        }
        self.assurances = [
            Assurance(
                rule + "",
                count(side),
                {**read_json(pieces)},
                {cell(then): cell(now) for then, now in tiles},
            )
            for rule, side, pieces, tiles in saved["assurances"]
        ]
        self.witnesses = {cell(at): count(by + 1) - 1 for at, by in saved.get("witnesses", ())}
        self.scenes = [Scene.read(self._rules, each, cell) for each in saved.get("scenes", ())]
        self._are_any_out = True
        self._heights = saved["heights"] and [*map(count, saved["heights"])]

    def _know_the_box(self) -> None:
        """The rules say which tiles each zone starts with."""
        kit, chance = self._kit, Chance(0)
        shares, rest = share_out(kit, self._layout, self._deal.draw(chance), chance)
        self._heights = [*map(len, split_evenly(rest[kit.grid.size :], kit.stacks))]
        for region, share in shares.items():
            fixed, holds = fixed_in(region, self._layout), region.zone.holds
            self.faces.update(fixed)
            if holds:
                filled = (cell for cell, face in enumerate(share, region.first) if face != EMPTY)
                cells = frozenset(filled).difference(fixed)
                self._add(cells, holds.faces, len(cells), len(cells))
                for alike in holds.alike() if holds.copies else ():
                    self._add(cells, alike, 0, holds.copies or 0)

    def _face(self, event: Json) -> int | None:
        return self._kit.face_of(event["tile"]) if event["tile"] else None

    def _cells(self, names: Iterable[str]) -> Group:
        return frozenset(cell for name in names if (cell := self._layout.cell(name)) is not None)

    def _cell(self, place: Json) -> int:
        """A place's cell, or -1 where it is not followed."""
        if "out" in place or ("stack" in place and not self._heights):
            return -1
        cell = cell_of_place(self._layout, self._heights or (), place)
        return -1 if cell is None else cell

    def _learn(self, cell: int, face: int | None) -> None:
        if face is None or cell < 0:
            return
        self.faces.pop(cell, None)
        self.faces[cell] = face
        self._follow(lambda trail: trail.learnt(cell, face))
        for key in [key for key in self.clues if cell in key[0]]:
            if bounds := self.clues.pop(key, None):
                self._add(*key, *bounds)

    def _add(self, cells: Group, faces: Group, least: int, most: int) -> None:
        """Keep what a clue says of tiles that are not known, unless another says it already."""
        if seen := self.faces.keys() & cells:
            known = sum([self.faces[cell] in faces for cell in seen])
            cells, least, most = cells - seen, least - known, most - known
        before = self.clues.get((cells, faces), (0, len(cells)))
        least, most = max(least, before[0]), min(most, before[1])
        if (
            not 0 <= least <= most
            or (least, most) == (0, len(cells))
            or len(faces) == len(self._kit.tiles)
        ):
            return
        if least == len(cells) and len(faces) == 1:
            for cell in cells:
                self._learn(cell, min(faces))
            return
        for key in [key for key in self.clues if key[1] == faces]:
            if key[0] <= cells and (bounds := self.clues[key])[0] == 0 and bounds[1] >= most:
                del self.clues[key]
        self.clues[cells, faces] = least, most

    def _move(self, event: Json) -> None:
        source = self._cell(event["from"])
        if "unseen" in event["from"]:
            self._lose_the_order(source)
        if source >= 0 and (pile := self._layout.region(source)) in self._layout.tallies.values():
            self._stir(frozenset(range(pile.first, source + 1)), None)  # it may be any of them
        self._are_any_out |= "out" in event["to"]
        self._restack(event["from"], -1)
        self._restack(event["to"], 1)
        target, face = self._cell(event["to"]), self._face(event)
        is_posed = source >= 0 and self._layout.posed >> source & 1
        if is_posed and not 0 <= target < self._layout.board_cells:
            self._straighten(source, face)
        self._learn(source, face)
        if source >= 0 and target < 0:
            self._lose(source)
        seen_by = self.witnesses.pop(source, 0) & self._everyone
        landing = landing_after(self._layout, source, target)
        shifting = self._followed() & {*self._from_here_up(source), *self._from_here_up(target)}
        self._relocate({cell: landing(cell) for cell in shifting})
        self._learn(target, face)
        if target >= 0:
            region = self._layout.region(target)
            seen_by |= (region.zone.seen_by == "owner") << region.number
            self.witnesses[target] = SHOWING if event["face_up"] else seen_by

    def _from_here_up(self, cell: int) -> Iterable[int]:
        if cell < 0:
            return ()
        region = self._layout.region(cell)
        return [cell] if region.board else range(cell, region.first + region.size)

    def _followed(self) -> set[int]:
        """The cells of which anything is held."""
        trails = [scene.trail for scene in self.scenes] + [*(self._watching or ())[1:]]
        return {*self.faces, *self.witnesses}.union(
            *{cells for cells, _ in self.clues},
            *[each.tiles.values() for each in self.assurances],
            *[trail.cells.values() for trail in trails],
        )

    def _lose_the_order(self, last: int) -> None:
        """The tile that leaves a hand is any of the face-down ones in a row up to `last`."""
        hand = self._layout.region(last)
        before = range(last, hand.first - 1, -1)
        cells = frozenset(takewhile(lambda cell: self.witnesses.get(cell) != SHOWING, before))
        self._stir(cells, None)
        self.witnesses.update(dict.fromkeys(cells, 1 << hand.number))
        if self._watching:
            self._watching = self._watching[0], self._watching[1].took(last)

    def _straighten(self, cell: int, shown: int | None) -> None:
        """A tile that leaves the boards shows as it was written, and not how it lay."""
        if shown is None or len(self._kit.poses.of[shown]) > 1:
            self._drop_the_scenes_that_need(cell)
            self._loosen(frozenset([cell]), keep_inside=False)
        if cell in self.faces:
            self.faces[cell] = self._kit.poses.pose(self.faces[cell]).whole

    def _pose(self, event: Json) -> None:
        """What was known of these cells is past. Of a secret, they may be any of their board's."""
        board = self._layout.region(self._cell(event["at"]))
        parts = {self._cell(part["at"]): self._face(part) for part in event["parts"] or ()}
        cells = range(board.first, board.first + board.size)
        hidden = {cell for cell in cells if self.witnesses.get(cell) != SHOWING}
        if board.zone.ground is not None and not (parts and event["kind"] == "laid"):
            self.scenes, self._watching = [], None  # they would be run again on other faces
        for cell in parts or hidden:
            self._lose(cell)
            self.witnesses.pop(cell, None)
        for cell, face in parts.items():
            if face is not None:
                self.faces[cell] = face
                self.witnesses[cell] = SHOWING if event["face_up"] else 1 << event["side"]

    def _restack(self, place: Json, by: int) -> None:
        if "stack" in place and self._heights:
            self._heights[place["stack"]] += by

    def _forget_the_discards(self) -> None:
        """Events do not say where a tile lands among them, and they lie open anyway."""
        out = self._layout.out
        followed = set(self.faces).union(*(cells for cells, _ in self.clues))
        followed.update(cell for each in self.assurances for cell in each.tiles.values())
        for cell in [cell for cell in followed if out.cells >> cell & 1]:
            self._lose(cell)

    def _lose(self, cell: int) -> None:
        if cell not in self.faces:
            self._drop_the_scenes_that_need(cell)
        gone = ~self.faces.pop(cell, 0)
        self._follow(lambda trail: trail.moved({cell: gone}))
        self._loosen(frozenset([cell]), keep_inside=False)

    def _drop_the_scenes_that_need(self, cell: int) -> None:
        """The face that its tile had can no longer be learnt, or be guessed from a later deal."""
        self.scenes = [scene for scene in self.scenes if not scene.needs(cell)]
        if self._watching and self._watching[1].unknown_in(cell):
            self._watching = None

    def _relocate(self, landings: Mapping[int, int]) -> None:
        to = landings.get
        self._follow(lambda trail: trail.moved(landings))
        self.faces = {to(cell, cell): face for cell, face in self.faces.items()}
        self.witnesses = {to(cell, cell): by for cell, by in self.witnesses.items()}
        groups = (cells for cells in {c for c, _ in self.clues} if not cells.isdisjoint(landings))
        if moved := {cells: frozenset(map(to, cells, cells)) for cells in groups}:
            self.clues = {(moved.get(c, c), faces): n for (c, faces), n in self.clues.items()}
        self.assurances = [
            each._replace(tiles={then: to(now, now) for then, now in each.tiles.items()})
            for each in self.assurances
        ]

    def _stir(self, cells: Group, swapped: bool | None) -> None:
        """Two tiles were swapped, or not; or, with None, nobody told the seat what went where."""
        if swapped:
            self._relocate(dict(zip(cells, reversed([*cells]), strict=True)))
        elif swapped is None:
            self._follow(lambda trail: trail.stirred(cells))
            seen = Counter(self.faces.pop(cell) for cell in cells if cell in self.faces)
            self._loosen(cells, keep_inside=True)
            if len(cells) < len(self._deal.deck):  # else the box says as much
                for face, count in seen.items():
                    self._add(cells, frozenset([face]), count, count + len(cells) - seen.total())

    def _loosen(self, stirred: Group, keep_inside: bool) -> None:
        """A clue on some of the stirred tiles now holds only roughly, for all of them."""
        self.assurances = [a for a in self.assurances if stirred.isdisjoint(a.tiles.values())]
        is_everything = len(stirred) == len(self._deal.deck)
        for (cells, faces), (least, most) in [*self.clues.items()]:
            if cells & stirred and (is_everything or not (keep_inside and stirred <= cells)):
                self.clues.pop((cells, faces), None)
                self._add(cells - stirred, faces, least - len(cells & stirred), most)
                if keep_inside and not is_everything:
                    self._add(cells | stirred, faces, least, most + len(stirred - cells))


def _checker(beyond: int) -> Callable[[Any], int]:
    def checked(number: Any) -> int:
        if type(number) is not int or not 0 <= number < beyond:
            raise ValueError(f"a belief holds {number!r:.40}")
        return number

    return checked
