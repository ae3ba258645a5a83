"""A picture as one page of a PDF: the curves, and under them the findings."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from playwright_ai.emotions.arcs import runs
from playwright_ai.emotions.colours import COLOURS
from playwright_ai.emotions.emotion import PLUTCHIK
from playwright_ai.emotions.findings import FindingKind, names_of
from playwright_ai.emotions.study import Picture
from playwright_ai.formats.pdf.writer import write_document
from playwright_ai.pages.drawing import Bookmark, Document, Shape, Sheet, Text, baseline_of, label
from playwright_ai.pages.layout import COLUMN_POINTS, POINTS_PER_INCH, ROW_POINTS, Align, Paper, Setting
from playwright_ai.pages.wrap import width, wrap
from playwright_ai.script import Style
from playwright_ai.script.files import write_atomically

_MARGIN, _LEFT, _RIGHT = (
    43.0,
    137.0,
    566.0,
)  # points: the left edge of the text, and both of the chart
_TOP = 0.6  # inches above the first row
_ROWS, _CHART_ROW, _LOWEST_FOOT, _FINDING_ROWS = 59, 4, 30, 2.3
_POINTS = 430  # of a curve
_RULE, _INK, _AWAY = "#c4c4c4", "#000000", "#f0f0f0"


def save_pictures(title: str, pictures: Sequence[Picture], path: Path, paper: Paper) -> tuple[str, ...]:
    """Returns warnings."""
    written = write_document(Document([_sheet(title, picture) for picture in pictures], paper, title))
    write_atomically(path, written.data)
    return written.warnings


def _sheet(title: str, picture: Picture) -> Sheet:
    """The chart takes the room that the findings leave. A picture has few enough of them for one page."""
    sheet = Sheet(bookmarks=[Bookmark(picture.title, 0, False)])
    scope = picture.scope + (f"; the line is {picture.arcs[1].name}" if len(picture.arcs) > 1 else "")
    scope += "; shaded where absent" * any(each.kind is FindingKind.ABSENCE for each in picture.findings)
    sheet.texts.append(_text(": ".join(filter(None, (title, picture.title))), 0, style=Style.BOLD))
    sheet.texts.append(_text(scope[0].upper() + scope[1:], 1))
    foot = min(_ROWS - 4 - _FINDING_ROWS * len(picture.findings), _LOWEST_FOOT)
    if picture.axis.spans:
        _add_axis(sheet, picture, foot)
        _add_curves(sheet, picture, (foot - _CHART_ROW) / len(PLUTCHIK))
    sheet.texts += _findings(picture, foot + 2.5)
    return sheet


def _add_axis(sheet: Sheet, picture: Picture, foot: float) -> None:
    """With the outermost sections above, the pages below, and absences shaded."""
    axis, top, bottom = picture.axis, _y(_CHART_ROW), _y(foot)
    scale = (_RIGHT - _LEFT) / axis.length
    for finding in picture.findings:
        if finding.kind is FindingKind.ABSENCE:
            left, right = (_LEFT + scale * axis.x_of(finding.span)).tolist()
            sheet.shapes.append(Shape([(left, top), (right, top), (right, bottom), (left, bottom)], fill=_AWAY))
    sections = axis.placed([each for each in axis.timeline.divisions if each.depth])
    outermost = min((each.depth for each, _, _ in sections), default=0)
    for section, start, end in sections:
        left, right = _LEFT + scale * start, _LEFT + scale * end
        if section.depth == outermost:
            sheet.shapes.append(Shape([(left, top - ROW_POINTS), (left, bottom)], _RULE))
            if right - left > 5 * COLUMN_POINTS:
                sheet.texts.append(_text(section.title, _CHART_ROW - 1, left + 2, right - 2))
    sheet.texts.append(_text("page", foot + 0.4, _MARGIN, _LEFT - 20, align=Align.RIGHT))
    for start, name in axis.page_ticks(10):
        left = _LEFT + scale * start
        sheet.shapes.append(Shape([(left, bottom), (left, bottom + 3)], _INK))
        sheet.texts.append(_text(name, foot + 0.4, left - 28, left + 28, align=Align.CENTER))


def _add_curves(sheet: Sheet, picture: Picture, lane_rows: float) -> None:
    """A shape for each hill, since a line along the floor would hide whose it is."""
    curves = [arc.curves(picture.axis, _POINTS)[1] for arc in picture.arcs]
    x = np.linspace(_LEFT, _RIGHT, _POINTS).tolist()
    for lane, emotion in enumerate(PLUTCHIK):
        row = _CHART_ROW + (lane + 1) * lane_rows
        floor = _y(row)
        sheet.texts.append(_text(emotion, row - 1, _MARGIN, _LEFT - 4, align=Align.RIGHT))
        sheet.shapes.append(Shape([(_LEFT, floor), (_RIGHT, floor)], _RULE))
        for is_second, heights in enumerate(curves):
            points = list(zip(x, (floor - lane_rows * ROW_POINTS * heights[:, lane]).tolist(), strict=True))
            for start, stop in runs(heights[:, lane] > 0.01):
                hill = [(x[start], floor), *points[start:stop], (x[stop - 1], floor)]
                sheet.shapes.append(Shape(hill, _INK) if is_second else Shape(hill, fill=COLOURS[emotion]))
    if len(picture.arcs) == 1:  # two characters' numbers would collide
        sheet.texts += _peak_numbers(picture, lane_rows)


def _peak_numbers(picture: Picture, lane_rows: float) -> Iterator[Text]:
    axis = picture.axis
    for number, peak in enumerate((each for each in picture.findings if each.kind is FindingKind.PEAK), 1):
        x = _LEFT + (_RIGHT - _LEFT) * float(axis.x_of(axis.timeline.position(peak.line))) / axis.length
        row = _CHART_ROW + (PLUTCHIK.index(peak.emotion) + 1 - peak.size) * lane_rows - 0.5
        yield _text(str(number), row, x + 4, x + 18, style=Style.BOLD)


def _findings(picture: Picture, row: float) -> Iterator[Text]:
    indent = _MARGIN + 9 * COLUMN_POINTS
    for finding, name in zip(picture.findings, names_of(picture.findings), strict=True):
        place = f"p. {finding.page}, line {finding.line}"
        yield _text(name, row, style=Style.BOLD)
        yield _text(picture.summary_of(finding), row, indent, _RIGHT - (len(place) + 1) * COLUMN_POINTS)
        yield _text(place, row, align=Align.RIGHT)
        yield _text(finding.text, row + 1, indent, style=Style.ITALIC)
        row += _FINDING_ROWS
    if picture.caveat:
        yield _text(picture.caveat, row)


def _text(
    text: str,
    row: float,
    left: float = _MARGIN,
    right: float = _RIGHT,
    align: Align = Align.LEFT,
    style: Style = Style.PLAIN,
) -> Text:
    """Cut short if it doesn't fit."""
    columns = int((right - left) / COLUMN_POINTS)
    if width(text) > columns:
        text = text[: wrap(text, columns - 1, columns - 1, 1)[0][1]] + "…"
    setting = Setting(left / POINTS_PER_INCH, right / POINTS_PER_INCH, align=align, style=style)
    return label(text, setting, baseline_of(row, _TOP))


def _y(row: float) -> float:
    """Of a row's top."""
    return _TOP * POINTS_PER_INCH + row * ROW_POINTS
