from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from playwright_ai.pages.breaks import PageFiller
from playwright_ai.pages.layout import Paper
from playwright_ai.pages.lettering import between
from playwright_ai.pages.locks import page_locks, unlock_pages, with_page_locks
from playwright_ai.pages.options import Options
from playwright_ai.pages.pagination import Pagination, first_row
from playwright_ai.production.locking import lock_pages
from playwright_ai.production.taking import updated
from playwright_ai.production.tracking import Tracker
from playwright_ai.script import Edit, Script
from playwright_ai.script.transaction import written
from tests.pages.support import filler, options, scripts
from tests.production.support import full_pages, headers, locked, printed, revising, rows, starred, swapped

PAGES = full_pages("hull", "deck", "mast", "keel")
BLUE, PINK = "Blue Rev. (03/02/27)", "Pink Rev. (03/02/27)"


def labels(script, **options):
    return [page.label for page in PageFiller(script, Options(**options)).pages()]


def inked(script, options):
    return [
        (
            page.label,
            [
                (row, text.text[a:b])
                for top, _, text, spans in page.pieces
                for row, (a, b) in enumerate(spans, top)
                if a < b
            ],
        )
        for page in PageFiller(script, options).pages()
    ]


@pytest.mark.parametrize("change", [swapped, lambda script, old, new: updated(script, script.text.replace(old, new))])
def test_overflow_gets_letters_a_short_page_stays_short_and_vanished_pages_merge(change):
    script = revising(locked(PAGES))
    longer = change(script, "deck row 2.", rows("new", 60))
    assert headers(longer, revised=True) == [f"{BLUE}  2.", f"{BLUE}  2A.", f"{BLUE}  2B."]
    assert printed(longer)[-2:] == printed(script)[-2:]
    shorter = change(script, rows("deck again", 26) + "\n\n", "")
    assert starred(shorter) == ["deck row 25."]
    assert printed(shorter)[2:] == printed(script)[2:]
    script = revising(lock_pages(Script(PAGES), Options()))
    merged = change(script, full_pages("mast"), "")
    assert labels(merged) == ["1", "2-3", "4"]
    assert headers(merged, revised=True) == headers(merged, pages="3") == [f"{BLUE}  2-3."]
    assert labels(unlock_pages(merged)) == ["1", "2", "3"]


def test_the_next_revision_locks_the_new_pages_and_reissues_only_its_own():
    script = revising(swapped(revising(locked(PAGES)), "deck row 2.", rows("new", 10)))
    blue = printed(script)
    script = swapped(script, "deck row 4.", rows("newer", 30))
    assert labels(script) == ["1", "2", "2aA", "2A", "3", "4"]
    assert headers(script, revised=True) == [f"{PINK}  2.", f"{PINK}  2aA."]
    assert printed(script)[3:] == blue[2:] and blue[2][0] == f"{BLUE}  2A."
    assert labels(swapped(script, "keel row 4.", rows("end", 30)))[-2:] == ["4", "5"]


def test_a_page_keeps_its_continued_and_its_half_of_a_speech():
    script = locked(filler(48) + "ODA\n" + "Mind the gap, all of you. " * 8 + "\n\n" + filler(46) + "Fog.\n\nODA\nGo.")
    before = printed(script)
    assert (before[0][-1], before[1][1], before[2][1]) == ("(MORE)", "ODA (CONT'D)", "ODA (CONT'D)")
    after = printed(swapped(swapped(script, "Row 01.\nRow 02.\n", ""), "Fog.", "BRAM\nNo."))
    assert after[0][-1] == "(MORE)" and after[1][:5] == before[1][:5] and after[-1] == before[2]


def test_pages_keep_the_paper_and_layout_they_were_locked_in():
    script = lock_pages(Script(filler(200)), Options("stage", Paper.A4))
    assert printed(script) == printed(Script(filler(200)), layout="stage", paper=Paper.A4)


def test_a_lock_inside_a_word_breaks_before_the_word():
    assert printed(with_page_locks(Script("A wet rope."), [(0, "1"), (8, "2")])) == [["A wet"], ["2.", "rope."]]


