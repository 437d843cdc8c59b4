"""Turns what a scene has shown into clues, which are far quicker to deal by than a replay.

An answer is taken as known where every other answer that is tried would have shown at once.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import filterfalse

from facedown.engine.chance import Chance
from facedown.engine.grid import bits
from facedown.engine.imagining.dealing import Dealer, Evidence
from facedown.engine.imagining.grounds import faces_over
from facedown.engine.imagining.kept_scenes import Account, Faces, Scene, Trail
from facedown.engine.imagining.replays import Outcome, Script, Stop
from facedown.engine.imagining.voids import voids_in
from facedown.engine.operations.rehearsal import Bounds, Question

_NEAREST_COUNTS, _TRIES, _SAMPLES, _OTHER_DEALS, _EFFORT = 3, 20, 10, 3, 0.13
_LIKE_SETS, _QUICK_DEALS = 2, 8


def deduce(
    script: Script, trail: Trail, links: Container[str], earlier: Sequence[Scene]
) -> tuple[list[Bounds], Scene]:
    """The clues, on the cells in which the tiles began, and the scene with what it tells besides.

    `links` are the secret values that still matter.
    """
    as_it_began = Trail({cell: cell for cell in trail.cells}, trail.faces)
    trial = _Trial(Scene(script, as_it_began, frozenset(), frozenset()))
    clues: list[Bounds] = []
    is_told_in_full = False
    if trial.used:  # what it tells of tiles then hangs on earlier scenes
        trial.try_other_deals()
    elif any(script.table.layout.grounded >> tile & 1 for tile in trial.tiles):
        clues, is_told_in_full = trial.clue_by_every_face()
    elif trial.find_a_deal() and trial.tiles.difference(trail.faces):
        clues, is_told_in_full = trial.clues()
        clues = [clue for clue in clues if trial.could_be_breached(clue)]
    clues += voids_in(script, trail)
    tiles = frozenset() if is_told_in_full else frozenset(trial.tiles)
    used = frozenset(trial.used | {link for link in trial.set if link in links})
    if len(trial.stops) > 1:
        used |= {stop.link for stop in trial.stops}
    if not (
        trial.tiles or trial.was_choice_limited() or any(scene.links & used for scene in earlier)
    ):
        trail = trail._replace(taken=())  # any tile could have been
    return _joined(clues), Scene(script, trail, tiles, used)


class _Trial:
    """Replays of one scene. They depend on nothing but its events."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._script, self._chance = scene, scene.script, Chance(0)
        self.tiles: set[int] = set()
        """Those that any replay has looked at."""
        self.used: set[str] = set()
        self.set: set[str] = set()
        """The secret values that any has used, and those that it has set."""
        self.stops: set[Stop] = set()
        """The questions to which those that fit have led."""
        self._table = self._script.table.copy()
        self._table.chance, self._known = self._chance, scene.trail.faces
        self._at_hand: dict[frozenset[int], list[int]] = {}  # the faces that some tiles can have
        if self._table.layout.grounded and not self._script.unknown and self._needs_no_deal():
            return
        is_plain = not (self._script.unknown or self._table.layout.grounded)
        for _ in range(_QUICK_DEALS if is_plain else 1):
            self._faces, self._account = self._deal(), self._dealer.account
            self._outcome = self._replay(self._faces, in_full=not is_plain)
            if self._outcome.fits:
                break

    @cached_property
    def _dealer(self) -> Dealer:
        for cell, face in self._known.items():
            self._table._faces[cell] = face
        return Dealer(self._table, Evidence(is_at_rest=False))

    def _needs_no_deal(self) -> bool:
        """Whether, on bare ground, it fits by known tiles alone or looks at one unknown cell."""
        layout, known = self._table.layout, self._known
        self._faces, self._account = dict.fromkeys(self._script.hidden, 0), Account(self._chance)
        for board in layout.tallies:
            self._faces |= dict.fromkeys(bits(board.cells), board.zone.ground or 0)
        self._faces |= known
        self._outcome = self._replay(self._faces, in_full=True)
        asked = [layout.grounded >> tile & 1 for tile in self.tiles if tile not in known]
        if asked == [1] or (self._outcome.fits and not asked):
            return True
        self.tiles.clear()
        return False

    def was_choice_limited(self) -> bool:
        """Whether a secret choice led to the scene, and only some faces were open to it."""
        return bool(self._script.choices and self._script.legal_choices(self._faces))

    def try_other_deals(self) -> None:
        """Another secret value may lead the rules to other tiles."""
        for _ in range(_OTHER_DEALS):
            faces, self._account = self._deal(), self._dealer.account
            self._replay(faces, in_full=True)

    def find_a_deal(self) -> bool:
        """Go on with a deal that fits, if one is found."""
        if not self._outcome.fits:
            self._dealer.scenes = [self._scene]
            is_found, self._dealer.scenes = self._dealer.find_a_deal(_EFFORT), ()
            if not is_found:
                self.tiles.update(*(hint.tiles for hint in self._outcome.hints))
                self.used |= self._script.secrets_read  # the search may have got further
                return False
            self._faces, self._account = self._as_dealt(), self._dealer.account
            self._outcome = self._replay(self._faces, in_full=True)
        return True

    def clues(self) -> tuple[list[Bounds], bool]:
        """What is sure, and whether the scene tells no more than that."""
        clues, questions = list[Bounds](), self._outcome.questions
        for number, question in enumerate(questions):
            if question.beyond and question.beyond.isdisjoint(self._known):
                return clues, False  # another deal would have another best tile
            sure = [*self._sure_bounds(number, clues)]
            clues += sure
            if len(sure) < len(question.answer) or not question.is_answered_in_full:
                is_all = self._list_the_last_moves(questions[number:])
                return clues, is_all or self._fits_whenever(clues, questions)
        return clues, True

    def could_be_breached(self, bounds: Bounds) -> bool:
        """Else it says no more than the known faces and the box do."""
        is_known = bounds.tiles <= self._known.keys()
        return not is_known and (bounds.least > 0 or bounds.most < self._most_possible(bounds))

    def _most_possible(self, bounds: Bounds) -> int:
        tiles, faces, _, _ = bounds
        if self._table.layout.posed:  # the box does not say how tiles are turned
            return len(tiles)
        if tiles not in self._at_hand:
            known = [self._known[tile] for tile in tiles if tile in self._known]
            self._at_hand[tiles] = [*self._dealer.left, *known]
        return min(len(tiles), sum(map(faces.__contains__, self._at_hand[tiles])))

    def clue_by_every_face(self) -> tuple[list[Bounds], bool]:
        """Like `clues`, for a cell of a ground, whose faces are not dealt, and can be tried."""
        known = frozenset(self._known)
        if len(asked := frozenset(self.tiles - known)) != 1:
            return [], not asked
        possible, is_all, faces, [cell] = set[int](), True, {**self._faces}, asked
        for face in self._faces_to_try(cell, possible):
            faces[cell] = face
            outcome = self._outcome if face == self._faces[cell] else self._replay(faces)
            looks = (q for q in outcome.questions + outcome.hints if q.events <= outcome.events)
            is_sure = not outcome.used_chance and all(q.tiles - known <= asked for q in looks)
            possible.update([face] * (outcome.fits or not is_sure))
            is_all &= is_sure
        if self.used:
            return [], False
        return [Bounds(asked, frozenset(possible), 1, 1)], is_all

    def _faces_to_try(self, cell: int, possible: set[int]) -> Iterator[int]:
        """One of each look, and the rest unless only the ground is `possible` by then."""
        poses, ground = self._table.rules.kit.poses, self._table.layout.region(cell).zone.ground
        faces = faces_over(self._script.table, cell)
        looks = {
            ((t := poses.tiles[face]).art, t.edges, *t.traits.values()): face for face in faces
        }
        yield from (first := dict.fromkeys([ground or 0, *looks.values()]))
        if possible != {ground}:
            yield from (face for face in faces if face not in first)

    def _list_the_last_moves(self, questions: Sequence[Question]) -> bool:
        """That there is a move is tested in every imagined game, and soon the move shows it."""
        end = self._script.events[0]["length"]
        return bool(self._outcome.stop) and all(
            q.lists_moves and q.events == end for q in questions
        )

    def _deal(self) -> Faces:
        self._dealer.find_a_deal(_EFFORT)
        return self._as_dealt()

    def _as_dealt(self) -> Faces:
        faces = self._table._faces
        return {cell: faces[cell] for cell in self._scene.trail.cells}

    def _replay(self, faces: Faces, in_full: bool = False) -> Outcome:
        script, account = self._script, self._account
        values = account.values_for(script.table, script.unknown)
        replay = script.replay if in_full else script.replay_while_alike
        outcome = replay(faces, values, account.draws.get("chance 0", 0))
        for question in outcome.questions:
            self.tiles |= question.tiles
            self.used.update([script.unknown[question.secret]] if question.secret else ())
        self.set |= outcome.values.keys()
        if outcome.stop:
            self.stops.add(outcome.stop._replace(frames=()))
        replaced = {link.rpartition(" ")[0] for link in outcome.values}
        self.used.update(link for key, link in script.unknown.items() if key in replaced)
        return outcome

    def _sure_bounds(self, number: int, earlier: list[Bounds]) -> Iterator[Bounds]:
        """Those of one answer whose every breach shows, before the rules look at another secret.

        Of "no set of this kind" for each kind, the first few stand for all. One does, if the rules
        looked at no secret after it, as they cannot then have told its kind.
        """
        question, shown = self._outcome.questions[number], Counter[object]()
        for bounds in question.answer:
            kind = (bounds.tiles, bounds.most) if bounds.most and not bounds.least else bounds
            is_settled = shown[kind] >= _LIKE_SETS or not self.could_be_breached(bounds)
            for faces in () if is_settled else self._breaches(question, bounds, earlier):
                outcome = self._replay(faces)
                if outcome.fits or self._could_make_up_for(number, faces, outcome, earlier):
                    shown[kind] = -len(question.answer)
                    break
                has_glanced = any(hint.events >= question.events for hint in outcome.hints)
                was_last = len(outcome.questions) == number + 1 and not has_glanced
                shown[kind] += _LIKE_SETS if was_last else 1
            else:
                yield bounds

    def _could_make_up_for(
        self, number: int, breach: Faces, outcome: Outcome, clues: list[Bounds]
    ) -> bool:
        """Whether a later look might, before the breach shows.

        Only looks for other kinds of move are tried: "no card of that suit, nor of that rank".
        """
        later = [q for q in outcome.questions[number + 1 :] if q.events <= outcome.events]
        asked = self._outcome.questions[number:][: len(later) + 1]
        found_no_move = all(each.lists_moves and each.found_none for each in asked)
        if later and not (found_no_move and _sought(later) == _sought(asked[1:])):
            return True
        deals = (
            self._with_count(breach, tiles, faces, count, clues)
            for question in asked[1:]
            for tiles, faces, _, _ in question.answer
            for count in {1, (len(tiles) + 1) // 2}
        )
        others = (self._replay(deal) for deal in deals if deal)
        return any(other.fits or other.events > outcome.events for other in others)

    def _breaches(
        self, question: Question, bounds: Bounds, earlier: list[Bounds]
    ) -> Iterator[Faces]:
        tiles, faces, least, most = bounds
        for tile in question.beyond.difference(self._known):  # it may be what the rules went by
            yield {**self._faces, tile: min(faces)}
        few = 1 if len(question.answer) > _NEAREST_COUNTS else _NEAREST_COUNTS
        fewer, more = range(least - 1, -1, -1), range(most + 1, self._most_possible(bounds) + 1)
        for count in dict.fromkeys(
            [*fewer[:few], *more[:few], *[*fewer[-1:], *more[-1:]] * (few > 1)]
        ):
            tries = (
                self._with_count(self._faces, tiles, faces, count, earlier) for _ in range(_TRIES)
            )
            if breach := next((each for each in tries if each and _keeps_to(earlier, each)), None):
                yield breach
                if count == least - 1 and (others := question.tiles - tiles):  # it lies elsewhere
                    moved = sum(breach[tile] in faces for tile in others) + 1
                    yield self._with_count(breach, others, faces, moved) or breach

    def _with_count(
        self,
        deal: Faces,
        tiles: frozenset[int],
        faces: frozenset[int],
        count: int,
        clues: Sequence[Bounds] = (),
    ) -> Faces | None:
        """`deal`, changed as little as it takes for so many of the tiles to have those faces.

        No tile gets a face that one of `clues` rules out.
        """
        inside = [tile for tile in sorted(tiles) if deal[tile] in faces]
        has_too_many, change = len(inside) > count, abs(len(inside) - count)
        wrong = inside if has_too_many else sorted(tiles.difference(inside))
        deck = self._script.table.deal.in_order
        right = [*(filterfalse if has_too_many else filter)(faces.__contains__, deck)]
        changed: Faces = {}
        for tile in self._chance.shuffle(wrong):
            if len(changed) == change:
                break
            barred = {face for c in clues if not c.most and tile in c.tiles for face in c.faces}
            if allowed := [f for f in right if f not in barred] if barred else right:
                changed[tile] = allowed[self._chance.below(len(allowed))]
        return {**deal, **changed} if len(changed) == change else None

    def _fits_whenever(self, clues: list[Bounds], questions: Sequence[Question]) -> bool:
        """Whether deals that keep to the clues all fit. Only counts of faces are tried so."""
        if not all(question.answer for question in questions):
            return False
        asked = [bounds for question in questions for bounds in question.answer]
        for sample in range(_SAMPLES * len(asked)):
            tiles, faces, _, _ = asked[sample % len(asked)]
            unknown = tiles.difference(self._scene.trail.faces)
            count = (0, len(unknown), 1)[sample // len(asked)] if sample < 3 * len(asked) else None
            deal = self._deal()
            if count is not None:
                deal = self._with_count(deal, unknown, faces, count) or deal
            for each in clues:
                has = sum(deal[tile] in each.faces for tile in each.tiles)
                count = min(max(has, each.least), each.most)
                deal = self._with_count(deal, each.tiles, each.faces, count) or deal
            if _keeps_to(clues, deal) and not self._replay(deal).fits:
                return False
        return not self.used


def _sought(questions: Sequence[Question]) -> list[object]:
    return [(each.events, [bounds.faces for bounds in each.answer]) for each in questions]


def _joined(clues: list[Bounds]) -> list[Bounds]:
    """One clue for all that some tiles are not, which stays sharper when they are mixed."""
    absent: dict[frozenset[int], frozenset[int]] = {}
    for tiles, faces, _, most in clues:
        if not most:
            absent[tiles] = faces | absent.get(tiles, frozenset())
    return [clue for clue in clues if clue.most] + [Bounds(*item, 0, 0) for item in absent.items()]


def _keeps_to(clues: list[Bounds], deal: Faces) -> bool:
    return all(c.least <= sum(deal[tile] in c.faces for tile in c.tiles) <= c.most for c in clues)
