"""Parses BattleScribe's XML, with entities and the network off."""

import re
from codecs import BOM_UTF8
from copy import deepcopy
from decimal import Decimal, InvalidOperation

from lxml import etree

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.json_form import WAS_JSON, as_xml
from catalog.formats.battlescribe.kinds import is_xml, kind_of
from catalog.formats.text_files import decode

Element = etree._Element

TRUE = ("true", "1")

# What may come before the first element, short of a document type.
_PROLOG = re.compile(rb"(?:\s+|<\?.*?\?>|<!--.*?-->)*+", re.DOTALL)
_TAG = re.compile(rb"""<(?:[^>"']+|"[^"]*"|'[^']*')*+""")
_MOST_ATTRIBUTES = 200
_ALL_BUT_MARKS = bytes(set(range(256)) - set(b"<="))
_CROWDED_TAG = re.compile(rb"""<(?:[^<>"']*+(?:"[^<"]*+"|'[^<']*+')){%d}""" % (_MOST_ATTRIBUTES + 1))
_NAMESPACE = re.compile(rb"""\sxmlns=("[^"]*"|'[^']*')""")
_DECLARATION = re.compile(rb"\s*<\?xml[^>]*\?>")
_WRONG_ENCODING = "the XML is not in the encoding that its first line declares; save it as UTF-8"
_FORMATS = ("2.00", "2.01", "2.02", "2.03")
_LARGEST_NUMBER = Decimal(10) ** 9
_COMMON_NUMBERS: dict[str | None, int] = {
    f"{whole}{end}": whole for whole in range(-1, 21) for end in ("", ".0")
}


def tidy(data: bytes, file: str) -> bytes:
    """The same XML whatever saved it: UTF-8, plain line ends, and no declaration or namespace.

    It stays as near to the file's own text as it can, since a revision is named by its hash.
    """
    if (kind := kind_of(data)) and not is_xml(data):
        return _checked(as_xml(data, kind, file), file)
    try:
        text = _checked(_as_utf8(data), file)
    except BadInputError as error:
        raise error.in_file(file) from None
    if declaration := _DECLARATION.match(text):
        text = text[declaration.end() :]
    prolog = _PROLOG.match(text)
    start = prolog.end() if prolog else 0
    if text[start : start + 14].lower() == b"<!doctype html":
        raise BadInputError("this is a web page; download the file itself, or the repository's zip", file)
    if text.startswith((b"<!DOCTYPE", b"<!ENTITY"), start):
        cause = "it declares a document type or entities, which BattleScribe files never do"
        raise BadInputError(cause, file, f"line {len(text[: start + 1].splitlines())}")
    tag = _TAG.match(text, start)
    namespace = _NAMESPACE.search(text, start, tag.end()) if tag else None
    text = text[: namespace.start()] + text[namespace.end() :] if namespace else text
    return _without_namespaces(text, file) if b"xmlns" in text else text


def _checked(text: bytes, file: str) -> bytes:
    """lxml's time to list an element's attributes grows with the square of their number."""
    is_suspect = b"=" * _MOST_ATTRIBUTES in text.translate(None, _ALL_BUT_MARKS)
    if is_suspect and _CROWDED_TAG.search(text):
        raise BadInputError(f"an element may have at most {_MOST_ATTRIBUTES} attributes", file)
    return text


def _as_utf8(data: bytes) -> bytes:
    if b"\0" in data[:4]:  # lxml does not say which of UTF-16 and UTF-32 it read, or in which byte order.
        return decode(data).encode()
    encoding = _declared_encoding(data)
    if encoding.upper() == "UTF-8" or data.isascii():
        return data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").rstrip(b"\x00\x1a")
    try:
        return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x00\x1a").encode()
    except (LookupError, UnicodeError):
        raise BadInputError(_WRONG_ENCODING) from None


def _declared_encoding(data: bytes) -> str:
    declaration = _DECLARATION.match(data)
    try:
        empty = parse(b"%b<a/>" % (declaration[0].lstrip() if declaration else b""), "")
        return empty.getroottree().docinfo.encoding or "UTF-8"
    except BadInputError:
        return "UTF-8"  # Programs that write XML to a string declare UTF-16, whatever they then save it as.


def _without_namespaces(text: bytes, file: str) -> bytes:
    """For the rare file with prefixes, or with a namespace on more than its root."""
    root = parse(text, file)
    spaced = [element for element in root.iter(etree.Element) if str(element.tag).startswith("{")]
    for element in spaced:
        element.tag = etree.QName(element).localname
    etree.cleanup_namespaces(root)
    return etree.tostring(root, encoding="UTF-8") if spaced else text


def parse(data: bytes, file: str) -> Element:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_blank_text=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise _unreadable(error, file) from None


def root_of(data: bytes, file: str) -> Element:
    """The first element with its attributes, without parsing the rest."""
    parser = etree.XMLPullParser(events=("start",), resolve_entities=False, no_network=True)
    try:
        for start in range(0, len(data), 1024):
            parser.feed(data[start : start + 1024])
            for _, element in parser.read_events():
                assert isinstance(element, Element)
                return element
        parser.close()
    except etree.XMLSyntaxError as error:
        raise _unreadable(error, file) from None
    raise BadInputError("the file is empty", file)


def written(head: Element, children: list[Element]) -> str:
    """An element like `head`, with only these children."""
    made = etree.Element(head.tag, dict(head.items()))
    made.extend(map(deepcopy, children))
    return etree.tostring(made, encoding="unicode")


def _unreadable(error: etree.XMLSyntaxError, file: str) -> BadInputError:
    if error.code == etree.ErrorTypes.ERR_INVALID_ENCODING:
        return BadInputError(_WRONG_ENCODING, file, f"line {error.lineno or 1}")
    cause = re.sub(r",? line \d+.*", "", error.msg or "it is empty")
    return BadInputError(f"the XML is cut short or damaged ({cause})", file, f"line {error.lineno or 1}")


def place_of(element: Element) -> str:
    """Where in the player's file to look for an element."""
    if not element.getroottree().getroot().get(WAS_JSON):
        return f"line {element.sourceline}"
    return f"at the id {element.get('id', '')[:60]}" if element.get("id") else ""


def check_format(root: Element, file: str) -> None:
    version = root.get("battleScribeVersion", "2.03").strip()
    # JSON saves 2.00 as a number.
    if not (version.startswith(_FORMATS) or number(version) == 2):
        cause = f"BattleScribe format {version[:20]} is not supported; formats 2.00 to 2.03 are"
        cure = ". BattleScribe can open it and save it in one of those" if version.startswith("1.") else ""
        raise BadInputError(cause + cure, file)


def is_true(element: Element, attribute: str, default: bool = False) -> bool:
    value = element.get(attribute)
    return default if value is None else value in TRUE


def either(element: Element, attribute: str, before_2_02: str) -> str:
    return element.get(attribute) or element.get(before_2_02) or ""


def number(text: str | None) -> int | Decimal | None:
    """Whole numbers are ints, which compare far faster. None is not a usable number."""
    if not text:
        return None
    if text in _COMMON_NUMBERS:
        return _COMMON_NUMBERS[text]
    try:
        value = Decimal(text or "")
    except InvalidOperation:
        return None
    if not value.is_finite() or abs(value) > _LARGEST_NUMBER:
        return None
    return int(value) if value == value.to_integral_value() else round(value, 9)