@settings(max_examples=60)
@given(scripts, options)
def test_locking_changes_no_page(text, options):
    script, options = Script(text), replace(options, notes=False)
    assume(before := inked(script, options))
    assert inked(lock_pages(script, options), options) == before


_PARAGRAPHS = st.sampled_from(["INT. HULL - DAY", "ODA\n{0}", "BRAM\n(low)\n{0}\n(high)\n{0}", "{0}", "{0}", "CUT TO:"])


@settings(max_examples=60)
@given(st.lists(st.tuples(_PARAGRAPHS, st.integers(1, 40)), min_size=15, max_size=30), st.data())
def test_no_edit_changes_any_locked_page_but_its_own(paragraphs, data):
    def prose(name, count):
        return " ".join(f"The rope{name}x{number} is *wet*." for number in range(count))

    script = revising(locked("\n\n".join(each.format(prose(at, n)) for at, (each, n) in enumerate(paragraphs))))
    starts = [*(lock.offset for lock in page_locks(script)), len(script.text)]
    page = data.draw(st.integers(0, len(starts) - 2))
    # Whole sentences and paragraphs: turning a speech into action rightly changes its half overleaf too.
    places = [at for at in range(starts[page], starts[page + 1]) if script.text.startswith("The rope", at)]
    assume(places)
    start = data.draw(st.sampled_from(places))
    end = data.draw(st.sampled_from([at for at in places if at >= start and "\n" not in script.text[start:at]]))
    new = data.draw(st.sampled_from(["", "Gulls. ", prose("new", 90) + " ", "Gulls.\nFog. "]))
    before, after = printed(script), printed(written(script, Edit(start, end, new), [Tracker()])[0])
    later = len(before) - page - 1
    assert after[:page] == before[:page] and after[len(after) - later :] == before[page + 1 :]


@settings(max_examples=40)
@given(scripts, st.data())
def test_the_editors_pages_are_the_printed_ones_and_every_word_prints_once(text, data):
    assume(inked(Script(text), Options()))
    script = lock_pages(Script(text), Options())
    pagination = Pagination(script, Options()).finish()
    for _ in range(4):
        start = data.draw(st.integers(0, len(script.text)))
        end = min(start + data.draw(st.sampled_from([0, 1, 40, 4000])), len(script.text))
        new = data.draw(st.sampled_from(["", "x", "\n\n", "\n\n===\n\n", " ^", "/*", "*/", filler(70)]))
        pagination.update(script := written(script, Edit(start, end, new))[0])
        pages = list(PageFiller(script, Options()).pages())
        found = [(pagination.label(n), pagination.offset_of(n)) for n in range(1, pagination.finish().count + 1)]
        assert found == [(page.label, first_row(script, page)[1]) for page in pages]
        assert len({page.label for page in pages}) == len(pages)
        assert _letters(script) == _letters(script.marked(()))
        if pages and data.draw(st.booleans()):
            script = lock_pages(script, Options())
            pagination = Pagination(script, Options()).finish()
            assert labels(script) == [page.label for page in pages]


def _letters(script):
    pieces = [piece for page in PageFiller(script, Options(continueds=False)).pages() for piece in page.pieces]
    own = sorted((piece for piece in pieces if piece.paragraph.element), key=lambda piece: piece.block)
    return "".join("".join(piece.paragraph.text[a:b].split()) for piece in own for a, b in piece.spans)


@pytest.mark.parametrize(
    "case",
    [
        "10 10A 11", "10A 10B 11", "10 10aA 10A", "10aA 10bA 10A", "10 10aaA 10aA", "10A 10aB 10B", "10 10A 10C",
        "10Z 10AA 11", "- A1 1", "A1 B1 1", "- aA1 A1", "12 13 -", "5 6 7", "1.1 1.1A 1.2", "09 10 -", "IV IVA V",
        "1 2 11", "- 1 5",
    ],
)  # fmt: skip
def test_a_name_is_fitted_between_two(case):
    previous, expected, following = (each.strip("-") for each in case.split())
    assert between(previous, following, {previous.upper(), following.upper()}) == expected
