"""What the names in a header say about a table's columns."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, pairwise

from netsample.errors import InputError, unknown

_SOURCES = (
    "source|src|from|origin|sender|caller|follower|citing|parent|subject|start ?(node|station|id)"
)
_TARGETS = (
    "target|tgt|trg|dst|dest|destination|to|receiver|recipient|callee|followee|cited|child|object|"
    "end ?(node|station|id)"
)
_RELATIVES = r"friend|neighbou?r|follow(ed|ee|ing)|coauthor|alter|parent|manager|other|seller"
"""Words for a node of the same kind as the edge's other end."""
_KINDS = (
    "user|person|member|actor|author|customer|account|student|employee|director|player|patient|"
    "item|group|movie|film|paper|gene|protein|disease|drug|product|page|book|song|track|artist|"
    "album|game|course|event|tag|topic|word|document|article|company|board|club|team|project|"
    f"repo|repository|venue|business|plant|pollinator|contact|partner|ego|{_RELATIVES}"
)
"""Words for kinds of node. Where the ids are words too, nothing else shows that a first row such
as Actor,Movie is a header and no edge."""
_DEGREES = (
    r"((self )?reported |personal |social |node |network |rds )?(degree|net(work)? ?size)\b.*"
)
_RECRUITMENT = r".*(coupon|recruiter|recruited ?by).*"
_SUFFIX = "( ?(node|vertex|id|name))*"


@lru_cache(1 << 15)
def plain(name: str) -> str:
    """A name without its case, units and punctuation: ``Weight (kg)`` is ``weight``."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)|\[.*\]", "", name.lower())))


def ends(names: Sequence[str]) -> tuple[int, int] | None:
    return named_ends(names) or numbered_ends(names)


def named_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The columns that are named like the two ends of an edge."""
    plains = [plain(name) for name in names]
    for sources, targets in ("source", "target"), (_SOURCES, _TARGETS):
        source, target = _find(names, sources), _find(names, targets)
        if source is not None and target is not None:
            return source, target
    for source, name in enumerate(plains):  # such as from_user and to_user
        match = re.fullmatch("(source|src|from|origin) ?(.+)", name)
        if match and not is_time(match[2]):
            target = _find(names, f"(target|tgt|dst|dest|destination|to) ?{match[2]}")
            if target is not None:
                return source, target
    # An arc leads from its tail in graph theory, and from its head in a knowledge graph.
    head, tail = _find(names, "head"), _find(names, "tail")
    if head is not None and tail is not None:
        return min(head, tail), max(head, tail)
    for column, pair in enumerate(pairwise(plains)):
        if len(plains) > 2 and pair in [("i", "j"), ("u", "v"), ("row", "col"), ("row", "column")]:
            return column, column + 1
    # Further right, these are more often the times of an edge.
    return (0, 1) if plains[:2] == ["start", "end"] else None


def numbered_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The first pair such as ``user_1`` and ``user_2``, or ``id a`` and ``id b``, with no third."""
    places = {plain(name): column for column, name in reversed(list(enumerate(names)))}
    for name in map(plain, names):
        if match := re.fullmatch(r"(\D+)1|(\D+ )a", name):
            second, *others = (match[0][:-1] + mark for mark in ("230" if match[1] else "bc"))
            if second in places and places.keys().isdisjoint(others):
                return places[name], places[second]
    return None


def are_numbers(names: Sequence[str]) -> bool:
    """Whether they are 0, 1 and so on, as pandas heads columns that have no names."""
    return len(names) > 1 and list(names) == list(map(str, range(len(names))))


def is_survey(names: Sequence[str]) -> bool:
    """Whether each row is a respondent or a draw, with a degree or coupons, and not an edge."""
    # In a list of edges, DEG may be a differentially expressed gene.
    degrees = _DEGREES if named_node(names) is None else f"{_DEGREES}|deg"
    has_degree = _find(names, degrees) is not None
    recruitment = [c for c, name in enumerate(names) if _find([name], _RECRUITMENT) == 0]
    if (has_degree and recruitment) or len(recruitment) > 2:
        return True
    if named_ends(names):
        return False
    if recruitment:  # as the first column, recruiters are the sources of edges
        return len(names) > 2 and recruitment[-1] > 0
    # Only the first two columns count: further right, q1 and q2 are coupons or questions.
    return has_degree and not (numbered_ends(names[:2]) or is_relative("".join(names[1:2])))


def are_two_kinds(source: str, target: str) -> bool | None:
    """Whether the headings of an edge's ends name two kinds of node, or ``None`` if unknown."""
    shorter, longer = sorted([stem(source), stem(target)], key=len)
    if len(shorter) < 3 or shorter in longer or shorter.split()[-1] == longer.split()[-1]:
        return False  # as in home team and away team
    if ends([source, target]) or is_relative(source) or is_relative(target):
        return False
    return (is_key(source) and is_key(target)) or None


