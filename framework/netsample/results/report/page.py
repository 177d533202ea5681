"""A result as HTML. Its tables are laid out as the terminal's are."""

import shlex
from base64 import b64encode
from itertools import count

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from netsample.registry.stand_ins import is_stand_in
from netsample.results.outline import Outline
from netsample.results.versions import versions
from netsample.runtime.terminal import table, text

_templates = Environment(
    loader=PackageLoader("netsample.results.report"),
    autoescape=True,
    finalize=lambda value: value if isinstance(value, Markup) else text(value).plain,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["columns"] = lambda each: table(each.header, each.rows).columns
_templates.filters["rows"] = lambda columns: zip(*(each.cells for each in columns), strict=True)


def fragment(outline: Outline) -> str:
    """The words and tables that a terminal shows, to go inside another page."""
    parts = [(part, ()) for part in outline.parts(details=False)]
    return _templates.get_template("body.html").render(outline=outline, parts=parts, brief=True)


def document(outline: Outline) -> str:
    from netsample.results.report.canvas import figure_of, rendered

    numbers, parts = count(1), []
    for part in outline.parts(details=True):
        figures = [
            (next(numbers), chart, b64encode(rendered(figure_of([chart]), "svg")).decode())
            for chart in part.section.charts()
        ]
        parts.append((part, figures))
    return _templates.get_template("page.html").render(
        outline=outline,
        parts=parts,
        brief=False,
        stand_ins=[*filter(is_stand_in, shlex.split(outline.command_line))],
        versions=versions(),
    )
