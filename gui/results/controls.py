"""The options beside a view: a small widget for each field of `Choices` that the view names."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QWidget

from engine.analysis import Analysis
from engine.choices import Shares
from engine.descriptions import Form
from engine.presentation.model.coefficients import stepped
from engine.presentation.model.effect import effect_predictor, effect_predictors
from engine.presentation.model.steps import steps_of
from engine.presentation.performance.density import shown_class
from engine.queries.settings import subgroup_columns
from gui.forms.fields import Choice, check_box, named
from gui.results.typed_number import TypedNumber
from gui.session import Session
from gui.widgets import label

Options = Callable[[Analysis], Iterable[tuple[str, Any]]]

_WIDEST_LIST = 200


class Control(QWidget):
    def __init__(self, *parts: QWidget) -> None:
        super().__init__()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(6)
        for part in parts:
            layout.addWidget(part)

    def reflect(self, analysis: Analysis) -> bool:
        """Shows the present choice. Gives whether there is anything to choose."""
        raise NotImplementedError


class _Tick(Control):
    def __init__(self, text: str, explanation: str, session: Session, field: str) -> None:
        self._field = field
        self._box = check_box(
            text, lambda: session.choose(True, **{field: self._box.isChecked()}), explanation
        )
        super().__init__(self._box)

    def reflect(self, analysis: Analysis) -> bool:
        self._box.setChecked(getattr(analysis.choices, self._field))
        return True


class _List(Control):
    def __init__(
        self,
        name: str,
        options: Options,
        session: Session,
        field: str,
        current: Callable[[Analysis], object] | None = None,
    ) -> None:
        """Without `current`, a choice that is not on offer stands for the first that is."""
        self._options = options
        self._current = current or (lambda analysis: getattr(analysis.choices, field))
        self._list = Choice(name)
        self._list.chosen.connect(lambda: session.choose(True, **{field: self._list.value}))
        super().__init__(label(name, "muted"), self._list)

    def reflect(self, analysis: Analysis) -> bool:
        _offer(self._list, self._options(analysis))
        self._list.show_value(self._current(analysis))
        self._list.setCurrentIndex(max(0, self._list.currentIndex()))
        return self._list.count() > 1


class _Percentage(Control):
    def __init__(self, name: str, session: Session, field: str, hint: str = "") -> None:
        self._field = field
        self._number = TypedNumber(f"{name} in per cent", 84 if hint else 54, hint)
        self._number.allow_percentages()
        self._number.entered.connect(lambda number: session.choose(True, **{field: number / 100}))
        self._number.emptied.connect(lambda: session.choose(True, **{field: None}))
        super().__init__(label(name, "muted"), self._number, label("%", "muted"))

    def reflect(self, analysis: Analysis) -> bool:
        share = getattr(analysis.choices, self._field)
        self._number.show_value(None if share is None else 100 * share)
        return True


class _Steps(Control):
    """The rise that one predictor's odds ratio is stated for."""

    def __init__(self, session: Session, _: str) -> None:
        self._session = session
        self._predictor = Choice("Predictor whose step is set")
        self._step = TypedNumber("Step", 84)
        self._unit = label(role="muted")
        self._predictor.chosen.connect(lambda: session.analysis and self.reflect(session.analysis))
        self._step.entered.connect(self._set)
        words = [label(text, "muted") for text in ("Odds ratio of", "per")]
        super().__init__(words[0], self._predictor, words[1], self._step, self._unit)

    def reflect(self, analysis: Analysis) -> bool:
        coefficients = stepped(analysis)
        _offer(self._predictor, named(coefficients))
        if coefficient := coefficients.get(self._predictor.value):
            factor = coefficient.form is Form.LOG
            self._step.allow(
                lambda step: step > factor, f"a {'factor above 1' if factor else 'step above 0'}"
            )
            self._step.show_value(steps_of(analysis).of(coefficient))
            self._unit.setText("-fold rise" if factor else coefficient.unit)
        return bool(coefficients)

    def _set(self, step: float) -> None:
        self._session.choose(steps={**self._session.choices.steps, self._predictor.value: step})


def _offer(choice: Choice, options: Iterable[tuple[str, Any]]) -> None:
    pairs = list(options)
    choice.offer(pairs)
    longest = max((text for text, _ in pairs), key=len, default="")
    choice.setFixedWidth(min(_WIDEST_LIST, choice.fontMetrics().horizontalAdvance(longest) + 52))


def _rows(analysis: Analysis) -> list[tuple[str, bool]]:
    candidate = analysis.evaluation.candidates[analysis.shown.key]
    return [("Held-out", False), *[("Training", True)] * (candidate.training is not None)]


_SHARES = (("Counts", Shares.COUNTS), ("Share of row", Shares.OF_ROW), ("Share of column", Shares.OF_COLUMN))

CONTROLS: dict[str, Callable[[Session, str], Control]] = {
    "training_rows": partial(_List, "Rows", _rows),
    "shares": partial(_List, "Show", lambda _: _SHARES),
    "totals": partial(_Tick, "Totals", "Add the total of each row and column."),
    "smoothed": partial(_Tick, "Smoothed curve", "Add the binormal curve that fits these scores."),
    "band": partial(_Tick, "Confidence band", "Shade where the true curve is likely to lie."),
    "prevalence": partial(_Percentage, "Prevalence", hint="as found"),
    "rule_out_sensitivity": partial(_Percentage, "Rule out at sensitivity"),
    "rule_in_specificity": partial(_Percentage, "Rule in at specificity"),
    "subgroup": partial(_List, "Split by", lambda analysis: named(subgroup_columns(analysis))),
    "shown_class": partial(
        _List, "Class", lambda analysis: named(analysis.predictions.classes), current=shown_class
    ),
    "effect_predictor": partial(
        _List, "Predictor", lambda analysis: named(effect_predictors(analysis)), current=effect_predictor
    ),
    "steps": _Steps,
}


class Controls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(14)
        self._session = session
        self._made: dict[str, Control] = {}

    def offer(self, fields: tuple[str, ...], analysis: Analysis) -> None:
        for field in fields:
            if field not in self._made:
                self._made[field] = CONTROLS[field](self._session, field)
                self._row.addWidget(self._made[field])
        for field, control in self._made.items():
            control.setVisible(field in fields and control.reflect(analysis))
        self.setVisible(not all(control.isHidden() for control in self._made.values()))
