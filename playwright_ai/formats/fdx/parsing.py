"""XML from a file that anyone may have written."""

from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from playwright_ai.errors import PlaywrightError

MAX_DEPTH = 40  # Final Draft's own files go 9 deep
MAX_NODES = 1_000_000  # a feature has about 6,000


class _LimitedTree(TreeBuilder):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name, self._depth, self._nodes = name, 0, 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Node:
        self._depth, self._nodes = self._depth + 1, self._nodes + 1
        if self._depth > MAX_DEPTH or self._nodes > MAX_NODES:
            raise PlaywrightError(
                f"{self._name} is past the limit of {MAX_NODES:,} XML elements, nested {MAX_DEPTH} deep"
            )
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Node:
        self._depth -= 1
        return super().end(tag)


def parse_xml(text: str, name: str) -> Node:
    # Blank lines before the declaration aren't XML, but cost nothing to allow.
    document = text.lstrip()
    parser = XMLParser(target=_LimitedTree(name))
    try:
        parser.feed(document)  # in one piece: expat reads a long tag again with each piece of it
        root: Node = parser.close()
    except ParseError as error:
        line, column = error.position
        line += text.count("\n", 0, len(text) - len(document))
        raise PlaywrightError(
            f"{name} is damaged at line {line}, column {column + 1}: {ErrorString(error.code)}"
        ) from error
    except DefusedXmlException as error:
        raise PlaywrightError(f"{name} defines XML entities, which Final Draft files don't: it was not read") from error
    return root
