"""Steps that set variables, and say things."""

import re

from facedown.plugin import (
    EVERYONE,
    Choice,
    Clue,
    Group,
    Json,
    Measure,
    Name,
    Selector,
    Series,
    State,
    Step,
    Steps,
    bits,
    capitalised,
    english,
    listed,
    param,
)
from facedown_plugins.phrasing import one_of, so_many, the
from facedown_plugins.selectors.faces import faces_by_value, trait_name, values_by_face
from facedown_plugins.steps.moving import whole
from facedown_plugins.text import tr


class NameOne(Choice):
    """The player names any value that a trait has in this game, or one of a list: `name pear`."""

    word = "name"
    example = "name: {trait: type, as: wanted}"

    trait: str = param.piece("Whose values can be named.", "trait", "type")
    among: list[Name] | None = param.names("These names, in place of a trait's values.", None)
    as_: str = param.variable("Remembers the name.", "name", "named")
    secret: bool = param.flag("Whether only the player's side learns it.")
    in_: Selector | None = param.cells(
        "Only a value that the player sees on one of these tiles.", None
    )

    def prepare(self) -> None:
        if any(name.variable for name in self.among or ()):
            raise ValueError("'among' takes names, not variables.")
        written = [name.text for name in self.among or ()]
        values = written or [trait_name(value) for value in self.kit.values(self.trait)]
        self._values = {f"name {value}": value for value in values}
        self._by_sides = {
            sides: {f"name {n}": n for n in map(trait_name, self.kit.values(self.trait, sides))}
            for sides in (() if written else self.kit.deals)
        }
        self.fixed_moves = () if self.in_ or self._by_sides else tuple(self._values)
        self._faces = {v: tuple(sorted(f)) for v, f in faces_by_value(self.kit, self.trait).items()}
        self._names = tuple(map(trait_name, values_by_face(self.kit, self.trait)))

    def _in_this_game(self, state: State) -> dict[str, str]:
        return self._by_sides.get(len(state.seats), self._values)

    def moves(self, state: State) -> tuple[str, ...]:
        if self.in_ is None:
            return self.fixed_moves or tuple(self._in_this_game(state))
        held = {self._names[face] for face in state.seen_faces(self.in_.cells(state))}
        return tuple([move for move, value in self._values.items() if value in held])

    def could_set(self, state: State, value: str) -> bool:
        """Whether this could be named now. A rival's secret name is imagined by this."""
        return f"name {value}" in self.moves(state)

    def all_moves(self, sides: int) -> list[str]:
        return list(self._values)

    def play(self, state: State, move: str) -> None:
        if self.in_ and not self.secret:  # all can tell that one of these has that value
            cells, faces = self.in_.cells(state), self._faces[self._values[move]]
            is_open = state.privy == EVERYONE
            state.tell([Clue(cells & state.occupied, (faces,), 1, cells.bit_count())] * is_open)
        others = self._in_this_game(state).values() if self.secret else ()
        state.name(self.as_, self._values[move], others)

    def target(self, state: State, move: str) -> Json:
        return {"look": self._values[move]}

    def question(self, state: State) -> str:
        if len(self._values) <= 5 and not self.in_:
            names = listed([*map(state.rules.called, self._in_this_game(state).values())], "or")
            # Translators: such as "Name apple, pear or plum".
            asked = tr("Name {names}", names=names)
        elif self.among:
            asked = tr("Name one of these")
        elif self._noun() == "tile":
            asked = tr("Name a card") if state.rules.has_cards else tr("Name a tile")
        else:
            # Translators: `trait` is such as "rank" or "colour".
            asked = tr("Choose the {trait}", trait=state.rules.called(self.trait))
        return tr("{prompt} (in secret)", prompt=asked) if self.secret else asked

    def move_label(self, state: State, move: str) -> str:
        return capitalised(state.rules.called(self._values[move]))

    def cells_for_move(self, state: State, move: str) -> int:
        seen = state.faces_in(self.in_.cells(state) & state.in_sight()) if self.in_ else {}
        return sum(1 << c for c, face in seen.items() if self._names[face] == self._values[move])

    def describe(self) -> str:
        what = self._names_listed() if self.among else f"any {self._noun()}"
        what += f" that you see on {one_of(self.in_)}" if self.in_ else ""
        return f"Name {what}{' in secret' if self.secret else ''}."

    def describe_variable(self, parameter: str) -> str:
        return "what was named" if self.among else f"the {self._noun()} that was named"

    def _noun(self) -> str:
        is_art = all(tile.trait(self.trait) == tile.art for tile in self.kit.tiles)
        return "word" if self.among else "tile" if is_art else english.spoken(self.trait)

    def _names_listed(self) -> str:
        names = english.tile_names(self.kit) if self.trait in ("art", "type") else {}
        return listed([names.get(v) or english.spoken(v) for v in self._values.values()], "or")


