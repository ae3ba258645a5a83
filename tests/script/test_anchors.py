import pytest

from playwright_ai.script import Anchor, Edit, Script
from playwright_ai.script.anchors import AnchorChange, Anchors
from playwright_ai.script.carrying import Cuts, carried
from playwright_ai.script.transaction import Transaction, written

FIRST = "INT. FERRY - DAY\n\nODA\n(too quickly)\nIt's fine.\n\n"
SECOND = "EXT. PIER - DAY\n\nRain falls on the empty pier.\n\nODA\n(too quickly)\nGo.\n\n"


class Page:
    def __init__(self, text, *marked):
        self.script = Script(text, [Anchor(at := text.index(each), at + len(each), "mark", each) for each in marked])
        self.cuts = Cuts()

    text = property(lambda self: self.script.text)
    anchors = property(lambda self: self.script.anchors)

    def apply(self, edit):
        self.script, undo = written(self.script, edit, [self.cuts])
        return undo

    def replay(self, transaction):
        self.script, undo = transaction.apply(self.script)
        return undo

    def swap(self, old, new):
        return self.apply(Edit(self.text.index(old), self.text.index(old) + len(old), new))

    def become(self, text):
        return self.apply(Edit.between(self.text, text))

    @property
    def marked(self):
        return [self.text[anchor.start : anchor.end] for anchor in self.anchors]


def test_the_writers_own_letters_are_never_marked():
    page = Page("a (too quickly) b", "(too quickly)")
    undo = [page.apply(Edit(at, at, "X")) for at in (15, 7, 2)]
    assert page.marked == ["(too ", "quickly)"]
    page.replay(undo[2])
    page.replay(undo[1])
    assert page.marked == ["(too quickly)"]


def test_one_undo_of_many_backspaces_brings_the_mark_back_but_retyping_does_not():
    page = Page("a (too) bc", "(too)")
    undo = [page.apply(Edit(end - 1, end)) for end in range(10, 1, -1)]
    redo = page.replay(Transaction.of(reversed(undo)))
    assert page.marked == ["(too)"]
    page.replay(redo)
    for at, letter in enumerate(" (too) bc", 1):
        page.apply(Edit(at, at, letter))
    assert page.marked == []


def test_marks_move_with_cut_and_paste():
    page = Page(FIRST + SECOND, "(too quickly)")
    page.swap(FIRST, "")
    assert page.marked == []
    page.apply(Edit(len(SECOND), len(SECOND), "\n" + FIRST.rstrip()))
    assert [anchor.start for anchor in page.anchors] == [page.text.rindex("(too quickly)")]


def test_marks_move_with_a_scene_that_one_wide_edit_moves():
    page = Page(FIRST + SECOND, "(too quickly)", "Rain falls on the empty pier.")
    page.become(SECOND + FIRST)
    assert page.marked == ["Rain falls on the empty pier.", "(too quickly)"]
    assert list(page.anchors)[1].start == page.text.rindex("(too quickly)")


def test_a_revision_keeps_the_surviving_words_and_a_replacement_none():
    page = Page(SECOND, "Rain falls on the empty pier.")
    page.swap("Rain falls on the empty pier.", "Snow falls on THE empty pier.")
    assert page.marked == [" falls on THE empty pier."]
    page.swap("Snow falls on THE empty pier.", "Bram ties the boat up.")
    assert page.marked == []


def test_a_new_anchor_displaces_only_those_of_its_kind_and_id():
    others = {Anchor(0, 10, "mark"), Anchor(2, 8, "emotion", "trust", "second"), Anchor(7, 7, "emotion", "joy")}
    change = AnchorChange(added=(Anchor(5, 10, "emotion", "fear"),))
    anchors, _ = Anchors([Anchor(0, 10, "emotion", "joy"), *others]).changed(change)
    assert set(anchors) == {Anchor(0, 5, "emotion", "joy"), Anchor(5, 10, "emotion", "fear"), *others}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("One.\n\n|Two ropes.\n", "One.\n\n|First. Two ropes.\n"),
        ("One.\n\n|Two ropes.\n", "One.\n\nNew.\n\n|Two ropes.\n"),
        ("One.\n\n|Two ropes.\n\nEnd.\n", "One.\n\n|End.\n"),
        ("One.\n\n|Two ropes.\n", "Gulls.\n\n|Fog.\n"),
        ("A wet rope. |A dry one.", "A very wet rope. |A dry one too."),
        ("|One.\n", "|New.\n\nOne.\n"),
        ("A\n\nB\n\n|C\n\nD\n\nE\n\n", "A\n\nB\n\n|D\n\nE\n\nC\n\n"),
    ],
)
def test_a_point_keeps_its_place_in_a_text_that_was_revised_elsewhere(old, new):
    point = Anchor(old.index("|"), old.index("|"), "point")
    assert [each.start for each in carried([point], old.replace("|", ""), new.replace("|", ""))] == [new.index("|")]
