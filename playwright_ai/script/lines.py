"""A block's lines as they read without notes and boneyard, each knowing where its characters came from."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field

from playwright_ai.script.elements import Note, Run, Span, Style
from playwright_ai.script.emphasis import emphasis_spans, has_marks
from playwright_ai.script.scanner import BLANK_LINES

Spans = defaultdict[int, list[Span]]


@dataclass(slots=True)
class Line:
    text: str
    first: int  # source lines; they differ when a note or boneyard spans a line end
    last: int
    # Where hidden text was cut out: (position in `text`, source line, source column) of each piece that is left.
    pieces: list[tuple[int, int, int]] = field(default_factory=list)

    def mark(self, start: int, end: int, style: Style, spans: Spans) -> None:
        """Records a style for a range of `text` at its place in the source."""
        if not self.pieces:
            if start < end:
                spans[self.first].append(Span(start, end, style))
            return
        index = bisect_right(self.pieces, start, key=lambda piece: piece[0]) - 1
        while start < end:
            position, line, column = self.pieces[index]
            index += 1
            stop = min(end, self.pieces[index][0]) if index < len(self.pieces) else end
            spans[line].append(Span(column + start - position, column + stop - position, style))
            start = stop

    def read(self, start: int, end: int, spans: Spans) -> list[Run]:
        """The printed runs of a range of `text`, recording its emphasis."""
        content = self.text[start:end]
        if not has_marks(content):
            return [Run(content, Style.PLAIN)]
        runs = []
        for span in emphasis_spans(content):
            if span.style:
                self.mark(start + span.start, start + span.end, span.style, spans)
            if span.style is not Style.MARK:
                runs.append(Run(content[span.start : span.end], span.style))
        return runs


def visible_lines(text: str, hidden: list[Span], spans: Spans) -> tuple[list[Line], list[Note]]:
    """A line that holds only notes or boneyard is left out, so it neither ends a speech nor starts one.

    Whole paragraphs in the boneyard leave a blank line, which keeps those on either side apart.
    """
    if not hidden:
        return [Line(row, number, number) for number, row in enumerate(text.split("\n"))], []

    lines: list[Line] = []
    notes = []
    parts: list[str] = []
    pieces: list[tuple[int, int, int]] = []
    number = column = length = position = 0
    interrupted = parted = False

    def finish_line() -> None:
        nonlocal parts, pieces, length, interrupted, parted
        visible = "".join(parts)
        if not interrupted:
            lines.append(Line(visible, number, number))
        elif visible.strip():
            lines.append(Line(visible.rstrip(), pieces[0][1], pieces[-1][1], pieces))  # or "CUT TO: [[why]]" is action
        elif parted:
            lines.append(Line("", number, number))
        parts, pieces, length, interrupted, parted = [], [], 0, False, False

    for span in [*hidden, Span(len(text), len(text), Style.PLAIN)]:
        for index, row in enumerate(text[position : span.start].split("\n")):
            if index:
                finish_line()
                number, column = number + 1, 0
            if row:
                parts.append(row)
                pieces.append((length, number, column))
                length, column = length + len(row), column + len(row)
        if not span.style:
            break
        interrupted, position = True, span.end
        source = text[span.start : span.end]
        parted = parted or (span.style is Style.BONEYARD and bool(BLANK_LINES.search(source)))
        if span.style is Style.NOTE:
            notes.append(Note("\n".join(row.strip() for row in source[2:-2].split("\n")), number))
        for index, row in enumerate(source.split("\n")):
            if index:
                number, column = number + 1, 0
            if row:
                spans[number].append(Span(column, column + len(row), span.style))
            column += len(row)
    finish_line()
    return lines, notes
