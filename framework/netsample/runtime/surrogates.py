"""Text with half of a character, which JavaScript leaves where it cuts an emoji in two."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from netsample.errors import InputError


@contextmanager
def refusing_half_characters() -> Iterator[None]:
    """Name any such text that this block fails to encode. Python can hold it, and no file can."""
    try:
        yield
    except UnicodeEncodeError as error:
        near = error.object[max(error.start - 40, 0) : error.start + 40]
        if not (text := re.search('[^"<>\n]*[\ud800-\udfff][^"<>\n]*', near)):
            raise
        raise InputError(f"The text {text[0]!a} has half of a character. Remove that.") from None
