"""The docstrings under a class's fields, which Python keeps only in the source."""

import ast
import inspect
import sys
from contextlib import suppress
from functools import cache
from itertools import pairwise


@cache
def field_docstrings(owner: type) -> dict[str, str]:
    """By the fields' names, with those of the base classes."""
    found = {}
    for base in reversed(owner.__mro__):
        # A class need not have a source file.
        with suppress(OSError, TypeError, SyntaxError, KeyError):
            for pair in pairwise(_classes_in(base.__module__)[base.__name__].body):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        found[name] = inspect.cleandoc(text)
    return found


@cache
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    if module.partition(".")[0] in (*sys.stdlib_module_names, "pydantic"):
        return {}
    nodes = ast.walk(ast.parse(inspect.getsource(sys.modules[module])))
    return {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}
