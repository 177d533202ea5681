"""Parquet files, for tables of edges and of nodes alike."""

import json

import polars as pl

from netsample.errors import InputError
from netsample.io.files import File


def without_index(file: File) -> pl.DataFrame:
    """The columns, without an unnamed index that pandas saved."""
    return _frame(b"".join(file.raw())).drop("^__index_level_.*$")


def with_index(file: File) -> pl.DataFrame:
    """The columns, after any index that pandas saved, which often holds the ids."""
    frame = _frame(data := b"".join(file.raw()))
    match json.loads(pl.read_parquet_metadata(data).get("pandas", "{}")).get("index_columns"):
        case [str(name)] if name in frame.columns:
            index = frame.drop_in_place(name).alias(name.replace("__index_level_0__", ""))
        # Evenly spaced integers are saved as their bounds alone.
        case [{"name": name, "start": start, "step": step}] if name or (start, step) != (0, 1):
            index = pl.Series(str(name or ""), range(start, start + step * frame.height, step))
        case _:
            return frame
    return frame if index.name in frame.columns else frame.insert_column(0, index)


def _frame(data: bytes) -> pl.DataFrame:
    try:
        return pl.read_parquet(data)
    except (Exception, pl.exceptions.PanicException) as error:  # damage shows in many ways
        raise InputError(f"it is no Parquet file, or is damaged ({error}).") from None
