"""Reads text files as people really save them."""

import chardet

from catalog.formats.bad_input import BadInputError

_NOT_TEXT = "this is not a text file; save it as UTF-8"
# Neither XML nor PostgreSQL can hold these, and no player means them.
_UNPRINTABLE = (*range(9), 11, 12, *range(14, 32), 0x7F, *range(0xD800, 0xE000), 0xFFFE, 0xFFFF)
# YAML takes the last three for line ends too, and would not give them back.
_MENDED = dict.fromkeys(_UNPRINTABLE) | dict.fromkeys(map(ord, "\r\x85\u2028\u2029"), "\n")


def decode(data: bytes) -> str:
    """Text with plain line ends."""
    # Among the encodings of older systems, a name or two in a Windows file is often taken for one of theirs.
    encoding = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)[
        "encoding"
    ]
    if encoding is None:
        raise BadInputError(_NOT_TEXT)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise BadInputError(_NOT_TEXT) from None
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x00\x1a")


def printable(text: str) -> str:
    return text if text.isprintable() else text.replace("\r\n", "\n").translate(_MENDED)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def check_size(data: bytes, most: int, what: str) -> None:
    if len(data) > most:
        raise BadInputError(f"the file is too large: {what} may be at most {size_text(most)}")


def size_text(size: int) -> str:
    return f"{size // 2**20} MB" if size >= 2**20 else f"{size // 2**10} KB"
