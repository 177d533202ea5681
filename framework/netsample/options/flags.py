"""What makes a field an option of a command."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, NamedTuple, get_args

from netsample.runtime.docstrings import field_docstrings


class Heading(StrEnum):
    """The groups of ``--help``, in their order."""

    ARGUMENTS = "Arguments"
    QUESTION = "What to find"
    SAMPLING = "How much to sample"
    METHODS = "Methods"
    OUTPUT = "Output"
    FILES = "Reading a file"
    NODES = "Tables of nodes"
    SURVEYS = "Reading a survey"
    REMOTE = "Web APIs and databases"
    OTHER = "Other"


@dataclass(frozen=True)
class Flag:
    """Marks a field, in ``Annotated``. The first paragraph of its docstring is the help."""

    heading: Heading
    metavar: str = ""
    """What stands for its value. A switch has none."""
    spelling: str = ""
    """Only if it is not the field's name, as in ``--metric`` or ``--directed/--undirected``."""
    repeated: bool = False
    required: bool = False
    kind: str | None = None
    """The kind of component that it names."""
    is_input: bool = False
    """Whether it may name a file that the job reads, and that no output may replace."""


class Flags:
    """Marks a mapping, whose keys are the fields of these groups of options."""

    def __init__(self, *groups: type) -> None:
        self.groups = groups


class Option(NamedTuple):
    name: str
    flag: Flag
    annotation: Any
    group: type
    within: str = ""
    """The field that holds it as a key, if it is not a field itself."""

    @property
    def spelling(self) -> str:
        if self.flag.heading is Heading.ARGUMENTS:
            return self.flag.metavar
        return self.flag.spelling or f"--{self.name.replace('_', '-')}"

    @property
    def help(self) -> str:
        summary = field_docstrings(self.group)[self.name].partition("\n\n")[0]
        words = summary.replace("``", "").split()
        return " ".join([*words, "Repeatable."] if self.flag.repeated else words)


def options_of(group: type) -> tuple[Option, ...]:
    """A dataclass's options, by heading. A field wins over a key that is spelt the same."""
    ranked = sorted(_declared(group), key=lambda option: not option.within)
    distinct = {option.spelling: option for option in ranked}.values()
    return tuple(sorted(distinct, key=lambda option: list(Heading).index(option.flag.heading)))


def _declared(group: type, within: str = "") -> Iterator[Option]:
    for field in fields(group):
        match get_args(field.type):
            case annotation, Flag() as flag:
                yield Option(field.name, flag, annotation, group, within)
            case _, Flags() as nested:
                for inner in nested.groups:
                    yield from _declared(inner, field.name)
