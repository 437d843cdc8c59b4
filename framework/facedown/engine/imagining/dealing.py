"""Deals a seat's unknown tiles, and guesses its unknown values, to agree with what it has seen."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from facedown.engine.course.abilities import moves_at
from facedown.engine.course.endings import is_overdue
from facedown.engine.errors import FacedownError
from facedown.engine.grid import bits, runs
from facedown.engine.imagining.clues import Clues, OpenClues
from facedown.engine.imagining.grounds import HiddenBoard, narrow_down, tiles_known_on
from facedown.engine.imagining.kept_scenes import Account, Scene, worth_keeping
from facedown.engine.imagining.replays import FAR, Outcome, put_values, stop_link, unknown_in
from facedown.engine.imagining.secret_choices import (
    choices_just_made,
    legal_values,
    lists_every_choice,
)
from facedown.engine.kit import Json
from facedown.engine.operations.looking import sight_of
from facedown.engine.operations.rehearsal import Question
from facedown.engine.position import REFEREEING, faces_of
from facedown.engine.state import State
from facedown.engine.tile import UNKNOWN

# Work is counted in swaps.
_MOST_WORK, _WORK_FOR_A_SCENE = 75_000, 25
_WORK_FOR_A_MOVE, _WORK_FOR_A_TRIAL, _LOOKS_FOR_A_MOVE = 18, 6, 4
_TRIES_FOR_NEWS = 10  # a change that leads back to an earlier deal is drawn again
_FRESH_DEALS = 12  # these are unbiased, so they are tried before a deal is mended
_MENDINGS, _WORSE_ONE_IN, _A_LITTLE_WORSE_ONE_IN = 400, 30, 3
_DEALS_BY_THE_RULES = 40  # of laying. One that went by something past may rule the truth out.


class NoDealFits(FacedownError):
    """No deal was found that agrees with all that a seat has witnessed."""


class Assurance(NamedTuple):
    """A deal's condition, and where each tile that lay in a cell then is now."""

    rule: str
    side: int
    pieces: Json
    """The markers, public variables and face-up cells of that moment."""
    tiles: Mapping[int, int]


class Evidence(NamedTuple):
    """What a deal has to agree with."""

    faces: Mapping[int, int] = {}
    clues: Clues = {}
    assurances: Sequence[Assurance] = ()
    scenes: Sequence[Scene] = ()
    is_at_rest: bool = True
    """Whether the game waits for a move. That tells that there is one, and nothing has ended."""


class _Tiles(NamedTuple):
    """Cells that a failed test went by, and the faces that it looked for, if it is known."""

    cells: list[int]
    faces: frozenset[int] = frozenset()


class _Laid(NamedTuple):
    """Cells of a hidden board that a failed test went by."""

    board: HiddenBoard
    cells: int


_Suspect = _Tiles | _Laid | str


class _Fault(NamedTuple):
    """Why a deal does not fit."""

    miss: int
    suspects: list[_Suspect]
    """Tiles and draws, the likeliest last."""
    worst: tuple[int, int] = (0, 0)
    """Where only numbers are amiss: the greatest miss of a scene, and that scene's index."""


def deal_unknown(state: State, evidence: Evidence, effort: float = 1) -> Account:
    """Fill in all that a seat lacks. Raises NoDealFits."""
    dealer = Dealer(state, evidence)
    if not dealer.find_a_deal(effort):
        raise NoDealFits("No deal was found that agrees with all that this seat has witnessed.")
    return dealer.account


