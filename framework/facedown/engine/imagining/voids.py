"""What a hand must lack, if a tile could be picked from it: a suit that was not followed.

It is sure only where the tests before the pick asked one thing of the hand, and nothing else.
"""

from itertools import cycle

from facedown.engine.errors import RuleError
from facedown.engine.imagining.kept_scenes import Trail
from facedown.engine.imagining.replays import Script
from facedown.engine.imagining.secret_choices import legal_values, lists_every_choice
from facedown.engine.operations.hands import holds_cells
from facedown.engine.operations.rehearsal import Bounds, Rehearsal
from facedown.engine.position import ACTING
from facedown.engine.state import State
from facedown.engine.tile import Concealed


def voids_in(script: Script, trail: Trail) -> list[Bounds]:
    """Of a scene that does nothing but show the tile which was picked."""
    shown = [~tile for tile in trail.taken if tile is not None and tile < 0]
    if not len(shown) == len(script.events) - 1 == len(script.choices) == 1:
        return []
    [key], table = script.choices, script.table
    if not (holds_cells(table, key) and lists_every_choice(table, key)):
        return []
    return _Pick(script, key, shown[0]).voids()


class _Pick:
    """Tries made-up hands. The box need not hold them, as the rules only look."""

    def __init__(self, script: Script, key: str, face: int) -> None:
        self._script, self._key, self._face = script, key, face
        self._secret = script.table.secrets[key]
        self._hand = [cell for cell in script.hidden if 1 << cell in self._secret.candidates]
        self._faces = sorted({*script.table.deal.deck} - {face})

    def voids(self) -> list[Bounds]:
        bare = self._table([self._face])
        asked = self._asked(bare)
        if len(asked) != 1 or not self._could_pick(bare):
            return []
        [void] = asked
        sought = [face for face in self._faces if face in void.faces]
        rest = [face for face in self._faces if face not in void.faces]
        tables = (
            self._table([self._face, *(sought * count)[:count], *others * len(self._hand)])
            for count in range(1, len(self._hand))
            for others in ([self._face], rest, rest[::-1])
        )
        is_sure = sought and self._face not in void.faces and void.tiles == {*self._hand}
        if is_sure and all(self._asked(t) == asked and not self._could_pick(t) for t in tables):
            return [void] if self._is_what_was_shown() else []
        return []

    def _table(self, hand: list[int]) -> State:
        table = self._script.table.copy()
        faces = dict.fromkeys(self._script.hidden, self._face)
        for cell, face in (faces | dict(zip(self._hand, cycle(hand)))).items():
            table._faces[cell] = guess = Concealed(face)
            guess.cell = cell
        return table

    def _asked(self, table: State) -> set[Bounds]:
        """Which faces the tests looked for. Empty if they took anything else from a secret."""
        table = table.copy()
        table.mode = ACTING
        table.scene = rehearsal = Rehearsal(table.secrets)
        try:
            for offer in self._script.choices[self._key]:
                offer.is_reached(table)
        except RuleError:
            return set()
        if rehearsal.glances or not all(each.answer for each in rehearsal.questions):
            return set()
        return {Bounds(*bounds[:2], 0, 0) for each in rehearsal.questions for bounds in each.answer}

    def _could_pick(self, table: State) -> bool:
        legal = legal_values(table, self._key, self._script.choices[self._key])
        return legal is None or any(table._faces[c.bit_length() - 1] == self._face for c in legal)

    def _is_what_was_shown(self) -> bool:
        """Whether the scene would have gone otherwise with any other face picked."""
        script, faces = self._script, dict.fromkeys(self._script.hidden, self._face)

        def fits(cell: int, face: int) -> bool:
            values = {script.unknown[self._key]: (self._secret, 1 << cell)}
            return script.replay_while_alike(faces | {cell: face}, values, 0).fits

        ends = self._hand[0], self._hand[-1]
        return not any(fits(cell, face) for cell in ends for face in self._faces)
