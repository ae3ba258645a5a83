"""Small Final Draft files, for the tests of reading and writing them."""

from xml.etree import ElementTree
from xml.sax.saxutils import escape

from playwright_ai.formats import Options, load, save
from playwright_ai.script import Script


def read(path, xml):
    path.write_text(xml, encoding="utf-8")
    return load(path)


def write(path, text, **options):
    save(Script(text), path, Options(**options))
    return ElementTree.parse(path).getroot()


def document(content, rest=""):
    return f"<FinalDraft><Content>{content}</Content>{rest}</FinalDraft>"


def paragraph(kind, text, attributes=""):
    return f'<Paragraph Type="{kind}" {attributes}><Text>{escape(text)}</Text></Paragraph>'


def types(root):
    return [each.get("Type") for each in root.iterfind("Content/Paragraph")]


def pairs(script):
    return [(each.type, each.text) for each in script.elements]


def words(*lines):
    return "".join(f"<Paragraph><Text>{escape(line)}</Text></Paragraph>" for line in lines)


def lines_in(node):
    return ["".join(text.text or "" for text in each.iterfind("Text")) for each in node.iterfind("Paragraph")]
