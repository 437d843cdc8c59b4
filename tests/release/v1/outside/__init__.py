"""A plugin as written against release 1, with all that its manual offered.

Edit it only as the changelog's upgrade steps say.
"""

from pathlib import Path

from facedown.plugin import (
    BOTTOM,
    EMPTY,
    OUT,
    UNKNOWN,
    Bot,
    Chance,
    Choice,
    Condition,
    Group,
    Measure,
    Problem,
    Reads,
    Selector,
    Step,
    WinCondition,
    bits,
    hookimpl,
    listed,
    param,
    slug,
    suggest,
)

__version__ = "1.0"
HERE = Path(__file__).parent


class Bid(Choice):
    """Bids twice, in secret."""

    word = example = "bid"
    secret = True

    most = param.integer("The highest bid.", low=1)
    as_ = param.variable("The last bid.", "number", param.REQUIRED)

    def prepare(self):
        if self.most > 9:
            raise ValueError("That is too much.")
        self.fixed_moves = tuple(f"bid {number}" for number in range(1, self.most + 1))

    def doubts(self):
        return [Problem(self.place, "One bid is no choice.")] if self.most == 1 else []

    def play(self, state, move):
        state.name(self.as_, int(move[4:]), range(1, self.most + 1))
        if state.memo is None:
            state.keep({"asked": 1})
            return self.again
        return None

    def question(self, state):
        return f"Bid {listed([move[4:] for move in self.fixed_moves], 'or')}"

    def refusal(self, state, move):
        return f"No such bid.{suggest(move, self.fixed_moves)}"

    def target(self, state, move):
        return {"look": move[4:]}


class Fork(Choice):
    """Picks a branch."""

    word = example = "fork"

    ways = param.branches("The branches.")

    def moves(self, state):
        return tuple(name for name, steps in self.ways.items() if steps.possible(state))

    def all_moves(self, sides):
        return list(self.ways)

    def play(self, state, move):
        state.announce(move)
        return self.ways[move]


class Sampler(Step):
    """Reads the whole state, and changes the pieces."""

    word = example = "sampler"

    cells = param.cells("Cells.")
    held = param.held("Tiles of the area.")
    marker = param.piece("A marker.", "marker")
    track = param.piece("A track.", "track")
    tile = param.name("A name.")
    tiles = param.names("Names.", count=2)
    when = param.condition("A condition.")
    whens = param.conditions("Conditions.")
    amount = param.number("A number.")
    amounts = param.numbers("Numbers.")
    gifts = param.ability_ids("Abilities.")
    loud = param.flag("A flag.", True)
    title = param.text("A text.", "A Sample")
    way = param.one_of("A choice.", ("up", "down"), "up")
    as_ = param.variable("The cells.", "cells")
    do = param.steps("Steps.")

    def run(self, state):
        side, grid = state.side, self.kit.grid
        state.remember(self.as_, self.cells.cells(state))
        seen = [state.tile(state.cells[cell]).art for cell in bits(state.visible())]
        area = state.layout.areas[side]
        held = self.held.select(state, state.occupied & area.cells)
        facts = [
            slug(self.title), self.loud, self.way, self.tile.get(state), seen,
            [name.get(state) for name in self.tiles], held >> area.first,
            self.when.holds(state, side), [when.holds(state, side) for when in self.whens],
            self.amount.value(state, side), self.amounts[0].value(state, side),
            len(state.cells), state.cells.count(EMPTY), grid.named(state.filled), state.face_up,
            state.locked, [len(stack) for stack in state.stacks], len(state.areas[side]),
            state.hidden, state.out, dict(state.markers), dict(state.dice),
            list(state.abilities[side]), sorted(state.active[side]), state.variables["flipped"],
            state.memo, state.seats, state.turn, state.turns_done, state.rounds, state.rules.name,
            state.rivals(side), state.track(self.track, side),
        ]  # fmt: skip
        state.say(repr(facts))
        state.advance(self.track, int(state.roll("die")), side)
        state.move_marker(self.marker, state.turn % grid.size)
        state.lift_locks(lambda lock: lock.side != side)
        state.lock(grid.neighbours(0) & grid.row(0) | grid.column(2) & grid.row(8), self.marker)
        state.grant(side, state.rules.abilities[self.gifts[0]])
        state.set_active(side, "owl", state.turn % 2 == 0)
        if state.turn == 3:
            state.play_again()
        return self.do