class Set(Group):
    """Sets variables, in the order written. Each holds cells, a name, a number or sides."""

    word = "set"
    example = "set: {before: pairs, open: {face: up}, leaders: {most: tiles}, phase: night}"

    variables: Steps = param.assignments("Each variable, with its value.")

    def prepare(self) -> None:
        self.steps = self.variables


class DrawLots(Step):
    """Picks cells, names, numbers or sides at random, and tells nobody which."""

    word = "draw_lots"
    example = "draw_lots: {in: {face: down}, count: 2, as: spots}"

    in_: Selector | Series = param.series("What to pick from, written as for `for_each`.")
    as_: str = param.variable("Remembers what was picked.", "any", param.REQUIRED)
    count: Measure = param.number("How many cells or sides. Of names or numbers, one.", 1)

    def prepare(self) -> None:
        self._noun = "tile" if isinstance(self.in_, Selector) else self.in_.noun or "name"
        self._are_sides = self._noun == "player"
        self._is_one = self.count.as_constant() == 1
        if not (self._is_one or self._are_sides or isinstance(self.in_, Selector)):
            raise ValueError(f"A variable holds one {self._noun}, so 'count' can only be 1 here.")

    def run(self, state: State) -> None:
        if isinstance(self.in_, Selector):
            cells = state.draw_lots(bits(self.in_.cells(state)))[: whole(self.count, state)]
            state.remember(self.as_, sum(1 << cell for cell in cells))
            return
        lots, count = self.in_.items(state), whole(self.count, state)
        are_known = self._is_one and state.privy == state.aware == EVERYONE
        drawn = state.draw_lots([*lots])[:count]
        value = [side for [side] in drawn] if self._are_sides else next(iter(drawn), None)
        state.remember(self.as_, value, could_be=lots if are_known else ())

    def describe(self) -> str:
        among = the(self.in_) if isinstance(self.in_, Selector) else self.in_.describe()
        if self._is_one and isinstance(self.in_, Series):
            return f"Pick one of {among} at random."
        return f"Of {among}, pick {so_many(self.count, self._noun)} at random."

    def describe_variable(self, parameter: str) -> str:
        return f"the {self._noun}{'s' * (not self._is_one)} picked at random"


class Disclose(Step):
    """Tells everyone a name that was secret: every side's, if each has its own."""

    word = "disclose"
    example = "disclose: $rolled"

    name: Name = param.name("The variable.")

    def prepare(self) -> None:
        if self.name.variable and not self.name.text:
            raise ValueError("'disclose' needs a variable. Set one to this name first.")
        if not self.name.variable:
            raise ValueError(f"'disclose' needs a variable, such as '${self.name.text}'.")

    def run(self, state: State) -> None:
        state.disclose(self.name.text)

    def describe(self) -> str:
        return f"Tell everyone {self.name.describe()}."


class Say(Step):
    """Tells everyone something. `$name` in the text stands for a variable that all may know."""

    word = "say"
    example = "say: Night falls."

    text: str = param.text("What is said.")

    def run(self, state: State) -> None:
        state.say(self.text)

    def describe(self) -> str:
        if re.search(r"\$\{?[^\W\d]", self.text):
            return ""  # it only reports values, which everyone at a real table can see
        return f"Say \u201c{self.text}\u201d{'.' * self.text[-1].isalnum()}"


ALL = (NameOne, Set, DrawLots, Disclose, Say)
