"""What is drawn over an arc: the parts not read yet, the seams between shared scenes, and the findings."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.findings import Finding, FindingKind, names_of
from playwright_ai.emotions.study import Picture
from playwright_ai.emotions.timeline import Span
from playwright_ai.gui.theme import Theme

LANES = {emotion: lane for lane, emotion in enumerate(Emotion)}
_LEAST_WIDTH = 4  # pixels, so that a span of one moment shows
_BAR_NAMES = {FindingKind.FLAT: "flat", FindingKind.ABSENCE: "absent"}


class Annotations:
    """`chart` is the rectangle of the lanes, in pixels."""

    def __init__(self, painter: QPainter, chart: QRectF, picture: Picture, theme: Theme) -> None:
        self._painter, self._chart, self._picture, self._theme = painter, chart, picture, theme
        self._scale, self._lane_height = chart.width() / (picture.axis.length or 1), chart.height() / len(LANES)

    def unread(self, spans: list[Span]) -> None:
        for span in spans:
            self._painter.fillRect(self._column(span), QBrush(self._theme.rule, Qt.BrushStyle.BDiagPattern))

    def seams(self) -> None:
        self._painter.setPen(self._theme.rule)
        for x in (self._chart.left() + self._scale * self._picture.axis.edges[1:-1]).tolist():
            self._painter.drawLine(QLineF(x, self._chart.top(), x, self._chart.bottom()))

    def highlight(self, span: Span) -> None:
        colour = QColor(self._theme.accent)
        colour.setAlpha(36)
        self._painter.fillRect(self._column(span), colour)

    def findings(self) -> None:
        """The peaks come last, so that nothing crosses their numbers."""
        findings, badges = self._picture.findings, list[QRectF]()
        named = list(zip(findings, names_of(findings), strict=True))
        for finding, name in sorted(named, key=lambda each: each[0].kind is FindingKind.PEAK):
            colour = self._theme.ink if finding.character == self._picture.arcs[0].name else self._theme.accent
            if finding.before and finding.emotion:
                self._turn(self._x(finding), LANES[finding.before], LANES[finding.emotion], colour)
            elif finding.emotion:
                badges.append(badge := self._room_for_badge(self._x(finding), LANES[finding.emotion], badges))
                self._painter.setPen(QPen(colour, 1.2))
                self._painter.setBrush(self._theme.paper)
                self._painter.drawEllipse(badge)
                self._painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, name.split()[-1])
            else:
                self._bar(finding)

    def _room_for_badge(self, x: float, lane: int, taken: list[QRectF]) -> QRectF:
        """Just beside its moment, on whichever side is free."""
        size = self._painter.fontMetrics().height()
        places = [QRectF(x + step * size, self._y(lane), size, size) for step in (0.4, -1.4, 1.5, -2.5)]
        places = [each for each in places if self._chart.left() <= each.left() and each.right() <= self._chart.right()]
        return min(places, key=lambda each: sum(map(each.intersects, taken)), default=QRectF())

    def _turn(self, x: float, old: int, new: int, colour: QColor) -> None:
        """An arrow from one lane to the other. Its pale edge lets it show over a curve of any colour."""
        start, end = self._y(old + 0.7), self._y(new + 0.7)
        back = end + (8 if start > end else -8)
        self._painter.setPen(QPen(colour, 1, Qt.PenStyle.DotLine))
        self._painter.drawLine(QLineF(x, start, x, end))
        self._painter.setPen(self._theme.panel)
        self._painter.setBrush(colour)
        self._painter.drawEllipse(QPointF(x, start), 3, 3)
        self._painter.drawPolygon([QPointF(x - 5, back), QPointF(x + 5, back), QPointF(x, end)])

    def _bar(self, finding: Finding) -> None:
        """In the neutral lane."""
        box, name = self._column(finding.span), _BAR_NAMES[finding.kind]
        box.setTop(self._y(LANES[Emotion.NEUTRAL] + 0.05))
        box.setHeight(self._painter.fontMetrics().height())
        self._painter.fillRect(box, self._theme.found if finding.kind is FindingKind.FLAT else self._theme.desk)
        if box.width() > self._painter.fontMetrics().horizontalAdvance(name):
            self._painter.setPen(self._theme.ink)
            self._painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)

    def _column(self, span: Span) -> QRectF:
        left, right = (self._chart.left() + self._scale * self._picture.axis.x_of(span)).tolist()
        spare = max(_LEAST_WIDTH - (right - left), 0)
        return QRectF(left - spare / 2, self._chart.top(), right - left + spare, self._chart.height()) & self._chart

    def _x(self, finding: Finding) -> float:
        axis = self._picture.axis
        return self._chart.left() + self._scale * float(axis.x_of(axis.timeline.position(finding.line)))

    def _y(self, lanes: float) -> float:
        return self._chart.top() + lanes * self._lane_height
