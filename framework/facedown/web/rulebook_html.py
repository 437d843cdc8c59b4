"""The rulebook for a page: as JSON for the browser's dialog, and as HTML for print."""

from dataclasses import asdict
from importlib.resources import files

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from facedown.engine.kit import Json
from facedown.loading.ruleset import Ruleset
from facedown.presenting.languages import NamesInText
from facedown.presenting.rulebook import rulebook


def rules_json(ruleset: Ruleset) -> Json:
    """Each item's text is also given in `parts`, each with its language."""
    names, sections = NamesInText(ruleset.rules.kit), [*map(asdict, rulebook(ruleset))]
    items = [item for section in sections for item in section["items"]]
    for item in items:
        item["parts"] = names.parts(item["text"])
        items += item["children"]
    return {"name": ruleset.name, "description": ruleset.description, "sections": sections}


def rulebook_html(ruleset: Ruleset) -> Markup:
    """One `<article class="rulebook">` with its own style: title, sections and picture."""
    pages = Environment(
        loader=PackageLoader("facedown.web", "."), autoescape=True, trim_blocks=True
    )
    style = files("facedown.web").joinpath("static", "rules.css").read_text(encoding="utf-8")
    page = pages.get_template("rulebook.html")
    return Markup(page.render(rules_json(ruleset), style=Markup(style)))
