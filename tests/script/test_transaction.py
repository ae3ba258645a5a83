from hypothesis import given
from hypothesis import strategies as st

from playwright_ai.script import Anchor, Edit, Script
from playwright_ai.script.anchors import AnchorChange
from playwright_ai.script.carrying import Cuts, spliced
from playwright_ai.script.transaction import Transaction, edits_between, written

TEXT = "INT. FERRY - DAY\n\nODA\n(low)\nIt's fine.\n\nRain falls on the pier.\n"
texts = st.text("ab \nODA🎬", max_size=8) | st.sampled_from(["Rain falls on the pier.", "Snow falls on the pier."])


def stretches(length):
    ends = st.tuples(st.integers(0, length), st.sampled_from([0, 0, 1, 4, 25]))
    return ends.map(lambda drawn: (drawn[0], min(sum(drawn), length)))


def anchors(length):
    labels = st.sampled_from("km"), st.sampled_from([None, [1]]), st.sampled_from(["", "a", "b"])
    return st.builds(lambda place, *label: Anchor(*place, *label), stretches(length), *labels)


@st.composite
def transactions(draw, length):
    steps = []
    for _ in range(draw(st.integers(0, 5))):
        if draw(st.booleans()):
            steps.append(Edit(*draw(stretches(length)), draw(texts)))
            length += steps[-1].growth
        else:
            steps.append(AnchorChange(tuple(draw(st.lists(anchors(length), max_size=2))), (draw(anchors(length)),)))
    return Transaction(tuple(steps))


scripts = st.lists(anchors(len(TEXT)), max_size=8).map(
    lambda found: Transaction(tuple(AnchorChange(added=(each,)) for each in found)).apply(Script(TEXT))[0]
)


def state(script):
    return script.text, list(script.anchors)


@given(scripts, st.data())
def test_a_composed_transaction_does_what_its_parts_do_and_is_undone_and_redone_exactly(script, data):
    first = data.draw(transactions(len(TEXT)))
    middle, _ = first.apply(script)
    second = data.draw(transactions(len(middle.text)))
    end, undo = Transaction.of([first, second]).apply(script)
    assert state(end) == state(second.apply(middle)[0]) == state(Script(*state(end)))
    back, redo = undo.apply(end)
    assert state(back) == state(script)
    assert state(redo.apply(back)[0]) == state(end)


@given(scripts, st.data())
def test_ranges_stay_on_their_characters_and_points_where_positions_map_to(script, data):
    def by_character(script):
        ranges = [each for each in script.anchors if not each.is_point]
        return [
            sorted(repr(each[2:]) for each in ranges if each.start <= at < each.end) for at in range(len(script.text))
        ]

    edits, expected = Transaction(tuple(data.draw(transactions(len(TEXT))).edits)), by_character(script)
    for edit in edits.edits:
        expected[edit.start : edit.end] = [[]] * len(edit.text)
    after, _ = edits.apply(script)
    assert by_character(after) == expected
    points = {(edits.map(each.start), each.kind, each.id) for each in script.anchors if each.is_point}
    assert {(each.start, each.kind, each.id) for each in after.anchors if each.is_point} == points
    start, end = data.draw(stretches(len(after.text)))
    near = [each for each in after.anchors.of("k") if each.start <= end and each.end >= start]
    assert after.anchors.of("k").touching(start, end) == near


@given(scripts, st.data())
def test_undoing_what_was_written_also_undoes_what_the_rules_did(script, data):
    after, undoing, cuts = script, [], Cuts()
    for edit in data.draw(transactions(len(TEXT))).edits:
        after, undo = written(after, edit, [cuts])
        undoing.insert(0, undo)
        assert all(0 <= each.start <= each.end <= len(after.text) for each in after.anchors)
    assert state(Transaction.of(undoing).apply(after)[0]) == state(script)


@given(scripts, transactions(len(TEXT)))
def test_the_edits_between_two_texts_give_the_same_script_in_turn_as_at_once(script, transaction):
    text = transaction.apply(script)[0].text
    edits = edits_between(TEXT, text)
    in_turn, _ = Transaction(tuple(edits)).apply(script)
    assert in_turn.text == text
    assert state(spliced(script, edits)) == state(in_turn)
