from hypothesis import given, settings
from hypothesis import strategies as st

from playwright_ai.pages import source
from playwright_ai.pages.breaks import PageFiller
from playwright_ai.pages.layout import Kind
from playwright_ai.pages.options import Options
from playwright_ai.pages.pagination import Pagination
from playwright_ai.pages.paragraphs import paragraphs
from playwright_ai.script import Edit, Script
from tests.pages.support import filler, options, scripts


def starts(pagination):
    return [pagination.offset_of(page) for page in range(1, pagination.finish().count + 1)]


@settings(max_examples=120)
@given(scripts, options)
def test_every_word_prints_once_in_order_and_no_page_overflows(text, options):
    script = Script(text)
    filler = PageFiller(script, options)
    printed = {}
    for page in filler.pages():
        taken = set()
        for row, block, paragraph, spans in page.pieces:
            right_half = paragraph.setting.left > 4.5 and paragraph.kind is not Kind.TRANSITION
            rows = {(each, right_half) for each in range(row, row + len(spans))}
            assert not rows & taken
            taken |= rows
            margin = 0 if paragraph.element else 1
            assert -margin <= row and row + len(spans) <= filler.rows + margin
            if paragraph.element:
                printed.setdefault((block, paragraph.element), []).extend(paragraph.text[a:b] for a, b in spans)
    expected = [
        "".join(paragraph.text.split())
        for block in script.blocks
        for paragraph in paragraphs(block, filler.layout, options.notes)
        if paragraph.kind is not Kind.PAGE_BREAK and paragraph.text.strip()
    ]
    found = ["".join("".join(rows).split()).removesuffix("(CONT'D)") for _, rows in sorted(printed.items(), key=_place)]
    assert "".join(found) == "".join(expected)


def _place(item):
    (block, element), _ = item
    return block, element.line


_INSERTS = st.sampled_from(["", "x", "\n", "\n\n", "\n\n===\n\n", " ^", "/*", "*/", "\n\nODA\nHi.\n\n", filler(20)])


@settings(max_examples=40)
@given(scripts, options, st.data())
def test_incremental_pagination_equals_a_full_one(text, options, data):
    script = Script(text)
    pagination = Pagination(script, options).finish()
    for _ in range(5):
        start = data.draw(st.integers(0, len(script.text)))
        end = min(start + data.draw(st.sampled_from([0, 1, 40, 2000])), len(script.text))
        script = script.apply(Edit(start, end, data.draw(_INSERTS)))
        pagination.update(script)
        if data.draw(st.booleans()):  # the next edit comes before the work is done
            pagination.step()
        else:
            assert starts(pagination) == starts(Pagination(Script(script.text), options))
    assert pagination.finish().count == len(list(PageFiller(script, options).pages()))


def test_an_edit_fills_only_the_pages_around_it(monkeypatch):
    script = Script((filler(50) + "INT. FERRY - DAY\n\n") * 200)
    pagination = Pagination(script, Options()).finish()
    filled, fill = [], PageFiller.fill
    monkeypatch.setattr(PageFiller, "fill", lambda self, place: filled.append(place) or fill(self, place))
    middle = pagination.offset_of(100) + 30
    pagination.update(script.apply(Edit(middle, middle, "\n\n[[a note]]\n\n")))
    assert pagination.finish().count == 201
    assert len(filled) <= 3


def test_changing_the_scripts_margins_paginates_again():
    script = Script("Title:\nLayout: page top=1\n\n" + filler(54))
    pagination = Pagination(script, Options()).finish()
    digit = script.text.index("1")
    pagination.update(script.apply(Edit(digit, digit + 1, "2")))
    assert pagination.finish().count == 2


def test_a_page_that_starts_inside_a_line_is_found_in_the_source():
    sentence = "**Nobody** [[who?]] had touched the old winch. "
    for layout in ("screenplay", "stage"):
        script = Script("!" + sentence * 150)
        pagination = Pagination(script, Options(layout)).finish()
        assert script.text[pagination.offset_of(2) - 9 :].startswith("winch. **Nobody")
        assert [pagination.page_at(pagination.offset_of(2) + step) for step in (-1, 0)] == [1, 2]


def test_a_paragraph_of_many_pages_is_read_once(monkeypatch):
    script, read, masked = Script("A *wet* rope.\n" * 540), [], source.masked
    monkeypatch.setattr(source, "masked", lambda text, spans: read.append(text) or masked(text, spans))
    assert [script.line_at(offset) for offset in starts(Pagination(script, Options()))] == list(range(1, 541, 54))
    assert len(read) == script.line_count
