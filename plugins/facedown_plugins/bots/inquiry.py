"""For moves that put a question to a secret: which are worth asking, and what each would teach."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile
from math import inf

from facedown.plugin import EVERYONE, Chance, Node, RuleError, bits, fingerprint
from facedown_plugins.bots.ability_moves import Line, own_moves
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.race import tied

_LONGEST_LINE, _FEW_LINES, _MANY_LINES, _MOST_WORLDS = 20, 3, 48, 24


class Inquiry:
    """Plans a question whole, though it may take several choices to put, as a guess at a code."""

    def __init__(self, evaluator: Evaluator, effort: Effort, chance: Chance) -> None:
        self._evaluator, self._effort, self._chance = evaluator, effort, chance
        self._nodes: dict[tuple[Node, str], Node] = {}

    def best_line(self, work: float) -> Line:
        """The best line of each of a few worlds is tried in all, as are some of every kind.

        Where all are guesses and a miss does not end the game, one that may win asks well enough.
        """
        root, has_won = self._effort.root, self._evaluator.has_won
        best, miss = self._best_in(root), self._followed(root, ())[1]
        is_a_guess = self._is_the_only_kind(best) and len(best) > 1
        if is_a_guess and has_won(self._followed(root, best)[1]) and not miss.state.result:
            return best
        worlds, has_room = self._worlds(work), self._effort.allowance(work)
        # A deal in which it misses comes first, as there may be room to try only a few.
        worlds[1:] = sorted(worlds[1:], key=lambda world: has_won(self._followed(world, best)[1]))
        if all(has_won(self._followed(world, best)[1]) for world in worlds):
            return best
        lines = [best, *(self._best_in(world) for world in worlds[1:_FEW_LINES] if has_room())]
        lines += self._spread(root, (), _FEW_LINES if is_a_guess else _MANY_LINES)
        tried = [
            {line: self._followed(world, line)[1] for line in lines}
            for number, world in enumerate(worlds)
            if number < _FEW_LINES or has_room()
        ]
        return self._without_a_gamble(tried, worlds)

    def _spread(self, node: Node, begun: Line, room: int) -> Iterator[Line]:
        """At most so many that begin so, and that do not end the game in this world."""
        line, end = self._followed(self._effort.root, begun)
        if room == 1 or line == begun or self._effort.is_used_up:
            yield from [line] * (not end.state.result)
            return
        moves = self._chance.shuffle([*node.state.moves])[:room]
        for move in moves:
            yield from self._spread(self._after(node, move), (*begun, move), room // len(moves))

    def _without_a_gamble(self, tried: list[dict[Line, Node]], worlds: list[Node]) -> Line:
        """While something is left to learn, a lucky win counts for no more than playing on."""
        totals, sober = (dict.fromkeys(tried[0], 0.0) for _ in range(2))
        for ends in tried:
            values = {line: self._evaluator.value(end) for line, end in ends.items()}
            most = max((values[k] for k, end in ends.items() if not end.state.result), default=inf)
            for line, value in values.items():
                totals[line] += value / len(tried)
                sober[line] += min(value, most) / len(tried)
        safe = sorted(tied(sober), key=totals.__getitem__, reverse=True)
        line = self._most_telling(safe, worlds)
        is_news = len({"".join(self._heard(self._followed(w, line)[1])) for w in worlds}) > 1
        return line if is_news else max(totals, key=totals.__getitem__)

    def _is_the_only_kind(self, line: Line) -> bool:
        """Whether other moves would lead through the same questions."""
        node = self._effort.root
        for move in line[:-1]:
            if len({self._after(node, each).state.at for each in own_moves(node.state)}) > 1:
                return False
            node = self._after(node, move)
        return True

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

    def _heard(self, node: Node) -> list[str]:
        audiences = EVERYONE, self._evaluator.side
        return [fingerprint(record) for record in node.records if record[1] in audiences]
