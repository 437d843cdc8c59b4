"""For moves that put a question to a secret: which are worth asking, and what each would teach."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile

from facedown.plugin import EVERYONE, Chance, Node, RuleError, bits, fingerprint
from facedown_plugins.bots.ability_moves import Line, own_moves
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.race import Plans, Race, tied

_LONGEST_LINE, _MOST_LINES, _MOST_WORLDS = 20, 3, 24


class Inquiry:
    """Plans a question that takes several choices to put, such as a guess of several tiles."""

    def __init__(self, evaluator: Evaluator, effort: Effort, chance: Chance) -> None:
        self._evaluator, self._effort, self._chance = evaluator, effort, chance
        self._nodes: dict[tuple[Node, str], Node] = {}

    def best_line(self, work: float) -> Line:
        """The best line of each of a few worlds is tried in the others too, as is any line.

        Where a miss does not end the game, one that may win asks as well as any other.
        """
        root = self._effort.root
        best, (other, miss) = self._best_in(root), self._followed(root, ())
        if self._evaluator.has_won(self._followed(root, best)[1]) and not miss.state.result:
            return best
        worlds, has_room = self._worlds(work), self._effort.allowance(work)
        lines = [best, *(self._best_in(world) for world in worlds[1:_MOST_LINES] if has_room())]
        lines += [other, *(self._followed(root, ())[0] for _ in range(_MOST_LINES - 1))]
        race = Race({line: self._value(root, line) for line in lines})
        race.run(takewhile(lambda _: has_room(), worlds[1:]), self._value, 0)
        return self._most_telling(tied(race.values()), worlds)

    def best_question(self, moves: Sequence[str], work: float) -> str:
        """Of moves that are otherwise equal."""
        return self._most_telling([(move,) for move in moves], self._worlds(work))[0]

    def _worlds(self, work: float) -> list[Node]:
        return [self._effort.root, *islice(self._effort.worlds(work), _MOST_WORLDS)]

    def _most_telling(self, lines: Sequence[Line], worlds: Sequence[Node]) -> Line:
        """The one whose answer is least often the same in two worlds."""
        answers = {line: Counter[str]() for line in lines}
        for world in worlds if lines[1:] else ():
            in_time = takewhile(lambda _: not self._effort.is_used_up, answers)
            heard = {line: self._heard(self._followed(world, line)[1]) for line in in_time}
            for line in heard if len(heard) == len(answers) else ():
                answers[line]["".join(heard[line])] += 1
        return min(answers, key=lambda line: sum(n * n for n in answers[line].values()))

    def _best_in(self, world: Node) -> Line:
        """Changes one move at a time, and goes on from each line that is better or is told news.

        So it needs no sense of what an answer means: the nearest miss was news once.
        """
        best, end = self._followed(world, self._naming_the_hidden(world))
        value, heard = self._evaluator.value(end), {*self._heard(end)}
        waiting = [self._variants(world, best)]
        while waiting and not self._effort.is_used_up and not self._evaluator.has_won(end):
            if (variant := next(waiting[-1], None)) is None:
                waiting.pop()
                continue
            line, node = self._followed(world, variant)
            worth, news = self._evaluator.value(node), {*self._heard(node)} - heard
            if news or worth > value:
                heard |= news
                waiting.append(self._variants(world, line))
            if worth > value:
                best, end, value = line, node, worth
        return best

    def _naming_the_hidden(self, world: Node) -> Line:
        """A first try that often spares the rest: moves that name the hidden tiles, in order."""
        state, names = world.state, self._evaluator.study.tile_sets.names
        hidden = bits(state.occupied & state.layout.boards & ~state.showing)[:_LONGEST_LINE]
        by_name = {move.rpartition(" ")[2]: move for move in state.moves}
        called = (names[world.faces[cell]] & by_name.keys() for cell in hidden)
        return tuple(by_name[min(each)] for each in called if each)

    def _variants(self, node: Node, line: Line) -> Iterator[Line]:
        """The last move comes last, as the answer may only repeat it, which would pass for news."""
        variants = []
        for index, move in enumerate(line):
            others = (other for other in own_moves(node.state) if other != move)
            variants.append([(*line[:index], other, *line[index + 1 :]) for other in others])
            node = self._after(node, move)
        return chain(self._chance.shuffle([*chain(*variants[:-1])]), variants[-1])

    def _followed(self, node: Node, line: Line) -> tuple[Line, Node]:
        """The moves up to the answer: those of `line` where they are legal, else random ones."""
        start, made = node.state, list[str]()
        while len(made) < _LONGEST_LINE:
            moves, wanted = node.state.moves, line[len(made) : len(made) + 1]
            is_legal = wanted and wanted[0] in moves
            made.append(wanted[0] if is_legal else moves[self._chance.below(len(moves))])
            node = self._after(node, made[-1])
            state = node.state
            has_learnt = node.is_uncertain or node.found or node.die or not state.moves
            if has_learnt or (state.side, state.turn) != (start.side, start.turn):
                break
        return (*made,), node

    def _after(self, node: Node, move: str) -> Node:
        if (node, move) not in self._nodes:
            try:
                after = self._effort.after(node, move)
            except RuleError:  # it is for the real game to report
                after = Node(node.state)
                after.is_uncertain = True
            self._nodes[node, move] = after
        return self._nodes[node, move]

    def _value(self, world: Node, line: Line) -> Plans:
        return {"": self._evaluator.value(self._followed(world, line)[1])}

    def _heard(self, node: Node) -> list[str]:
        audiences = EVERYONE, self._evaluator.side
        return [fingerprint(record) for record in node.records if record[1] in audiences]
