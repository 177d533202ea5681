"""What the names in a header say about a table's columns."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, pairwise

from netsample.errors import InputError, unknown

_SOURCES = (
    "source|src|from|origin|sender|head|caller|follower|parent|citing|subject|"
    "start ?(node|vertex|id|station)"
)
_TARGETS = (
    "target|tgt|trg|dst|dest|destination|to|receiver|recipient|tail|callee|followee|child|cited|"
    "object|end ?(node|vertex|id|station)"
)
_WEIGHTS = "weights?|wt?|value|count|strength"
_NODES = "id|node|vertex|name|node ?id"
_PEOPLE = (
    "user|person|member|actor|author|customer|account|student|employee|director|player|patient"
)
_THINGS = (
    "item|group|movie|film|paper|gene|protein|disease|drug|product|page|book|song|track|artist|"
    "album|game|course|event|tag|topic|word|document|article|company|board|club|team|project|"
    "repo|repository|venue|business|plant|pollinator"
)
_RELATIVES = (
    "friend|neighbou?r|contact|coauthor|alter|ego|partner|peer|manager|supervisor|mentor|other|"
    "follow\\w*|reference|link|related|similar|recruit\\w*|ref|mention\\w*|winner|loser"
)
"""Words for a node that is of the same kind as the edge's other end."""
_PERSONAL_ROLES = "follower|contact|manager|supervisor|mentor|sender|recipient|buyer|seller"
_PAIRED_ROLES = (
    "buyer|seller|payer|payee|lender|borrower|rater|ratee|bait|prey|predator|pre|post|home|away|"
    "left|right"
)
"""Roles that the same node can have, so that buyer and seller are one kind of node."""
_TIMES = (
    r"(\w+ )?(date|time|timestamp|datetime)|ts|year|month|week|day|hour|epoch|time ?step|tick|"
    r"created|\w+ed at|frame|step|period"
)
_DEGREES = (
    r"((self )?reported |personal |social |node |network |rds )?(degree|net(work)? ?size)\b.*"
)
_RECRUITMENT = r".*(coupon|recruiter|recruited ?by).*"
_SIGNS = "sign|polarity|rating|score|trust|sentiment|vote|cor|corr|correlation|r|rho"
_SUFFIX = "( ?(node|vertex|id|name))*"
_PARTNERS = {"source": "target|dest|destination", "src": "dst|dest|tgt", "from": "to"}
_QUALIFIED = re.compile(f"({'|'.join(_PARTNERS)}) ?(.+)")


@lru_cache(1 << 15)
def plain(name: str) -> str:
    """A name without its case, units and punctuation: ``Weight (kg)`` is ``weight``."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)|\[.*\]", "", name.lower())))


def ends(names: Sequence[str]) -> tuple[int, int] | None:
    return named_ends(names) or numbered_ends(names)


def named_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The columns that are named like the two ends of an edge."""
    for sources, targets in [("source", "target"), (_SOURCES, _TARGETS)]:
        source, target = _find(names, sources), _find(names, targets)
        if source is not None and target is not None:
            return source, target
    plains = [plain(name) for name in names]
    for source, name in enumerate(plains):  # such as from_user and to_user
        if (match := _QUALIFIED.fullmatch(name)) and not is_time(match[2]):
            target = _find(names, f"({_PARTNERS[match[1]]}) ?{match[2]}")
            if target is not None:
                return source, target
    for column, pair in enumerate(pairwise(plains)):
        if len(plains) > 2 and pair in [("i", "j"), ("u", "v")]:
            return column, column + 1
    # Further right, these are more often the times of an edge.
    return (0, 1) if plains[:2] == ["start", "end"] else None