class Dealer:
    """Changes one state, until it fits."""

    def __init__(self, state: State, evidence: Evidence) -> None:
        self._state, self._evidence, self._below = state, evidence, state.chance.below
        self._moves, self._secrets, self._unknown = state.moves, state.secrets, unknown_in(state)
        self.scenes = evidence.scenes
        if self.scenes and evidence.is_at_rest:
            self.scenes = worth_keeping(self.scenes, [*self._unknown.values(), stop_link(state)])
        self._put_known_faces(evidence.faces)
        self.boards = [
            HiddenBoard(state, board, evidence.clues)
            for board in state.layout.tallies
            if UNKNOWN in faces_of(state, board)
        ]
        clues = self._fill_the_tallies() if state.layout.grounded else evidence.clues
        self._has_every_tile &= len(self.left) == len(self._cells)
        kinds = len(state.rules.kit.tiles)
        self._clues = OpenClues(clues, state._faces, self._cells, kinds) if clues else None
        self._tried: dict[int, set[int]] = {}
        """By the hash of a deal: the scenes that have been replayed on it."""
        guessed_sight = sight_of(state, state.side) & (state.laid_open | state.layout.offscreen)
        self._are_moves_sure = self._moves and not (self._unknown or guessed_sight)
        """They go by what the mover sees, which is then the same in every deal."""

    def _put_known_faces(self, known: Mapping[int, int]) -> None:
        """And note the cells that are left, and the tiles."""
        state, cells, seen = self._state, list[int](), list[int]()
        faces, grounded, poses = state._faces, state.layout.grounded, state.rules.kit.poses
        for start, end in runs(state.occupied & ~grounded):
            if (hidden := (run := faces[start:end]).count(UNKNOWN)) == len(run):
                cells += range(start, end)
            else:
                cells += [c for c in range(start, end) if faces[c] < 0] if hidden else ()
                seen += [face for face in run if face >= 0] if hidden else run
        self.left = left = [*state.deal.in_order]
        strangers = [face for face in poses.counted(seen) if not _take(left, face)]
        for cell, face in known.items():
            if faces[cell] == UNKNOWN:
                if grounded >> cell & 1:
                    faces[cell] = face
                elif _take(left, face if face < poses.wholes else poses.pose(face).whole):
                    faces[cell] = face
                    seen.append(face)
                    cells.remove(cell)
        self._cells, self._known = cells, poses.counted(seen)
        self._has_every_tile = not strangers

    def _fill_the_tallies(self) -> Clues:
        """With the tiles that are known on their boards. Returns the clues for all but grounds.

        Where the order within a tally may matter, it is left to a further clue.
        """
        state, evidence, grounded = self._state, self._evidence, self._state.layout.grounded
        clues = {
            k: n for k, n in evidence.clues.items() if not any(grounded >> c & 1 for c in k[0])
        }
        may_be_retraced = self.scenes or evidence.assurances or not evidence.is_at_rest
        for board, tally in state.layout.tallies.items():
            cells, faces = frozenset(bits(tally.cells & state.occupied)), state._faces
            is_in_order = may_be_retraced or any(cells & among for among, _ in clues)
            free = [] if is_in_order else [cell for cell in self._cells if cell in cells]
            for tile, count in Counter(tiles_known_on(state, board).values()).items():
                lacking = count - faces_of(state, tally).count(tile)
                while lacking > 0 and free and _take(self.left, tile):
                    self._cells.remove(cell := free.pop())
                    self._known.append(tile)
                    faces[cell], lacking = tile, lacking - 1
                if lacking > 0:
                    least, most = clues.get(key := (cells, frozenset([tile])), (0, len(cells)))
                    clues[key] = max(least, count), most
        return clues

    def find_a_deal(self, effort: float = 1) -> bool:
        """Another each time. If none is found that fits, the state holds the nearest."""
        self.account, self.work, deals, failures = Account(self._state.chance), 0, 0, 0
        self._nearest: tuple[float, list[int]] = inf, []
        while self.work < _MOST_WORK * effort:
            deals += 1
            if not self.deal():
                failures += 1
                for board in self.boards if failures == deals == _DEALS_BY_THE_RULES else ():
                    board.rules.steps = []
                continue
            mendings = _MENDINGS if deals > _FRESH_DEALS and self.scenes else 0
            fault = self.fault(inf if mendings else 0)
            for _ in range(mendings):
                if fault is None or self.work > _MOST_WORK * effort:
                    break
                fault = self.mend(fault)
            if fault is None:
                return True
            if not (fault.suspects or self.boards):
                break
        self._state._faces[:] = self._nearest[1] or self._state._faces
        self.fill_in_values()
        return False

    @property
    def toil(self) -> int:
        """About how many moves the last deal has cost."""
        return self.work // _WORK_FOR_A_MOVE

    def deal(self) -> bool:
        """Start afresh. Returns whether the clues hold."""
        state, clues, poses = self._state, self._clues, self._state.rules.kit.poses
        if self._has_every_tile:
            unseen = state.chance.shuffle(self.left[:])
        else:  # not all tiles take part, so the deal must bring those that a clue asks for
            needed = poses.counted(clues.needed() if clues else ())
            unseen = state.deal.draw(state.chance, [*self._known, *needed])
            unseen = state.chance.shuffle([*unseen, *needed]) if needed else unseen
        if clues and state.layout.posed:
            clues.turn_as_needed(poses, unseen)
        faces = state._faces
        for cell in self._cells:
            faces[cell] = unseen.pop()
        self.account.draws.clear()
        self.work += len(self._cells) + 1
        return self._keep_to_the_clues()

    def fault(self, limit: float) -> _Fault | None:
        """What contradicts the deal. It looks no further once that is more than `limit`."""
        state, account, suspects = self._state, self.account, list[_Suspect]()
        anything = [_Tiles(self._cells)] * (len(self._cells) > 1)
        if not all(_is_kept(state, each) for each in self._evidence.assurances):
            return _Fault(FAR * (len(self.scenes) + 1), [*anything])
        account.values.clear()
        miss, worst, deal = 0, (0, 0), self._hash() if self.scenes else 0
        for number, scene in enumerate(self.scenes):
            outcome = self._replay(number, deal)
            worst = max(worst, (outcome.miss, number))
            if not miss:
                suspects += [*account.used, *self._suspects(scene, outcome.questions)]
                suspects += () if outcome.fits else self._suspects(scene, outcome.hints)
            miss += 0 if outcome.fits else outcome.miss or 1
            if miss > limit or outcome.miss > FAR // 2 or (miss and scene.script.unknown):
                return _Fault(miss + FAR * (len(self.scenes) - number - 1), suspects)
        if miss:
            self._nearest = min(self._nearest, (miss, state._faces[:]))
            return _Fault(miss, suspects, worst)
        self.fill_in_values()
        if self._evidence.is_at_rest and state.result is None and not self._waits_as_it_does():
            self.work += _WORK_FOR_A_SCENE
            return _Fault(0, [*suspects, *anything, *account.used])
        return None

    def _replay(self, number: int, deal: int) -> Outcome:
        """One scene, paid for. `deal` is the hash of the faces."""
        scene = self.scenes[number]
        outcome = self.account.replay(number, scene, self._state._faces)
        extra = (len(outcome.questions) + outcome.trials) // _LOOKS_FOR_A_MOVE + scene.script.heft
        # A script remembers its outcomes, but for those of chance.
        replayed = self._tried.setdefault(deal, set())
        extra *= outcome.used_chance or number not in replayed
        replayed.add(number)
        self.work += _WORK_FOR_A_SCENE * (1 + extra)
        return outcome

    def fill_in_values(self) -> None:
        """Give the state the account's secret values."""
        if self._unknown:
            state, self.account.used = self._state, []
            state.secrets = self._secrets
            state._variables = {k: v for k, v in state._variables.items() if k not in self._unknown}
            put_values(state, self.account.values_for(state, self._unknown))
            narrow_down(state, self._unknown)

    def mend(self, fault: _Fault) -> _Fault | None:
        """Change one suspect, and as a rule take that back if it made things worse."""
        if not (suspects := fault.suspects):
            return fault
        faces, draws = self._state._faces, self.account.draws
        before = faces[:], {**draws}
        for _ in range(_TRIES_FOR_NEWS):
            faces[:], self.account.draws = before[0], {**before[1]}
            is_kept = self._change(self._one_of(suspects))
            if not is_kept or self.account.draws != before[1] or self._is_new():
                break
            self.work += 1
        if is_kept:
            limit = inf if fault.miss > FAR // 2 and not self._below(_WORSE_ONE_IN) else fault.miss
            while fault.miss <= FAR // 2 and not self._below(_A_LITTLE_WORSE_ONE_IN):
                limit += 1
            is_promising = self._helps_the_worst(fault, limit - fault.miss)
            if is_promising and ((now := self.fault(limit)) is None or now.miss <= limit):
                return now
        faces[:], self.account.draws = before
        return fault

    def _helps_the_worst(self, fault: _Fault, slack: float) -> bool:
        """Trying that scene first spares a third of the replays that a code takes."""
        miss, number = fault.worst
        return not miss or self._replay(number, self._hash()).miss < miss + slack

    def _one_of(self, suspects: list[_Suspect]) -> _Suspect:
        back = 0
        while back < len(suspects) - 1 and self._below(2):
            back += 1
        return suspects[~back] if self._below(4) else suspects[self._below(len(suspects))]

    def _is_new(self) -> bool:
        return self._hash() not in self._tried

    def _hash(self) -> int:
        return hash(tuple(self._state._faces))

    def _change(self, suspect: _Suspect) -> bool:
        """Returns whether the clues still hold."""
        if isinstance(suspect, str):
            self.account.draws.pop(suspect, None)
            return True
        if isinstance(suspect, _Laid):
            self.work += _WORK_FOR_A_SCENE
            return suspect.board.move_a_tile(suspect.cells)
        if self._has_every_tile or self._below(2):
            self._exchange(suspect)
        else:
            self._deal_again(suspect.cells[self._below(len(suspect.cells))])
        return self._keep_to_the_clues()

    def _exchange(self, suspect: _Tiles) -> None:
        """Bring in or take out some of the faces that were looked for; else any one tile."""
        faces, shuffle = self._state._faces, self._state.chance.shuffle
        inside, outside = suspect.cells[:], self._cells[:]
        if count := suspect.faces and self._below(4) and 1 + self._below(len(inside)):
            wants_more = self._below(2)
            inside = [cell for cell in inside if (faces[cell] in suspect.faces) != wants_more]
            others = (cell for cell in outside if cell not in suspect.cells)
            outside = [cell for cell in others if (faces[cell] in suspect.faces) == wants_more]
        for first, second in zip(shuffle(inside)[: count or 1], shuffle(outside), strict=False):
            faces[first], faces[second] = faces[second], faces[first]

    def _deal_again(self, cell: int) -> None:
        """Where only some tiles take part, another of them may be the one."""
        state = self._state
        others = [state._faces[each] for each in self._cells if each != cell]
        state._faces[cell] = state.deal.draw(state.chance, [*self._known, *others]).pop()

    def _suspects(self, scene: Scene, questions: Sequence[Question]) -> Iterator[_Suspect]:
        trail = scene.trail
        for question in questions:
            now = {trail.cells[tile] for tile in trail.around(question.tiles)}
            if cells := [cell for cell in self._cells if cell in now]:
                yield _Tiles(cells, question.answer[0].faces if question.answer else frozenset())
            for found in (b.tiles for b in question.answer if b.least and b.tiles < question.tiles):
                pointed_at = {trail.cells[tile] for tile in trail.around(found)}
                if cells := [cell for cell in self._cells if cell in pointed_at]:
                    yield _Tiles(cells)
            for board in self.boards:
                if hidden := sum(1 << cell for cell in now if cell >= 0) & board.unknown:
                    yield _Laid(board, hidden)

    def _keep_to_the_clues(self) -> bool:
        is_kept = True
        if self._clues and not self._clues.repair(self._state._faces, self._state.chance):
            is_kept, self.work = False, self.work + self._clues.patience
        for board in self.boards:
            is_kept &= board.lay_out()
            self.work += 2 * board.tries + _WORK_FOR_A_SCENE
        return is_kept

    def _waits_as_it_does(self) -> bool:
        state, stop = self._state, self.account.stop
        if stop and stop.link == stop_link(state) and not self._moves:
            state.at, state.frames = stop.at, stop.frames  # only the mover knows which branch it is
        if not self._are_moves_sure:
            state.trials = 0
            state.moves = moves_at(state, state.at)
            self.work += _WORK_FOR_A_TRIAL * state.trials
        is_asked_alike = state.moves == self._moves if self._moves else bool(state.moves)
        return is_asked_alike and not is_overdue(state) and self._was_chosen_legally()

    def _was_chosen_legally(self) -> bool:
        state = self._state
        for key, steps in choices_just_made(state, self._unknown, at_rest=True).items():
            legal = legal_values(state, key, steps) if lists_every_choice(state, key) else None
            if legal is not None and state._variables[key] not in legal:
                return False
        return True


def _take(in_order: list[int], face: int) -> bool:
    """Remove one tile with this face. Returns whether there was one."""
    index = bisect_left(in_order, face)
    if is_there := index < len(in_order) and in_order[index] == face:
        del in_order[index]
    return is_there


def _is_kept(state: State, assurance: Assurance) -> bool:
    """Whether the tiles, put back where they lay, meet the condition of their deal."""
    then = state.public_part()
    for cell, now in assurance.tiles.items():
        then._faces[cell] = state._faces[now]
    then.occupied = sum(1 << cell for cell in assurance.tiles)
    then.showing = assurance.pieces["showing"] & then.occupied
    then.markers, then._variables = assurance.pieces["markers"], assurance.pieces["variables"]
    then.secrets = {}
    then.side, then.mode = assurance.side, REFEREEING
    is_met: bool = state.rules.instructions[assurance.rule].step.is_met(then)
    return is_met
