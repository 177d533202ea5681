"""A result in the terminal."""

from rich.console import Group, RenderableType

from netsample.results.outline import Outline
from netsample.runtime.terminal import facts, table, text


def terminal_view(outline: Outline, details: bool) -> RenderableType:
    lines: list[RenderableType] = [text(outline.warning, "bold red")] if outline.warning else []
    lines += map(text, outline.headline)
    for section, sentences, tables in outline.parts(details):
        if details and (sentences or tables):
            lines += ["", text(section.title, "bold underline"), *map(text, sentences)]
        elif sentences:
            lines += ["", *map(text, sentences)]
        for each in tables:
            lines += ["", text(each.title, "bold")] if each.title else [""]
            lines += [table(each.header, each.rows), *(text(line, "dim") for line in each.legend)]
    if details:
        lines += ["", text("Workings", "bold underline"), facts(outline.workings)]
        return Group(*lines, *(text(note, "dim") for note in outline.notes))
    return Group(*lines, "", text(f"{outline.cost} --details shows more.", "dim"))
