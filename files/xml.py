"""Reads XML with line numbers, and refuses entities."""

import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from files.errors import UnreadableInput
from files.text import MAX_TEXT_BYTES, decode

MAX_DEPTH = 40
MAX_ELEMENTS = 800_000

# The declaration is ignored, because a file that was saved again may name the wrong encoding.
_DECLARATION = re.compile(r"\A(\s*)<\?xml[^>\n]*\?>")


class XmlElement(Element):
    """An element that knows the line on which it starts."""

    __slots__ = ("line",)
    line: int


def line_of(element: Element) -> int:
    return element.line if isinstance(element, XmlElement) else 1


def read_xml(data: bytes, max_bytes: int = MAX_TEXT_BYTES) -> Element:
    """Return the root element. `line_of` gives the line of any element under it."""
    text = _DECLARATION.sub(r"\1", decode(data, max_bytes))
    builder = _Builder(element_factory=XmlElement)
    parser = DefusedXMLParser(target=builder)
    builder.expat = parser.parser
    try:
        parser.feed(text)
        root: Element = parser.close()
    except DefusedXmlException as error:
        line = builder.expat.CurrentLineNumber
        raise UnreadableInput(
            "The XML declares entities, which are never expanded.", line
        ) from error
    except ParseError as error:
        message = f"The XML is not well formed: {ErrorString(error.code)}."
        raise UnreadableInput(message, error.position[0]) from error
    return root


class _Builder(TreeBuilder):
    expat: Any
    depth = 0
    count = 0

    def start(self, tag: Any, attrs: Any, /) -> Any:
        self.depth += 1
        self.count += 1
        line = self.expat.CurrentLineNumber
        if self.depth > MAX_DEPTH:
            raise UnreadableInput(f"The XML is nested deeper than the limit of {MAX_DEPTH}.", line)
        if self.count > MAX_ELEMENTS:
            raise UnreadableInput(
                f"The XML has more than the limit of {MAX_ELEMENTS:,} elements.", line
            )
        node: Any = super().start(tag, attrs)
        node.line = line
        return node

    def end(self, tag: str, /) -> Any:
        self.depth -= 1
        return super().end(tag)
