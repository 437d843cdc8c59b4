"""Composes the landscape that a look's `scene` describes."""

import re
from functools import cache
from pathlib import Path
from string import Template

from facedown.engine.tile import Look

_SKIES = {  # top, horizon, water
    "day": ("#4aa3df", "#cdeaf5", "#2f86c0"),
    "dawn": ("#f08f8f", "#ffe3a8", "#4d9db5"),
    "dusk": ("#5b3a8c", "#f58a4b", "#3d5a99"),
    "night": ("#0d1638", "#34488a", "#1f3c73"),
    "storm": ("#59657a", "#b9c2c4", "#3f6577"),
    "haze": ("#c9d8d6", "#f7ecd2", "#6aa9b5"),
}
_SHADES = ("light", "far", "mid", "near", "dark")
_PALETTES = {
    "red": ("#ffd9b8", "#e8936a", "#cf5533", "#9c3524", "#5a1e1a"),
    "gold": ("#fff0bd", "#efcd7d", "#dba23c", "#ad7324", "#63401a"),
    "green": ("#e3f2c2", "#a3cc84", "#5da354", "#357544", "#1b452f"),
    "blue": ("#e3f1fb", "#9dbfe0", "#5585bd", "#345c94", "#1b3159"),
    "violet": ("#f3dff5", "#b99bd1", "#8561ad", "#5a3f85", "#2e2150"),
    "white": ("#ffffff", "#e3ebf2", "#c3d3e3", "#93a9c4", "#4c6484"),
    "grey": ("#ececec", "#b3b7bd", "#80868f", "#555b66", "#292d36"),
    "teal": ("#dcf7ee", "#86d1c2", "#2fa39a", "#1c7478", "#10424d"),
    "brown": ("#f5e2c4", "#c9a582", "#9c6f4a", "#6e4a31", "#3b2719"),
}


def scene_of(look: Look) -> str:
    scene, parts = look.scene, _scenery()
    sky = scene.get("sky", "day")
    top, horizon, water = _SKIES[sky]
    shades = dict(zip(_SHADES, _PALETTES[scene.get("palette", "green")], strict=True))
    layers = [f"sky-{sky}", f"land-{scene.get('land', 'hills')}", f"with-{scene.get('with')}"]
    return (
        f'<linearGradient id="s" x2="0" y2=".65"><stop stop-color="{top}"/><stop offset="1" '
        f'stop-color="{horizon}"/></linearGradient><rect width="100" height="100" fill="url(#s)"/>'
        + Template("".join(parts.get(layer, "") for layer in layers)).substitute(
            shades, water=water
        )
    )


@cache
def _scenery() -> dict[str, str]:
    drawing = Path(__file__).with_name("scenery.svg").read_text(encoding="utf-8")
    return dict(re.findall(r'^<g id="([\w-]+)">(.*)</g>$', drawing, re.MULTILINE))
