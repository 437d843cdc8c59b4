"""Rates abilities that are on offer before a game, by trying each in a few imagined positions."""

from facedown.plugin import Chance, State, Undecided, faces_known, follow
from facedown_plugins.bots.goals import Goals
from facedown_plugins.bots.search import Search, pick

_TRIAL_TURNS = (5, 8, 11)
_MOST_MOVES = 400


def rate_abilities(goals: Goals, sketch: State, chance: Chance) -> dict[str, float]:
    """For each ability, the mean advantage of using it where it can be used."""
    positions, state = [], sketch
    for _ in range(_MOST_MOVES):
        if state.result is not None or state.turn > _TRIAL_TURNS[-1]:
            break
        if state.turn in _TRIAL_TURNS and not state.played:
            positions.append(state)
        state = _play_on(state, chance)
    return {
        name: sum(_trial(goals, position, name, chance) for position in positions) / len(positions)
        for name in (sketch.rules.abilities if positions else ())
    }


def _trial(goals: Goals, position: State, name: str, chance: Chance) -> float:
    state, ability = position.copy(), position.rules.abilities[name]
    state.grant(state.side, ability)
    state.set_active(state.side, ability.slot, True)
    use = f"use {ability.slot}"
    while state.result is None and state.turn == position.turn and state.played < _MOST_MOVES:
        if name in (state.at.offers or ()) and state.memo is None and ability.usable(state):
            state.moves = (*state.moves, use)
            return max(Search(goals, state, {}, chance).advantage(use), 0.0)
        state = _play_on(state, chance)
    return 0.0


def _play_on(state: State, chance: Chance) -> State:
    """The position after a random move that uses no ability, with random outcomes."""
    moves = state.at.asker.moves(state) or ("skip",)
    move = moves[chance.below(len(moves))]
    outcomes: tuple[int, ...] = ()
    drawn: list[int] = []
    while True:
        try:
            return follow(state, move, outcomes)
        except Undecided as undecided:
            if undecided.spot is None:
                outcomes += (chance.below(len(undecided.faces)),)
                continue
            unseen = state.rules.kit.deal.unseen([*faces_known(state), *drawn]) or {0: 1.0}
            drawn.append(list(unseen)[pick(chance, list(unseen.values()))])
            outcomes += (drawn[-1],)
