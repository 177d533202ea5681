"""Placeholders for the Python objects that a recipe cannot store. A rerun asks for them again."""

from netsample.errors import InputError

_OPENING = "<Python "


def stand_in(value: object) -> str:
    return f"{_OPENING}{type(value).__name__}>"


def is_stand_in(value: object) -> bool:
    return isinstance(value, str) and value.startswith(_OPENING)


def refuse_stand_in(value: object, role: str) -> None:
    if is_stand_in(value):
        raise InputError(
            f"The recipe's {role} was {value}, an object that it could not store. "
            f"Give the {role} again."
        )
