"""Orchard Memo twice more, for comparison: in plain Python, and as an OpenSpiel game."""

import random

import pyspiel

FRUITS = ("apple", "pear", "cherry", "plum")
FACES = (*FRUITS, "basket", "crow")
FLIPS = [f"flip {column}{row}" for row in "1234" for column in "abcd"]
NAMES = [f"name {fruit}" for fruit in FRUITS]
CROW_STEPS = 9


class HandWritten:
    """This one game and nothing else, behind the same calls: no events, views or secrets."""

    def __init__(self, players, seed):
        self.chance = random.Random(seed)
        fruits = list(FRUITS) * 4
        self.chance.shuffle(fruits)
        self.grid = dict(zip(FLIPS, fruits, strict=True))
        self.baskets = [[] for _ in range(players)]
        self.seat = self.crow = 0
        self.wanted = self.result = None

    def legal_moves(self):
        if self.wanted is None:
            return ["roll"]
        return NAMES[:] if self.wanted == "basket" else list(self.grid)

    def play(self, move):
        if self.wanted is None:
            if move != "roll":
                raise ValueError(move)
            face = self.chance.choice(FACES)
            if face != "crow":
                self.wanted = face
                return
            self.crow += 1
            if self.crow == CROW_STEPS:
                self.result = "lost"
        elif self.wanted == "basket":
            self.wanted = FRUITS[NAMES.index(move)]
            return
        elif self.grid[move] == self.wanted:
            self.baskets[self.seat].append(self.grid.pop(move))
            if not self.grid:
                self.result = "won"
        self.wanted = None
        self.seat = (self.seat + 1) % len(self.baskets)


_ROLL, _FIRST_NAME = 16, 17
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
        self.rolling = self.over = False
        self.baskets = [[], []]
        self.seat = self.crow = 0
        self.wanted = None

    def current_player(self):
        if self.over:
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.dealing or self.rolling else self.seat

    def chance_outcomes(self):
        if self.rolling:
            return _DIE
        left = sum(self.undealt)
        return [(fruit, count / left) for fruit, count in enumerate(self.undealt) if count]

    def _legal_actions(self, player):
        if self.wanted is None:
            return [_ROLL]
        return [17, 18, 19, 20] if self.wanted == _BASKET else list(self.grid)

    def _apply_action(self, action):
        if self.dealing:
            self.undealt[action] -= 1
            self.grid[len(self.grid)] = action
            self.dealing = len(self.grid) < 16
        elif self.rolling:
            self.rolling = False
            if action == _CROW:
                self.crow += 1
                self._end_turn()
            else:
                self.wanted = action
        elif action == _ROLL:
            self.rolling = True
        elif action >= _FIRST_NAME:
            self.wanted = action - _FIRST_NAME
        else:
            if self.grid[action] == self.wanted:
                self.baskets[self.seat].append(self.grid.pop(action))
            self._end_turn()

    def _end_turn(self):
        self.over = self.crow == CROW_STEPS or not self.grid
        self.wanted, self.seat = None, 1 - self.seat

    def is_terminal(self):
        return self.over

    def returns(self):
        return [float(not self.grid)] * 2


pyspiel.register_game(_TYPE, SpielGame)
