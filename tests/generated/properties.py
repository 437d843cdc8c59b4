"""What must hold at every position of any mod."""

import json
import random
from itertools import islice

import facedown
from facedown.engine.knowledge.redaction import known_to
from facedown.plugin import EVERYONE, UNKNOWN, Belief, Reads, bits
from facedown.presenting.looks import Looks
from facedown.presenting.stage import Stage
from facedown.terminal.full_screen.blocks import Size
from facedown.terminal.full_screen.board import Board
from facedown.terminal.plain_table import draw_table
from tests.support import belief_is_true, exchanged, random_play

MOST_MOVES = 40
TELLING = ("peeked", "told", "assured", "ended", "round_ended")
SLIPS = ["oops", "flip zz", "flip a1", "take b1", "peek c1", "use sun", "hide lion", "pick a2"]


def sent(game, since=0):
    seats = [*range(sum(map(len, game.sides))), None]
    return [(game.view(seat), game.events(seat, since)) for seat in seats]


def restored(ruleset, game):
    return ruleset.restore(json.loads(json.dumps(game.to_json())))


def same_moves_give_the_same_game(ruleset, players, seed):
    """An untouched game against one that is copied and stored, its copies, and a table."""
    plain, handled, copy, stored = (ruleset.new_game(players, seed) for _ in range(4))
    table = facedown.Table(ruleset, [f"P{seat}" for seat in range(players)], seed=seed)
    for move in islice(random_play(plain, seed), MOST_MOVES):
        handled.copy(), handled.to_json()
        copy, stored = copy.copy(), restored(ruleset, stored)
        expected = sent(plain)
        assert sent(handled) == sent(copy) == sent(stored) == expected
        assert [table.view(seat) for seat in range(players)] == [v for v, _ in expected[:-1]]
        for game in (handled, copy, stored, table):
            game.play(move)
    if plain.result:
        assert plain.result == handled.result == copy.result == stored.result == table.result
        plain.copy().result.winners.append(99)
        assert plain.result == handled.result


def no_ending_is_overdue(ruleset, players, seed):
    game = ruleset.new_game(players, seed)
    for _ in islice(random_play(game, seed), MOST_MOVES):
        state = game._state
        if state.turn and not any(e.when.reads & Reads.VARIABLES for e in state.rules.endings):
            assert not any(ending.when.holds(state, state.side) for ending in state.rules.endings)


def secrets_are_kept(ruleset, players, seed):
    """Exchanges two tiles that a seat cannot see, and compares all that the seat is sent."""
    chance, branches = random.Random(seed), _branches_taken(ruleset)
    game = ruleset.new_game(players, seed)
    for move in islice(random_play(game, seed), MOST_MOVES):
        for seat in (game.seat, chance.randrange(players), None):
            for twin, pair in _twins(ruleset, game, seat, chance):
                assert twin.view(seat) == game.view(seat)
                if seat in (game.seat, None) and twin.legal_moves() == game.legal_moves():
                    assert _refusals(twin) == _refusals(game)
                if move in twin.legal_moves():
                    _compare_after(move, game.copy(), twin, seat, pair, branches)


def _twins(ruleset, game, seat, chance):
    """Games that differ only in what `seat` cannot know, with the spots that were exchanged."""
    state, known = game._state, known_to(game._state, seat)
    unknown = [spot for spot in bits(state.occupied) if known.face_at(spot) == UNKNOWN]
    private = [spot for spot in unknown if _sides_that_see(game, spot)]
    changed = []
    for first in {chance.choice(some) for some in (unknown, private) if some}:
        if others := [spot for spot in unknown if state.face_at(spot) != state.face_at(first)]:
            pair = (first, chance.choice(others))
            changed.append((exchanged(game, *pair), pair))
    for name in state.secrets.keys() - known._variables.keys():
        value = state._variables.get(name)
        if isinstance(value, str) and state.secrets[name].side != EVERYONE:
            other = game.copy()
            other._state._variables[name] = "moon" if value == "sun" else "sun"
            changed.append((other, ()))
    for other, pair in changed:
        try:
            yield restored(ruleset, other), pair  # which lists the moves afresh
        except facedown.SaveError:
            assert seat != game.seat, "whether the seat has a move depends on a secret"