def numbered_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The first columns that are named like ``user_1`` and ``user_2``, or ``id a`` and ``id b``."""
    plains = [plain(name) for name in names]
    for column, name in enumerate(plains):
        if match := re.fullmatch(r"(\D+)1|(\D+ )a", name):
            partner = f"{match[1]}2" if match[1] else f"{match[2]}b"
            if partner in plains:
                return column, plains.index(partner)
    return None


def are_kinds(names: Sequence[str]) -> bool:
    """Whether all are words for a kind of node, like ``actor`` and ``movie``."""
    return all(_find([name], f"{_PEOPLE}|{_THINGS}|{_RELATIVES}|{_NODES}") == 0 for name in names)


def are_numbers(names: Sequence[str]) -> bool:
    """Whether they are 0, 1 and so on, as pandas heads columns that have no names."""
    return len(names) > 1 and list(names) == list(map(str, range(len(names))))


def is_survey(names: Sequence[str]) -> bool:
    """Whether each row is a respondent or a draw, with a degree or coupons, and not an edge."""
    has_node = named_node(names) is not None
    # In a list of edges, DEG may be a differentially expressed gene.
    has_degree = _find(names, _DEGREES + "|deg" * has_node) is not None
    recruitment = [name for name in names if _find([name], _RECRUITMENT) == 0]
    if (has_degree and recruitment) or len(recruitment) > 2:
        return True
    # Only the first two columns count: further right, q1 and q2 are coupons or questions.
    paired = numbered_ends(names[:2]) or (len(names) > 1 and _find(names[1:2], _RELATIVES) == 0)
    has_recruitment = bool(recruitment) and len(names) > 2 and has_node
    if named_ends(names) or (paired and not recruitment):
        return False
    return has_degree or has_recruitment


def are_two_kinds(source: str, target: str) -> bool | None:
    """Whether the headings of an edge's ends name two kinds of node, or ``None`` if unknown."""
    stems = [_stem(source), _stem(target)]
    shorter, longer = sorted(stems, key=len)
    if len(shorter) < 3 or shorter in longer or ends([source, target]):
        return False
    qualifiers, _, nouns = zip(*(stem.rpartition(" ") for stem in stems), strict=True)
    if same_noun := nouns[0] == nouns[1]:  # as in home team and away team
        stems = list(qualifiers)
    kinds = f"{_PEOPLE}|{_PERSONAL_ROLES}|{_THINGS}"
    if _find(stems, _THINGS) is not None and all(re.fullmatch(kinds, stem) for stem in stems):
        return True
    words = {word for stem in stems for word in stem.split()} - {"subject", "object"}
    if any(re.fullmatch(f"{_RELATIVES}|{_SOURCES}|{_TARGETS}|{_NODES}", word) for word in words):
        return False
    if all(re.fullmatch(_PAIRED_ROLES, stem) for stem in stems):
        return False
    keyed = all(plain(name).endswith("id") for name in (source, target))
    return True if keyed and not same_noun else None


def _stem(name: str) -> str:
    """What a heading's ids stand for: ``homeTeamIds`` gives ``home team``."""
    words = plain(re.sub(r"(?<=[A-Za-z])(?=[A-Z][a-z])", " ", name))
    return re.sub(r"s? ?(id|name|no|number|key|idx|index|code)?s?$", "", words)


def is_tree(names: Sequence[str]) -> bool:
    """Whether each row is a node with its parent, so that the ids may well count the rows."""
    plains = [plain(name) for name in names[:2]]
    return plains in (["id", "parent"], ["id", "parent id"])


def is_time(name: str) -> bool:
    return _find([name], _TIMES) == 0


def is_sign(name: str) -> bool:
    """Whether this heads a signed value, such as a rating, where negative means dislike."""
    return _find([name], rf"(\w+ )?({_SIGNS})") == 0


def is_row_name(name: str) -> bool:
    """Whether pandas or R, or a person, may call a column of row names so."""
    return bool(re.fullmatch(r"|index|edge id|unnamed \d+|row ?(names?|id)?", plain(name)))


def lone_end(names: Sequence[str]) -> int | None:
    return _find(names, "source|target")


def named_weight(names: Sequence[str]) -> int | None:
    exact = _find(names, "(edge ?)?weight")
    return _find(names, _WEIGHTS) if exact is None else exact


def named_node(names: Sequence[str]) -> int | None:
    exact = _find(names, "id|node")
    return _find(names, _NODES) if exact is None else exact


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