def stem(name: str) -> str:
    """What a heading's ids stand for: ``homeTeamIds`` gives ``home team``."""
    words = plain(re.sub(r"(?<=[A-Za-z])(?=[A-Z][a-z])", " ", name))
    return re.sub(r"s? ?(id|name|node|no|number|key|idx|index|code)?s?$", "", words)


def is_key(name: str) -> bool:
    """Whether this heads the ids of some kind of thing, as ``user_id`` and ``movieId`` do."""
    return bool(re.search(r"\w[\W_](?i:id|node)$|[a-z]I[dD]$|^[a-z]{3,}id$", name))


def is_node(name: str) -> bool:
    return _find([name], "id|node|vertex|name") == 0


def are_kinds(names: Sequence[str]) -> bool:
    """Whether each is a word for a kind of node, or heads its ids."""
    return all(is_key(name) or _find([name], _KINDS) == 0 for name in names)


def is_relative(name: str) -> bool:
    return any(re.fullmatch(f"({_RELATIVES})s?(id)?", word) for word in stem(name).split())


def is_time(name: str) -> bool:
    return _find([name], r"(\w+ )?(date|time|timestamp|datetime)|year|month|day") == 0


def is_sign(name: str) -> bool:
    """Whether this heads a signed value, such as a rating, where negative means dislike."""
    return _find([name], r"(\w+ )?(sign|rating|score|trust|sentiment|r|corr?|correlation)") == 0


def is_measure(name: str) -> bool:
    return is_sign(name) or may_be_weight(name)


def is_row_name(name: str) -> bool:
    """Whether pandas or R, or a person, may call a column of row names so."""
    return bool(re.fullmatch(r"|index|edge id|unnamed \d+|row ?(names?|id)?", plain(name)))


def named_weight(names: Sequence[str]) -> int | None:
    found = (c for c, name in enumerate(names) if re.fullmatch("(edge ?)?weights?", plain(name)))
    return next(found, None)


def may_be_weight(name: str) -> bool:
    return plain(name) in ("w", "wt", "value", "count", "strength")


def named_node(names: Sequence[str]) -> int | None:
    exact = _find(names, "id|node")
    return _find(names, "vertex|name") if exact is None else exact


def key_column(names: Sequence[str]) -> int:
    """The column of ids in a table of nodes: one named so, or else the first.

    A first column of row names is passed over if the second is named like an id.
    """
    if (named := named_node(names)) is not None:
        return named
    if len(names) < 3 or not is_row_name(names[0]):
        return 0
    return int(bool(re.fullmatch(r".* id|user ?(id|name)?|person|respondent", plain(names[1]))))


def made_distinct(names: Sequence[str]) -> list[str]:
    """The names, with a number after each that repeats an earlier one."""
    distinct: dict[str, None] = {}
    for name in names:
        spellings = (f"{name}_{number}" if number > 1 else name for number in count(1))
        distinct[next(spelling for spelling in spellings if spelling not in distinct)] = None
    return list(distinct)


def other_columns(names: Sequence[str], width: int, used: Sequence[int | None]) -> dict[int, str]:
    """A name of its own for each column that is neither ``used`` nor holds row names."""
    given = [name or f"column_{c + 1}" for c, name in enumerate(names or [""] * width)]
    skipped = [*used, 0] if names and not names[0] else used
    return {c: name for c, name in enumerate(made_distinct(given)) if c not in skipped}


def column_called(names: Sequence[str], wanted: str, width: int) -> int:
    """The column with this name in any case, or else with this number, counted from 1."""
    for spellings, spelling in [(names, wanted), ([n.lower() for n in names], wanted.lower())]:
        if spelling in spellings:
            return list(spellings).index(spelling)
    if wanted.isdecimal() and 1 <= int(wanted) <= width:
        return int(wanted) - 1
    if names:
        raise unknown("column", wanted, names)
    raise InputError(f"there is no column {wanted!r}. Give a number from 1 to {width}.")


def _find(names: Sequence[str], words: str) -> int | None:
    found = (i for i, name in enumerate(names) if re.fullmatch(f"({words}){_SUFFIX}", plain(name)))
    return next(found, None)
