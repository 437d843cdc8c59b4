"""The public names, signatures, commands, flags, routes and words, as plain data."""

import inspect
import re
from pathlib import Path

import facedown
import facedown.plugin
import facedown.rl
from facedown.cli.main import main
from facedown.loading.registry import Registry


def surface(is_public=lambda member: True):
    modules = (facedown, facedown.plugin, facedown.plugin.param, facedown.rl)
    return {
        "python": {
            f"{module.__name__.rpartition('.')[2]}.{name}": _described(
                getattr(module, name), is_public
            )
            for module in modules
            for name in module.__all__
        },
        "commands": {
            name: {spelling: _flag(flag) for flag in command.params for spelling in flag.opts}
            for name, command in main.commands.items()
        },
        "words": {
            f"{entry.kind} {entry.word.word}": _parameters(entry.word)
            for entry in Registry().plugins["builtin"].words
        },
        "bots": {
            bot.name: dict.fromkeys(bot.settings) for bot in Registry().plugins["builtin"].bots
        },
        "routes": dict.fromkeys(_routes()),
    }


def _described(thing, is_public):
    if not inspect.isclass(thing) and inspect.isfunction(inspect.unwrap(thing)):
        return _signature(thing)
    if not inspect.isclass(thing):
        return thing if isinstance(thing, int) else None
    if issubclass(thing, facedown.FacedownError):
        return {"bases": {base.__name__: None for base in thing.__mro__}}
    own = [base for base in thing.__mro__ if base.__module__.startswith("facedown")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    return {
        name: _member(getattr(thing, name, None))
        for name in sorted(names)
        if (not name.startswith("_") or name == "__init__")
        and is_public(f"{thing.__name__}.{name}")
    }


def _member(member):
    if inspect.isfunction(member) or inspect.ismethod(member):
        return _signature(member)
    return member if type(member) is int else None


def _signature(function):
    """Each parameter's position, or None if it goes by name only, and whether it is required."""
    return {
        "parameters": {
            name: {
                "position": None if each.kind is each.KEYWORD_ONLY else position,
                "required": each.default is each.empty,
            }
            for position, (name, each) in enumerate(inspect.signature(function).parameters.items())
        }
    }


def _flag(flag):
    return {"required": flag.required, "switch": getattr(flag, "is_flag", False)}


def _parameters(word):
    required = facedown.plugin.param.REQUIRED
    return {
        "first": next(iter(word.params), "").rstrip("_") or None,
        "parameters": {
            name.rstrip("_"): {"required": each.default is required}
            for name, each in word.params.items()
        },
    }


def _routes():
    modules = sorted((Path(facedown.__file__).parent / "web/server").glob("*.py"))
    source = "".join(module.read_text(encoding="utf-8") for module in modules)
    return re.findall(r'(?:Route|Mount)\(\s*"([^"]+)"', source)
