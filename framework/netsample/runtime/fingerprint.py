"""A hash of all that numba compiles into a kernel: its helpers, methods and constants."""

import dis
import hashlib
import sys
from collections.abc import Iterator
from enum import Enum
from functools import cache
from numbers import Number
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

LIBRARIES = {"llvmlite", "numba", "numpy", "polars", "scipy", *sys.stdlib_module_names}
"""Kernels use numba's own versions of these libraries' functions, so their code is not hashed."""
CONSTANTS = Number, str, bytes, Enum, np.generic, np.dtype, type(None)


def fingerprint(*roots: object) -> str:
    """A hash that changes with the code and constants that these reach, and with nothing else."""
    digest = hashlib.sha256()
    pending: list[Any] = list(roots)
    followed: set[object] = set()
    while pending:
        value = pending.pop()
        if isinstance(value, CONSTANTS):
            digest.update(f"{value!r},".encode())
        elif isinstance(value, np.ndarray):
            pending += value.dtype, value.shape, value.tobytes()
        elif isinstance(value, tuple | list):
            pending += len(value), *value
        elif isinstance(value, CodeType):
            pending += value.co_code, value.co_names, value.co_consts
        elif isinstance(value, numba.types.BaseTuple):  # an argument, which may bring methods
            pending += getattr(value, "instance_class", None), value.types
        elif isinstance(value, FunctionType | type):
            pending.append(value.__qualname__)
            if value not in followed and str(value.__module__).split(".")[0] not in LIBRARIES:
                followed.add(value)
                pending += _members(value) if isinstance(value, type) else _ingredients(value)
        elif callable(value):  # perhaps another kernel
            pending.append(getattr(value, "__wrapped__", None))
    return digest.hexdigest()


def _members(kind: type) -> list[object]:
    public = [member for name, member in vars(kind).items() if not name.startswith("_")]
    return [getattr(kind, "_fields", None), *public]


def _ingredients(function: FunctionType) -> Iterator[object]:
    yield from (function.__code__, function.__defaults__)
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    for name, *attributes in _global_names(function.__code__):
        value = function.__globals__.get(name)
        for attribute in attributes:
            if isinstance(value, ModuleType):
                value = getattr(value, attribute, None)
        yield value


@cache
def _global_names(code: CodeType) -> list[list[str]]:
    """The dotted names that the code looks up, such as ``["helpers", "step"]``."""
    names: list[list[str]] = []
    dotted: list[str] = []
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            names.append(dotted := [instruction.argval])
        elif instruction.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            dotted.append(instruction.argval)
        elif instruction.opname != "EXTENDED_ARG":
            dotted = []
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return names + [name for nested in inner for name in _global_names(nested)]
