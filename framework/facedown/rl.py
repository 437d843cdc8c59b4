"""Reinforcement learning: `env(ruleset)` is a PettingZoo AEC environment."""

try:
    from facedown.lab.environment import Environment as env
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"facedown.rl needs Facedown's 'rl' extra ({error}).") from error

__all__ = ["env"]
