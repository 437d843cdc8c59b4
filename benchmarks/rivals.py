"""Orchard Memo twice more, for comparison: in plain Python, and as an OpenSpiel game."""

import random

import pyspiel

FRUITS = ("apple", "pear", "cherry", "plum")
FACES = (*FRUITS, "basket", "crow")
ROLL = ("roll",)
FLIPS = tuple(f"flip {column}{row}" for row in "1234" for column in "abcd")
FRUIT_NAMED = {f"name {fruit}": fruit for fruit in FRUITS}
NAMES = tuple(FRUIT_NAMED)
CROW_STEPS = 9


class HandWritten:
    """This one game and nothing else, behind the same calls: no events, views or secrets."""

    __slots__ = ("baskets", "crow", "flips", "grid", "moves", "random", "result", "seat", "wanted")

    def __init__(self, players, seed):
        chance, fruits = random.Random(seed), list(FRUITS) * 4
        chance.shuffle(fruits)
        self.random = chance.random
        self.grid = dict(zip(FLIPS, fruits, strict=True))
        self.moves, self.flips = ROLL, FLIPS
        self.baskets = [[] for _ in range(players)]
        self.seat = self.crow = 0
        self.wanted = self.result = None

    def legal_moves(self):
        return self.moves

    def play(self, move):
        moves = self.moves
        if moves is ROLL:
            if move != "roll":
                raise ValueError(move)
            face = FACES[int(self.random() * 6)]
            if face != "crow":
                self.wanted = face
                self.moves = NAMES if face == "basket" else self.flips
                return
            self.crow += 1
            if self.crow == CROW_STEPS:
                self.result = "lost"
        elif moves is NAMES:
            self.wanted, self.moves = FRUIT_NAMED[move], self.flips
            return
        elif self.grid[move] == self.wanted:
            self.baskets[self.seat].append(self.grid.pop(move))
            self.flips = tuple(self.grid)
            if not self.grid:
                self.result = "won"
        self.moves = ROLL
        self.seat = (self.seat + 1) % len(self.baskets)


# As plain numbers, which are compared and passed to C++ faster than the enum's members.
CHANCE, TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_ROLL, _FIRST_NAME = 16, 17
_ROLLS, _NAMES = [_ROLL], [*range(_FIRST_NAME, _FIRST_NAME + 4)]
_BASKET, _CROW = 4, 5
_DIE = [(face, 1 / 6) for face in range(6)]
_TYPE = pyspiel.GameType(
    short_name="python_orchard_memo",
    long_name="Orchard Memo",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.IDENTICAL,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
    parameter_specification={},
)
_INFO = pyspiel.GameInfo(
    num_distinct_actions=21,
    max_chance_outcomes=6,
    num_players=2,
    min_utility=0.0,
    max_utility=1.0,
    max_game_length=10_000,
)


class SpielGame(pyspiel.Game):
    def __init__(self, params=None):
        super().__init__(_TYPE, _INFO, params or {})

    def new_initial_state(self):
        return SpielState(self)


class SpielState(pyspiel.State):
    """The deal and the die are chance nodes, as is usual in OpenSpiel."""

    def __init__(self, game):
        super().__init__(game)
        self.undealt = [4, 4, 4, 4]
        self.grid = {}
        self.dealing = True
        self.player = CHANCE
        self.baskets = [[], []]
        self.seat = self.crow = 0
        self.wanted = None

    def current_player(self):
        return self.player

    def chance_outcomes(self):
        if not self.dealing:
            return _DIE
        left = 16 - len(self.grid)
        return [(fruit, count / left) for fruit, count in enumerate(self.undealt) if count]

    def _legal_actions(self, player):
        if self.wanted is None:
            return _ROLLS
        return _NAMES if self.wanted == _BASKET else list(self.grid)

    def _apply_action(self, action):
        if action == _ROLL:
            self.player = CHANCE
        elif action >= _FIRST_NAME:
            self.wanted = action - _FIRST_NAME
        elif self.player != CHANCE:
            if self.grid[action] == self.wanted:
                self.baskets[self.seat].append(self.grid.pop(action))
            self._end_turn()
        elif self.dealing:
            self.undealt[action] -= 1
            self.grid[len(self.grid)] = action
            if len(self.grid) == 16:
                self.dealing, self.player = False, self.seat
        elif action == _CROW:
            self.crow += 1
            self._end_turn()
        else:
            self.wanted, self.player = action, self.seat

    def _end_turn(self):
        self.wanted, self.seat = None, 1 - self.seat
        self.player = TERMINAL if self.crow == CROW_STEPS or not self.grid else self.seat

    def is_terminal(self):
        return self.player == TERMINAL

    def returns(self):
        return [float(not self.grid)] * 2


pyspiel.register_game(_TYPE, SpielGame)
