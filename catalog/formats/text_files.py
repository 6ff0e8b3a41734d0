"""Reads text files as people really save them."""

import codecs
import re

from catalog.formats.bad_input import BadInputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Neither XML nor PostgreSQL can hold these, and no player means them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
# YAML takes the last three for line ends too, and would not give them back.
_LINE_END = re.compile("\r\n|[\r\x85\u2028\u2029]")


def decode(data: bytes) -> str:
    """Text with plain line ends, from UTF-8, UTF-16 or a Windows code page."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _guess(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise BadInputError("this is not a text file; save it as UTF-8", place=f"line {line}") from None
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x00" in text:
        raise BadInputError("this is not a text file; save it as UTF-8")
    return text


def _guess(data: bytes) -> str:
    start = data[:400].rstrip(b"\x00")
    if start.count(0) > len(start) / 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # Cyrillic words are runs of high bytes; Western ones have a high byte here and there.
        in_runs = sum(map(len, re.findall(rb"[\xc0-\xff]{3,}", data)))
        return "cp1251" if in_runs > len(re.findall(rb"[\xc0-\xff]", data)) / 2 else "cp1252"
    return "utf-8"


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", _LINE_END.sub("\n", text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def check_size(data: bytes, most: int, what: str) -> None:
    if len(data) > most:
        raise BadInputError(f"the file is too large: {what} may be at most {size_text(most)}")


def size_text(size: int) -> str:
    return f"{size // 2**20} MB" if size >= 2**20 else f"{size // 2**10} KB"
