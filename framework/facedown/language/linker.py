"""Links steps into instructions, each of which knows the next."""

from collections.abc import Iterator, Mapping, Sequence

from facedown.engine.captions import covered, opening
from facedown.engine.course.abilities import offer
from facedown.engine.errors import Place
from facedown.engine.listener import Sentence
from facedown.engine.program import UNVERIFIED, Ability, Instruction
from facedown.engine.state import State
from facedown.language.words import Choice, Condition, Group, Line, Name, Step, Steps
from facedown.text import tr

Offers = Mapping[str, Sequence[Ability]]
"""By step id, in the order of their slots."""


class Linker:
    """Collects the instructions of one ruleset by path."""

    def __init__(self) -> None:
        self.instructions: dict[str, Instruction] = {}
        self._sentence: Sentence | None = None
        """That of the innermost step with a `say` which is being linked."""

    def add(self, instruction: Instruction) -> Instruction:
        """Make an instruction findable by its path."""
        self.instructions[instruction.path] = instruction
        return instruction

    def link(self, steps: Steps, then: Instruction, offers: Offers) -> Instruction:
        """The first instruction of `steps`."""
        for line in reversed(steps.lines):
            then = self._line(line, then, offers)
        steps.entry = then
        return then

    def _line(self, line: Line, then: Instruction, offers: Offers) -> Instruction:
        first = self._said(line, then, offers) if line.say else self._step(line, then, offers)
        offered = offers.get(line.id)
        if offered:
            if not isinstance(line.step, Choice):
                first = self.pause(f"{line.path}/offer", line.step.place, first, line.prompt)
            offer(first, offered, then)
        if line.guard is None:
            return first
        otherwise = self.link(line.otherwise, then, offers) if line.otherwise else then
        fork = self.add(_fork(f"{line.path}/if", line.guard, first, otherwise))
        _note_what_may_change(fork, [*all_lines(Steps([line]))])
        return fork

    def _said(self, line: Line, then: Instruction, offers: Offers) -> Instruction:
        """A loop comes back to its own instruction, so its sentence is opened by one before it."""
        outer, sentence = self._sentence, Sentence(line.say)
        is_single = not (isinstance(line.step, Group) or any(_nested(line.step)))
        opens_itself = is_single or isinstance(line.step, Choice)
        self._sentence = sentence
        first = self._step(line, then, offers, opens_itself)
        self._sentence = outer
        if opens_itself:
            return first
        opener = self.add(Instruction(f"{line.path}/say", line.step.place, opening(sentence)))
        opener.next = first
        return opener

    def _step(
        self, line: Line, then: Instruction, offers: Offers, opens: bool = False
    ) -> Instruction:
        step = line.step
        if isinstance(step, Group):
            return self.link(step.steps, then, offers)
        instruction = self.add(Instruction(line.path, step.place))
        if isinstance(step, Choice):
            instruction.ask(step, line.prompt)
        else:
            instruction.run = step.run
        if self._sentence and instruction.run:
            instruction.run = covered(instruction.run, self._sentence, opens)
        elif self._sentence:
            instruction.play = covered(instruction.play, self._sentence, opens)
        instruction.forks = bool(step.jumps_out_of) or any(_nested(step))
        instruction.step, instruction.next, step.again.entry = step, then, instruction
        instruction.sets = _variables_of(step)
        for nested in _nested(step):
            self.link(nested, instruction if nested.loops else then, offers)
        if inside := [each for nested in _nested(step) for each in all_lines(nested)]:
            loops = any(nested.loops for nested in _nested(step))
            _note_what_may_change(instruction, [line] * loops + inside)
        elif any(isinstance(track, Name) for track in _tracks_of(step)):
            _note_what_may_change(instruction, [line])  # which one has moved would tell the name
        return instruction

    def pause(self, path: str, place: Place, then: Instruction, prompt: str = "") -> Instruction:
        """A choice with no move of its own: the start, or a point at which to offer abilities."""
        pause = self.add(Instruction(path, place))
        pause.ask(_Pause(), prompt)
        pause.next = then
        return pause


class _Pause(Choice):
    def play(self, state: State, move: str) -> None:
        return None

    def moves(self, state: State) -> tuple[str, ...]:
        return ()

    def question(self, state: State) -> str:
        return tr("Use an ability, or skip")


def _fork(path: str, guard: Condition, yes: Instruction, no: Instruction) -> Instruction:
    fork = Instruction(path, guard.place)
    fork.test, fork.after, fork.next, fork.forks = guard, yes, no, True
    return fork


def _note_what_may_change(fork: Instruction, lines: list[Line]) -> None:
    """If `fork` goes by a secret, all of that becomes one."""
    steps = [line.step for line in lines]
    own = [line.path for line in lines if line.step.keeps_a_variable]
    fork.may_set = (*{name: None for step in steps for name in _variables_of(step)}, *own)
    named = [track for step in steps for track in _tracks_of(step)]
    could_be_any = any(step.jumps_out_of or step.reads & UNVERIFIED for step in steps)
    could_be_any |= any(isinstance(track, Name) for track in named)
    hidden = (name for name, track in steps[0].kit.tracks.items() if track.hidden)
    fork.may_advance = tuple(name for name in hidden if could_be_any or name in named)


def _variables_of(step: Step) -> tuple[str, ...]:
    given = (step.given_arguments[n] for n, p in type(step).params.items() if p.sets_a_variable)
    return tuple(filter(None, given))


def _tracks_of(step: Step) -> list[str | Name]:
    return [step.given_arguments[n] for n, p in type(step).params.items() if p.label == "track"]


def _nested(step: Step) -> Iterator[Steps]:
    for value in step.given_arguments.values():
        for item in value.values() if isinstance(value, dict) else [value]:
            if isinstance(item, Steps):
                yield item


def all_lines(steps: Steps) -> Iterator[Line]:
    """The lines of `steps` and of all that is nested in them."""
    for line in steps.lines:
        yield line
        for nested in (*_nested(line.step), *([line.otherwise] if line.otherwise else [])):
            yield from all_lines(nested)
