"""The public Python names with their docstrings, read from the source."""

import ast
import inspect
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any

import netsample
import netsample.testing


@dataclass
class Name:
    name: str
    signature: str
    doc: str
    module: str = ""
    members: list["Name"] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)
    """The annotated attributes that have no docstring of their own."""


def public_modules() -> list[ModuleType]:
    """``netsample``, the submodules that it exports, and ``netsample.testing``."""
    exported = [getattr(netsample, name) for name in netsample.__all__]
    return [netsample, *filter(inspect.ismodule, exported), netsample.testing]


def public_names(module: ModuleType) -> Iterator[Name]:
    for name in sorted(module.__all__, key=str.lower):
        value = getattr(module, name)
        if inspect.ismodule(value):
            continue
        if not getattr(value, "__module__", "").startswith("netsample"):
            yield _aliases().get(name, Name(name, name, ""))
        elif inspect.isclass(value):
            yield _class(name, value)
        else:
            yield _function(name, value)


def _function(name: str, function: Any) -> Name:
    """A job's function has the fields of that job as its keywords, and not those in its source."""
    node = _parsed(function)
    signature = _signature(node)
    if keywords := vars(function).get("__signature__"):
        bare = keywords.replace(return_annotation=keywords.empty)
        signature = f"{name}{bare} -> {ast.unparse(node.returns)}"
    return Name(name, signature, inspect.getdoc(function) or "", function.__module__)


def _class(name: str, cls: type) -> Name:
    """With its own members, and those of the bases that have no entry of their own."""
    public = [getattr(module, each) for module in public_modules() for each in module.__all__]
    ours = [base for base in cls.__mro__ if base.__module__.startswith("netsample")]
    bases = [base for base in ours[1:] if base in public]
    shown = [base for base in ours[1:] if any(base in each.__mro__ for each in bases)]
    # Each class comes before its body, so that its docstring is not taken for a variable's.
    classes = [_parsed(base) for base in ours if base not in shown]
    body = [node for each in classes for node in (each, *each.body)]
    members: dict[str, Name] = {}
    for member in _members(body):
        only_overrides = not member.doc and _inherited_doc(shown, member.name)
        if not member.name.startswith("_") and not only_overrides:
            member.doc = member.doc or _inherited_doc(ours, member.name)
            members.setdefault(member.name, member)
    annotated = [ast.unparse(node.target) for node in body if isinstance(node, ast.AnnAssign)]
    fields = [each for each in annotated if each not in members and not each.startswith("_")]
    node = _parsed(cls)
    arguments = [_signature(each) for each in node.body if getattr(each, "name", "") == "__init__"]
    signature = f"class {name}({', '.join(base.__name__ for base in bases)})".removesuffix("()")
    if arguments:
        signature += "\n" + arguments[0].replace("__init__", name).removesuffix(" -> None")
    doc = ast.get_docstring(node) or ""
    return Name(name, signature, doc, cls.__module__, [*members.values()], fields)


def _inherited_doc(bases: list[type], name: str) -> str:
    members = (member for base in bases for member in _members(_parsed(base).body))
    return next((member.doc for member in members if member.name == name and member.doc), "")


def _members(body: list[ast.stmt]) -> Iterator[Name]:
    """Every function, and every variable that has a docstring below it."""
    for node, after in pairwise([*body, ast.Pass()]):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            is_property = any("property" in ast.unparse(each) for each in node.decorator_list)
            signature = node.name if is_property else _signature(node)
            yield Name(node.name, signature, ast.get_docstring(node) or "")
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            name = ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
            if doc := ast.get_docstring(ast.Module([after], [])):
                yield Name(name, name, doc)


@cache
def _aliases() -> dict[str, Name]:
    """Type aliases and other variables, whose docstrings exist only in the source."""
    root, found = Path(netsample.__file__).parent, {}
    for path in sorted(root.rglob("*.py")):
        if "templates" not in path.parts:
            module = ".".join(["netsample", *path.relative_to(root).with_suffix("").parts])
            for each in _members(ast.parse(path.read_text("utf-8")).body):
                if each.signature == each.name:
                    found[each.name] = Name(each.name, each.name, each.doc, module)
    return found


@cache
def _parsed(value: Any) -> Any:
    """The syntax tree of a class or a function, whatever decorators wrap it."""
    body = ast.parse(inspect.getsource(sys.modules[value.__module__])).body
    return {getattr(node, "name", ""): node for node in body}[value.__name__]


def _signature(function: ast.FunctionDef) -> str:
    arguments = ast.parse(f"def f({ast.unparse(function.args)}): ...").body[0].args
    for group in arguments.posonlyargs, arguments.args:
        group[:] = [each for each in group if each.arg not in ("self", "cls")]
    for each in ast.walk(arguments):
        if isinstance(each, ast.arg):
            each.annotation = None
    returns = f" -> {ast.unparse(function.returns)}" if function.returns else ""
    return f"{function.name}({ast.unparse(arguments)}){returns}"
