"""Trains Tianshou's DQN for a few steps, on environments that are pickled into subprocesses."""

import logging
from functools import partial

import torch
from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.multiagent.marl import MultiAgentOffPolicyAlgorithm
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import PettingZooEnv, SubprocVectorEnv
from tianshou.trainer import OffPolicyTrainerParams
from tianshou.utils.net.common import Net
from torch.nn.utils import parameters_to_vector

import facedown
from facedown.rl import env

WORKERS, STEPS = 2, 1000


def learner(game):
    model = Net(
        state_shape=game.observation_space["observation"].shape,
        action_shape=game.action_space.n,
        hidden_sizes=[64],
    )
    policy = DiscreteQLearningPolicy(model=model, action_space=game.action_space, eps_training=0.5)
    return DQN(policy=policy, optim=AdamOptimizerFactory(lr=1e-3))


def main():
    torch.set_num_threads(1)
    logging.getLogger("tianshou").setLevel(logging.ERROR)  # it warns of a reward for each agent
    game = PettingZooEnv(env(facedown.load("orchard-memo"), players=2))
    learners = [learner(game) for _ in game.agents]
    before = [parameters_to_vector(one.parameters()).detach() for one in learners]
    algorithm = MultiAgentOffPolicyAlgorithm(algorithms=learners, env=game)
    games = SubprocVectorEnv([partial(PettingZooEnv, game.env)] * WORKERS, context="spawn")
    try:
        buffer = VectorReplayBuffer(STEPS, WORKERS)
        collector = Collector(algorithm, games, buffer, exploration_noise=True)
        stats = algorithm.run_training(
            OffPolicyTrainerParams(
                training_collector=collector,
                max_epochs=1,
                epoch_num_steps=STEPS,
                collection_step_num_env_steps=100,
                update_step_num_gradient_steps_per_sample=0.1,
                batch_size=32,
                show_progress=False,
                verbose=False,
            )
        )
    finally:
        games.close()
    for one, weights in zip(learners, before, strict=True):
        assert not parameters_to_vector(one.parameters()).equal(weights), "Nothing was learnt."
    assert all(isinstance(events, list) for events in buffer.sample(0)[0].info.events)
    print(
        f"DQN trained on {stats.train_step} steps and {stats.train_episode} games of Orchard Memo, "
        f"in {WORKERS} subprocesses."
    )


if __name__ == "__main__":
    main()