class Tumble(Step):
    """Turns and moves tiles in every way."""

    word = example = "tumble"

    def possible(self, state):
        down = bits(state.filled & ~state.face_up)
        return len(down) > 3 and all(len(stack) > 2 for stack in state.stacks)

    def run(self, state):
        side = state.side
        first, second, third, fourth, *_ = bits(state.filled & ~state.face_up)
        state.turn_up(("cell", first, 0))
        state.say(self.kit.tiles[state.face_at(("cell", first, 0))].name)
        state.swap(first, second)
        state.turn_down(("cell", second, 0))
        if state.try_for(third, {0}):
            state.move_tile(("cell", third, 0), OUT)
        state.swap_in_secret(first, second, state.turn % 2 == 0)
        state.shuffle(1 << first | 1 << fourth)
        state.move_tile(("cell", first, 0), ("stack", 0, BOTTOM))
        state.move_tile(("stack", 1, 0), ("stack", 0, 0))
        state.move_tile(("stack", 0, 0), ("cell", first, 0), face_up=False)
        state.move_tile(("stack", 0, 0), ("area", side, 0), face_up=False)
        if not state.is_face_up(("area", side, 0)):
            state.turn_up(("area", side, 0))
        state.peek(("stack", 1, 0))
        state.hand_to(state.rivals(side)[0])
        state.say("Handed over.")
        state.hand_to(side)


class Twice(Step):
    """Runs a routine."""

    word = example = "twice"

    steps = param.routine("The routine.")

    def run(self, state):
        return self.steps


class Bundle(Group):
    """Groups steps."""

    word = example = "bundle"

    steps = param.steps("The steps.")


class Leave(Step):
    """Ends the turn."""

    word = example = "leave"

    def run(self, state):
        return self.end_of_turn


class Shiny(Selector):
    """Tiles with points."""

    word = example = "shiny"

    is_ = param.flag("False for dull ones.", True)

    def _fits(self, tile):
        return tile is not None and (tile.trait("points") is not None) == self.is_

    def select(self, state, among):
        seen = state.faces_in(among).items()
        return sum(1 << cell for cell, face in seen if self._fits(state.tile(face)))

    def phrase(self, noun):
        return f"shiny {noun}"


class Rich(Condition):
    """The side has enough gold."""

    word = example = "rich"
    reads = Reads.TRACKS | Reads.SIDE

    gold = param.integer("How much.", 3)

    def holds(self, state, side):
        return state.track("gold", side) >= self.gold

    def distance(self, state, side):
        return max(self.gold - state.track("gold", side), 0)


class Glitter(Measure):
    """The points in the side's area."""

    word = example = "glitter"

    def value(self, state, side):
        faces = [face for face in state.areas[side] if face != UNKNOWN]
        return sum(self.kit.tiles[face].traits.get("points", 0) for face in faces)

    def ceiling(self):
        return 3 * len(self.kit.deal.deck)

    def describe(self):
        return "glitter"


class Nearest(WinCondition):
    """The side nearest to a target wins."""

    word = example = "nearest"

    of = param.number("The measure.")
    to = param.integer("The target.")

    def winners(self, state, achievers):
        misses = [abs(self.of.value(state, side) - self.to) for side in range(len(state.seats))]
        return [side for side, miss in enumerate(misses) if miss == min(misses)]

    def ranking(self):
        return [(self.of, 1)]

    def explain(self, state):
        return "It came nearest."


class Planner(Bot):
    """Counts events, and tries its move in an imagined game."""

    name = "planner"
    settings = {"stride": 1}

    def __init__(self, rules, seat, seed, settings):
        super().__init__(rules, seat, seed, settings)
        self.stride, self.events = int(settings["stride"]), 0

    def observe(self, events):
        self.events += len(events)

    def choose(self, sight):
        assert [entry["move"] for entry in sight.view()["moves"]] == list(sight.moves)
        move = sight.moves[Chance(self.seed + self.events * self.stride).below(len(sight.moves))]
        sight.imagine(1, {}).play(move)
        return move

    def save(self):
        return self.events

    def load(self, saved):
        self.events = saved


@hookimpl
def facedown_steps():
    return [Bid, Fork, Sampler, Tumble, Twice, Bundle, Leave]


@hookimpl
def facedown_selectors():
    return [Shiny]


@hookimpl
def facedown_conditions():
    return [Rich]


@hookimpl
def facedown_measures():
    return [Glitter]


@hookimpl
def facedown_win_conditions():
    return [Nearest]


@hookimpl
def facedown_bots():
    return [Planner]


@hookimpl
def facedown_sets():
    return [HERE / "sets"]


@hookimpl
def facedown_starters():
    return {"quiz": HERE / "quiz.yaml.template"}
