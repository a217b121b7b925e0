"""The candidate on display and its threshold, which drives every tab."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QComboBox, QSlider, QStyle, QStyleOptionComboBox, QWidget

from engine.analysis import Analysis
from engine.choices import Rule, Threshold
from engine.predictions import Design
from engine.presentation.phrases import series_of
from engine.presentation.subject import subject
from engine.presentation.threshold_words import rounded_threshold
from engine.queries.settings import default_value, rules_for, threshold_scale
from engine.queries.thresholds import rule_words
from engine.study import Scale
from gui.forms.arranging import fill, row
from gui.forms.fields import Choice, check_box
from gui.forms.messages import Remark
from gui.results.colours import series_dot
from gui.results.typed_number import TypedNumber
from gui.session import Session
from gui.theme import THEME
from gui.widgets import label, tooltip

_POSITIONS = 1000
_AROUND_A_NAME = 54
# What the value of a rule is called, and its unit.
_VALUES = {
    Rule.SENSITIVITY: ("Sensitivity", "%"),
    Rule.ASSURED_SENSITIVITY: ("Sensitivity", "%"),
    Rule.SPECIFICITY: ("Specificity", "%"),
    Rule.COST: ("Cost of a miss", "×"),
}


class _Slider(QSlider):
    """A press anywhere on the groove takes the handle there."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(_POSITIONS)
        self.setSingleStep(_POSITIONS // 100)
        self.setPageStep(_POSITIONS // 10)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        along = round(event.position().x()) - handle // 2
        position = QStyle.sliderValueFromPosition(0, _POSITIONS, along, self.width() - handle)
        if event.button() is Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.setValue(position)
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        # Qt ends only a press that it took to be on the handle.
        self.setSliderDown(False)


class _Names(QComboBox):
    """A long name loses its middle, where Qt would cut off its end."""

    def initStyleOption(self, option: QStyleOptionComboBox, /) -> None:
        super().initStyleOption(option)
        room = self.width() - _AROUND_A_NAME
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideMiddle, room
        )


class ThresholdBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rule = Threshold(Rule.FIXED)
        self._threshold: float | None = None
        self.candidate = _Names()
        self.candidate.setAccessibleName("Model or test shown")
        self.candidate.setIconSize(QSize(12, 12))
        self.candidate.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.candidate.setMinimumWidth(120)
        self.candidate.setMaximumWidth(240)
        self._offered: list[tuple[str, str, bool]] = []
        self.slider = _Slider()
        self.slider.setAccessibleName("Threshold")
        self.slider.setToolTip(tooltip("Moves the threshold on every tab. You can also drag it on a figure."))
        self.slider.setMinimumWidth(60)
        self._direction = label(role="muted")
        self.number = TypedNumber("Threshold value", 72)
        self.rules = Choice("How the threshold is set")
        self.rules.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.rules.setMinimumWidth(140)
        self.rule_value = TypedNumber("Value of the rule", 50)
        self._value_name, self._value_unit = label(role="muted"), label(role="muted")
        self._value = row(self._value_name, self.rule_value, self._value_unit, spacing=5)
        self.exploratory = check_box(
            "Choose it on the test file (exploratory)",
            lambda: self._set(replace(self._rule, exploratory=self.exploratory.isChecked())),
            "A threshold chosen on the test file flatters the results, and is labelled as exploratory.",
        )
        self.remark = Remark(role="caution")
        parts = (
            label("Threshold", "muted"),
            self.slider,
            self._direction,
            self.number,
            self.rules,
            self._value,
        )
        self._setting = row(*parts, grow=self.slider)
        showing = row(label("Showing", "muted"), self.candidate)
        room = row(self._setting)
        line = fill(self, row(showing, room, spacing=20, grow=room), self.remark, spacing=6)
        line.insertWidget(1, self.exploratory, alignment=Qt.AlignmentFlag.AlignRight)
        self.candidate.activated.connect(lambda: session.choose(shown=self.candidate.currentData()))
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(lambda: self._set(self._rule))
        self.number.entered.connect(lambda number: self._set(Threshold(Rule.FIXED, number)))
        self.rules.chosen.connect(self._choose_rule)
        self.rule_value.entered.connect(self._set_rule_value)
        THEME.changed.connect(self._recolour)

    def reflect(self, analysis: Analysis, settled: bool) -> None:
        """Nothing comes or goes in the middle of a drag, or what is dragged would move under the mouse."""
        self._offer_candidates(analysis)
        scores = analysis.shown
        scale, point = threshold_scale(analysis, scores.key), subject(analysis).point
        self._setting.setVisible(scale is not None)
        self._rule, self._threshold = point.rule or Threshold(Rule.FIXED), point.threshold
        chosen = self._rule.rule is not Rule.FIXED
        if settled:
            self.remark.say(point.remark)
            self.exploratory.setVisible(chosen and analysis.predictions.design is Design.SECOND_FILE)
            self._value.setVisible(self._rule.rule in _VALUES)
        self.exploratory.setChecked(self._rule.exploratory)
        if scale is None or point.threshold is None:
            return
        if not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(_POSITIONS * scale.position(point.threshold)))
        self._direction.setText("≥" if point.higher_is_positive else "≤")
        side = "above" if point.higher_is_positive else "below"
        self.number.setToolTip(
            tooltip(f"A score at or {side} this counts as {analysis.predictions.classes[-1]}.")
        )
        if scores.scale is Scale.PROBABILITY:
            self.number.allow(
                lambda number: 0 <= number <= 1, "a probability from 0 to 1, or 30%", shares=True
            )
        else:
            self.number.allow(lambda _: True, "a number")
        self.number.show_value(
            rounded_threshold(subject(analysis), point.threshold) if chosen else point.threshold
        )
        self._offer_rules(analysis)

    def _offer_candidates(self, analysis: Analysis) -> None:
        offered = [(key, scores.name, THEME.dark) for key, scores in analysis.predictions.scores.items()]
        if offered != self._offered:
            self._offered = offered
            self.candidate.clear()
            for key, name, _ in offered:
                self.candidate.addItem(name, key)
        for place, (key, _, _) in enumerate(offered):
            self.candidate.setItemIcon(place, series_dot(series_of(analysis, key)))
        self.candidate.setCurrentIndex(self.candidate.findData(analysis.shown.key))
        self.candidate.setToolTip(tooltip(analysis.shown.name))

    def _recolour(self) -> None:
        if self._session.analysis and self._session.analysis.predictions.scores:
            self._offer_candidates(self._session.analysis)

    def _offer_rules(self, analysis: Analysis) -> None:
        rules = rules_for(analysis, analysis.shown.key)
        self.rules.offer(
            ("A fixed value" if rule is Rule.FIXED else rule_words(self._with_rule(rule)), rule)
            for rule in rules
        )
        self.rules.show_value(self._rule.rule)
        self.rules.setToolTip(tooltip(self.rules.currentText()))
        if self._rule.rule in _VALUES and self._rule.value is not None:
            name, unit = _VALUES[self._rule.rule]
            self._value_name.setText(name)
            self._value_unit.setText(unit)
            if unit == "%":
                self.rule_value.allow(lambda number: 0 < number <= 100, "a percentage above 0, up to 100")
            else:
                self.rule_value.allow(lambda number: number > 0, "a number above 0")
            self.rule_value.show_value(self._rule.value * (100 if unit == "%" else 1))

    def _with_rule(self, rule: Rule) -> Threshold:
        """The value that the user gave stays with a rule that takes the same kind."""
        if rule is Rule.FIXED:
            return Threshold(rule, self._threshold)
        same = rule in _VALUES and _VALUES[rule] == _VALUES.get(self._rule.rule)
        return Threshold(rule, self._rule.value if same else default_value(rule), self._rule.exploratory)

    def _choose_rule(self) -> None:
        self._set(self._with_rule(self.rules.value))

    def _set_rule_value(self, number: float) -> None:
        self._set(replace(self._rule, value=number / 100 if self._value_unit.text() == "%" else number))

    def _slide(self, position: int) -> None:
        analysis = self._session.analysis
        if analysis and (scale := threshold_scale(analysis, analysis.shown.key)):
            threshold = Threshold(Rule.FIXED, scale.threshold(position / _POSITIONS))
            self._set(threshold, settled=not self.slider.isSliderDown())

    def _set(self, threshold: Threshold, settled: bool = True) -> None:
        if analysis := self._session.analysis:
            self._session.set_threshold(analysis.shown.key, threshold, settled)