def _sides_that_see(game, spot):
    views = (known_to(game._state, seats[0]) for seats in game.sides)
    return {side for side, known in enumerate(views) if known.face_at(spot) != UNKNOWN}


def _refusals(game):
    found = []
    for slip in (slip for slip in SLIPS if slip not in game.legal_moves()):
        try:
            game.play(slip)
        except facedown.IllegalMove as refusal:
            found.append(str(refusal))
    return found


def _compare_after(move, game, twin, seat, pair, branches):
    """A rule may act in the open on what its player sees. Nothing else may give a secret away."""
    since, mover, ways = len(game.events(None)), game._state.side, []
    seers = set().union(*(_sides_that_see(game, spot) for spot in pair))
    for each in (game, twin):
        branches.clear()
        try:
            each.play(move)
        except facedown.RuleError:
            return  # such a game cannot go on
        ways.append((branches[:], each.result, each._state.at))
    events, other_events = game.events(seat, since), twin.events(seat, since)
    if events == other_events and ways[0] == ways[1]:
        assert twin.view(seat) == game.view(seat)
        return
    both = [*events, *other_events]
    actors = {mover, game._state.side, twin._state.side, *(event.get("side") for event in both)}
    shown = any(event.get("tile") or event["kind"] in TELLING for event in both)
    assert shown or seers & actors or not pair, "a rule acted on a tile that its player cannot see"


def _branches_taken(ruleset):
    """A list to which every `if` of the ruleset adds its answers."""
    answers = []

    def noting(holds):
        def noted(state, side):
            answers.append(holds(state, side))
            return answers[-1]

        return noted

    for instruction in ruleset.rules.instructions.values():
        tests = [getattr(instruction, "test", None)]
        tests.append(getattr(getattr(instruction.run, "__self__", None), "while_", None))
        for test in filter(None, tests):
            test.holds = noting(test.holds)
    return answers


def imagined_games_fit_what_was_witnessed(ruleset, players, seed):
    game, heard = ruleset.new_game(players, seed), 0
    belief = Belief(ruleset.rules, len(game.sides))
    for number, _ in enumerate(islice(random_play(game, seed), MOST_MOVES)):
        events = game.events(0, heard)
        heard += len(events)
        belief.observe(events)
        assert belief_is_true(belief, game)
        if number % 5 == 0:
            assert belief_is_true(belief, game.sight(0).imagine(number))


def moments_can_be_drawn_and_lead_to_the_view(ruleset, players, seed):
    table = facedown.Table(ruleset, [f"P{seat}" for seat in range(players)], seed=seed)
    stage, shared, chance = Stage(table, [0]), Stage(table), random.Random(seed)
    board = Board(Looks(ruleset.rules.kit), stage.narrator)
    while True:
        moments, now = stage.latest(), stage.now()
        shared.latest(), shared.now()
        for moment in (*moments[-2:], now):
            draw_table(moment.view, stage.narrator, 80)
            board.lay_out(moment, 0, Size(78, 18))
            board.picture(board.first_cursor(), 18, 0.5)
        if moments and moments[-1].event["kind"] != "peeked":
            assert _ways_up(moments[-1].view) == _ways_up(now.view)
        if table.result or len(table.moves) == MOST_MOVES / 4:
            return
        table.play(chance.choice(table.view(table.seat)["moves"])["move"])


def _ways_up(view):
    return [[lying and lying["face_up"] for lying in zone["places"]] for zone in view["zones"]]


def bots_make_legal_moves(ruleset, players, seed):
    seats = ["bot:expert:effort=20", *["bot:child:effort=20"] * (players - 1)]
    table = facedown.Table(ruleset, seats, seed=seed)
    while table.result is None and len(table.moves) < MOST_MOVES / 4:
        move = table.bot_move()
        assert move in [each["move"] for each in table.view(table.seat)["moves"]]
        table.play(move)


ALL = (
    imagined_games_fit_what_was_witnessed,
    moments_can_be_drawn_and_lead_to_the_view,
    same_moves_give_the_same_game,
    no_ending_is_overdue,
    secrets_are_kept,
)
