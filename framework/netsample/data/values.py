"""An attribute's values as they were given, as text, and as estimates take them."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from netsample.data import meanings
from netsample.data.arrays import IntArray, integers_if_possible
from netsample.data.attributes import BETWEEN_VALUES, MOST_CATEGORIES, Several, fit_floats, is_gap
from netsample.runtime.surrogates import refusing_half_characters


def meant(values: NDArray[Any]) -> NDArray[Any]:
    """An array of objects as estimates take it, with a gap where the text marks one.

    Quantities become floats, unless they may be labels that a float would misname, as 1.10 is.
    Where some node has several values, each has a set.

    >>> meant(np.array(["1,5", "NA"], object)), meant(np.array(["b;a", "a"], object))
    (array([1.5, nan]), array([a|b, a], dtype=object))
    """
    kinds = set(map(type, values.tolist())) - {type(None)}
    if kinds <= {int, float}:
        return values.astype(float) if fit_floats(values) else values
    if not kinds & {str, list, set, frozenset}:
        return values
    distinct, places = _distinct(as_texts(values))
    texts = meanings.without_gaps(meanings.tidied(distinct))
    if (plain := meanings.quantities(texts)) is not None:
        may_be_labels = plain.count() <= MOST_CATEGORIES
        is_misnamed = may_be_labels and plain.str.contains(r"\.[0-9]*[1-9]0+\z").any()
        return (plain if is_misnamed else plain.cast(pl.Float64)).to_numpy()[places]
    if (lists := meanings.several_values(texts)) is not None:
        sets = (None if each is None else Several(each) for each in lists.to_list())
        return np.fromiter(sets, object, len(lists))[places]
    return texts.to_numpy()[places]


def as_objects(texts: pl.Series) -> NDArray[Any]:
    """Texts as an array, in which equal ones share their memory."""
    distinct, places = _distinct(texts)
    return distinct.to_numpy()[places]


def as_texts(values: NDArray[Any]) -> pl.Series:
    """Values as a file would hold them, with null for a gap."""
    if values.dtype.kind in "iu":
        return pl.Series(values).cast(pl.String)
    if values.dtype == np.float64:
        gaps = np.isnan(values)
        numbers = pl.Series(integers_if_possible(np.where(gaps, 0, values)))
        return numbers.cast(pl.String).set(pl.Series(gaps), None)
    items = values.tolist()
    if not set(map(type, items)) <= {str, type(None)}:
        items = list(map(_as_text, items))
    with refusing_half_characters():
        return pl.Series(items, dtype=pl.String).replace("", None)


def _as_text(value: object) -> str | None:
    if isinstance(value, set | frozenset):
        return str(Several(map(str, value)))
    if isinstance(value, list | np.ndarray):
        return BETWEEN_VALUES.join(map(str, value))
    if isinstance(value, float) and value.is_integer():  # frames turn integers with gaps into these
        return str(int(value))
    return None if is_gap(value) else str(value)


def _distinct(texts: pl.Series) -> tuple[pl.Series, IntArray]:
    """The distinct texts, null included, and each text's place among them."""
    distinct = texts.unique(maintain_order=True)
    if len(distinct) == len(texts):
        return distinct, np.arange(len(texts))
    return distinct, texts.replace_strict(distinct, np.arange(len(distinct))).to_numpy()
