"""Finds the elements and attributes in XML that is UTF-8 and has no DTD."""

import string

import numpy as np

import netsample as ns
from netsample import Bytes, byte_at
from netsample_plugins.sources.files.trees.tree import TOP, Tree, begin, extended

LF, LESS, GREATER, SLASH, EQUALS, COLON, BANG, QUERY, DASH, BRACKET = b"\n<>/=:!?-["
QUOTE, APOSTROPHE = b"\"'"
MANY_ATTRIBUTES = 64
"""Past this, comparing each with the others would take too long."""


def _marks(characters: str, *, others: bool = False) -> ns.IntArray:
    listed = np.isin(np.arange(256), list(characters.encode("latin-1")))
    return (listed ^ others).astype(np.int64)


_HIGH, _CONTROLS = (bytes(span).decode("latin-1") for span in (range(128, 256), range(32)))
_LETTERS = string.ascii_letters + "_:"
_TRAITS = [
    _marks("<\0"),
    _marks('"\0'),
    _marks("'\0"),
    _marks(" \t\r\n", others=True),
    _marks(_LETTERS + string.digits + ".-" + _HIGH, others=True),
    _marks(_LETTERS),
    _marks(_HIGH),
    _marks("\r"),
    # The byte EF begins U+FFFE and U+FFFF, which XML forbids, and > ends ]]>.
    _marks(_CONTROLS + "&\xef>") & _marks("\t\r\n", others=True),
    _marks(_CONTROLS + "&\xef<"),
]
TRAITS = sum(marks << bit for bit, marks in enumerate(_TRAITS)) + np.zeros(256, np.int64)
(
    ENDS_TEXT, ENDS_QUOTES, ENDS_APOSTROPHES, ENDS_SPACE, ENDS_NAME,
    LETTER, NOT_ASCII, RETURN, ODD_IN_TEXT, ODD_IN_QUOTES,
) = (1 << bit for bit in range(len(_TRAITS)))  # fmt: skip


@ns.kernel
def scan(tree: Tree, size: int, opaque: int) -> tuple[int, bool]:
    """Fill the tree. Returns its count of entries, and whether the tags are surely well-formed.

    All else that may be wrong is in values that are marked ``escaped``: so is the text before and
    after the root, as the first and last entry. Elements within an ``opaque`` one get no key.
    """
    data, i, count, owner, line, sure = tree.data, 0, 1, TOP, 1, True
    fresh = False  # whether the owner holds no element so far
    while True:
        start = i
        i, traits, line = _text(data, i, line)
        closing = byte_at(data, i) == LESS and byte_at(data, i + 1) == SLASH
        if fresh and closing:
            tree.starts[owner], tree.ends[owner] = start, i
            tree.escaped[owner] = traits & (ODD_IN_TEXT | RETURN) != 0
        elif traits & ODD_IN_TEXT or owner == TOP:
            tree.starts[count], tree.ends[count], tree.escaped[count] = start, i, True
            count += 1
        if byte_at(data, i) != LESS or (owner == TOP and (closing or count > 2)):
            return count, sure and i == size and owner == TOP and count > 2
        if closing:
            name, i = tree.names[owner], i + 2
            while byte_at(data, i) == byte_at(data, name) and not _is(data, i, ENDS_NAME):
                name, i = name + 1, i + 1
            sure &= _is(data, name, ENDS_NAME)
            i, _, line = _until(data, i, ENDS_SPACE, line)
            owner, fresh = tree.owners[owner], False
        else:
            element, name = count, i + 1
            i, key, plain = _name(data, name, True)
            hidden = owner != TOP and (tree.keys[owner] == opaque or tree.keys[owner] == 0)
            begin(tree, element, 0 if hidden else ~key, name, owner, line)
            i, count, line, sound = _attributes(tree, i, element, line)
            sure &= plain and sound
            fresh = byte_at(data, i) != SLASH
            if fresh:
                owner = element
            else:
                tree.starts[element] = tree.ends[element] = i = i + 1
        if byte_at(data, i) != GREATER:
            return count, False
        i += 1


@ns.kernel_helper
def _attributes(tree: Tree, i: int, element: int, line: int) -> tuple[int, int, int, bool]:
    data, entry, sure = tree.data, element + 1, True
    while True:
        name, _, line = _until(data, i, ENDS_SPACE, line)
        if name == i or _is(data, name, ENDS_NAME):
            return name, entry, line, sure
        i, key, plain = _name(data, name, False)
        sure &= plain and entry - element <= MANY_ATTRIBUTES
        for earlier in range(element + 1, entry if sure else 0):
            sure &= tree.keys[earlier] != key
        i, _, line = _until(data, i, ENDS_SPACE, line)
        if byte_at(data, i) != EQUALS:
            return i, entry, line, False
        opening, _, line = _until(data, i + 1, ENDS_SPACE, line)
        quote = byte_at(data, opening)
        if quote != QUOTE and quote != APOSTROPHE:
            return opening, entry, line, False
        begin(tree, entry, key, name, element, line)
        stop = ENDS_QUOTES if quote == QUOTE else ENDS_APOSTROPHES
        i, traits, line = _until(data, opening + 1, stop, line)
        tree.starts[entry], tree.ends[entry] = opening + 1, i
        if traits & ODD_IN_QUOTES:
            tree.escaped[entry] = True
        i, entry = i + (byte_at(data, i) == quote), entry + 1


@ns.kernel_helper
def _name(data: Bytes, i: int, local: bool) -> tuple[int, int, bool]:
    """A name's end, its key, without any prefix if ``local``, and whether it is surely legal."""
    key, plain = 0, _is(data, i, LETTER)
    while not _is(data, i, ENDS_NAME):
        key = 0 if local and byte_at(data, i) == COLON else extended(key, byte_at(data, i))
        plain &= not _is(data, i, NOT_ASCII)
        i += 1
    return i, key, plain


@ns.kernel_helper
def _text(data: Bytes, i: int, line: int) -> tuple[int, int, int]:
    """Go on to the next tag, past comments, CDATA sections and processing instructions."""
    i, traits, line = _until(data, i, ENDS_TEXT, line)
    while byte_at(data, i) == LESS and (data[i + 1] == BANG or data[i + 1] == QUERY):
        if data[i + 1] == QUERY:
            mark, repeats, least = QUERY, 1, len("<??")
        elif data[i + 2] == DASH:
            mark, repeats, least = DASH, 2, len("<!----")
        elif data[i + 2] == BRACKET:
            mark, repeats, least = BRACKET + 2, 2, len("<![]]")
        else:
            break
        least += i
        while data[i] and not (
            i >= least and data[i] == GREATER and data[i - 1] == mark == data[i - repeats]
        ):
            line += data[i] == LF
            i += 1
        i, _, line = _until(data, i, ENDS_TEXT, line)
        traits |= ODD_IN_TEXT
    return i, traits, line


@ns.kernel_helper
def _until(data: Bytes, i: int, stop: int, line: int) -> tuple[int, int, int]:
    """Where the next byte with the trait ``stop`` is, the traits of those before, and its line."""
    traits = 0
    while not _is(data, i, stop):
        traits |= TRAITS[byte_at(data, i)]
        line += byte_at(data, i) == LF
        i += 1
    return i, traits, line


@ns.kernel_helper
def _is(data: Bytes, i: int, trait: int) -> bool:
    return bool(TRAITS[byte_at(data, i)] & trait)
