"""One model's own predictors, and the shape in which each number enters it."""

from PySide6.QtWidgets import QWidget

from engine.recipe import Kind
from engine.run import Inputs
from engine.study import ModelCandidate, Transform
from gui.forms.arranging import fill, row
from gui.forms.check_list import CheckList
from gui.forms.fields import Choice, named
from gui.forms.messages import Remark
from gui.widgets import label

_SHAPES = {
    None: "as it is",
    Transform.LOG: "as its logarithm",
    Transform.SPLINE: "as a smooth curve (spline)",
}


class PredictorsForm(QWidget):
    def __init__(self, inputs: Inputs, candidate: ModelCandidate) -> None:
        super().__init__()
        self._usual = inputs.study.predictors
        self._names = list(dict.fromkeys([*self._usual, *(candidate.predictors or ())]))
        self._shapes: dict[str, Transform | None] = dict(candidate.transforms)
        self._numbers = {column.name for column in inputs.table.columns if column.kind is Kind.NUMBER}
        self.list = CheckList("Predictors")
        self.number = Choice("Predictor to reshape")
        self.shape = Choice("Enters as", [(text, shape) for shape, text in _SHAPES.items()])
        self._heading = label(role="heading")
        self._shaping = row(self.number, label("enters"), self.shape, grow=self.number)
        self.shape.setFixedWidth(200)
        advice = Remark(
            "A logarithm suits a skewed marker. A curve lets the risk bend, at the cost of more rows."
        )
        fill(self, self._heading, self.list, self._shaping, advice, grow=self.list)
        self.list.changed.connect(self._show_ticked)
        self.number.chosen.connect(self._show_shape)
        self.shape.chosen.connect(self._reshape)
        self._list(self._usual if candidate.predictors is None else candidate.predictors)
        self._show_ticked()

    @property
    def predictors(self) -> tuple[str, ...] | None:
        """None stands for the study's, so that the model follows later changes to them."""
        return None if self.list.ticked == self._usual else self.list.ticked

    @property
    def transforms(self) -> tuple[tuple[str, Transform], ...]:
        return tuple((name, shape) for name in self.list.ticked if (shape := self._shapes.get(name)))

    def _list(self, ticked: tuple[str, ...]) -> None:
        shapes = {name: f"  ·  {_SHAPES[shape]}" for name, shape in self._shapes.items() if shape}
        self.list.offer({name: name + shapes.get(name, "") for name in self._names}, ticked)

    def _show_ticked(self) -> None:
        ticked, kept = self.list.ticked, self.number.value
        self._heading.setText(f"Predictors: {len(ticked):,} of {len(self._names):,}")
        self.number.offer(named(name for name in ticked if name in self._numbers))
        if kept in ticked:
            self.number.show_value(kept)
        self._shaping.setEnabled(self.number.count() > 0)
        self._show_shape()

    def _show_shape(self) -> None:
        self.shape.show_value(self._shapes.get(self.number.value))

    def _reshape(self) -> None:
        self._shapes[self.number.value] = self.shape.value
        self._list(self.list.ticked)
