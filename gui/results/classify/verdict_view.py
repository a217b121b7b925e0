"""The class given to one case, how sure that is, and why."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QProgressBar, QWidget

from engine.analysis import Analysis
from engine.classifying.one import Verdict
from engine.presentation.content import Cell, Grid, Prose
from engine.presentation.model.reason import Why, why
from engine.presentation.phrases import condition, joined
from engine.presentation.subject import subject
from engine.presentation.threshold_words import positive_means
from engine.wording import listed, percent, quoted, significant
from gui.forms.arranging import empty, fill
from gui.forms.messages import Banner, Banners, Elided, Remark, note_banner
from gui.results.grid_view import GridView
from gui.theme import with_role
from gui.widgets import label

_MOST_CLASSES, _LEAST_SHOWN = 4, 0.0005


class VerdictView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.words = Prose("", ())
        self.table: Grid | None = None
        self._model = Elided(role="muted")
        self.called = Elided(role="figure")
        self.rule, self.reason = Remark(), Remark(role="")
        self.chances = QWidget()
        self._bars = QGridLayout(self.chances)
        self._bars.setContentsMargins(0, 4, 0, 4)
        self._bars.setVerticalSpacing(3)
        self._bars.setColumnStretch(1, 1)
        self.remarks = Banners(tallest=96)
        self.grid = GridView()
        card = with_role(QFrame(), "card")
        fill(card, self._model, self.called, self.chances, self.rule, spacing=2, margin=12)
        fill(self, card, self.remarks, self.reason, self.grid, grow=self.grid).addStretch()
        self.grid.fitted.connect(self.grid.setMaximumHeight)

    def show_verdict(self, analysis: Analysis, verdict: Verdict, typed: dict[str, str]) -> None:
        name, reason = analysis.shown.name, _why(analysis, verdict)
        self._model.setText(f"{name} classes this case as")
        self.called.setText(condition(analysis, verdict.called))
        self._show_chances(verdict)
        self.rule.say(_rule(analysis, verdict))
        self.reason.say(reason.sentence)
        remarks = _remarks(verdict, typed)
        banners = [Banner("\n".join(remarks), "caution")] if remarks else []
        self.remarks.show_banners([*map(note_banner, verdict.notes), *banners])
        self.table = reason.table
        if reason.table:
            self.grid.show_grid(reason.table)
        else:
            self.grid.clear()
        chances = "; ".join(f"{each}: {percent(share, 1)}" for each, share in verdict.probabilities)
        paragraphs = (
            f"{self._model.text()} {self.called.text()}.",
            joined(f"Probabilities: {chances}." * bool(chances), self.rule.text()),
            reason.sentence,
            *remarks,
        )
        self.words = Prose(f"One new case: {name}", tuple(filter(None, paragraphs)))

    def _show_chances(self, verdict: Verdict) -> None:
        empty(self._bars)
        likeliest = sorted(verdict.probabilities, key=lambda each: (each[0] != verdict.called, -each[1]))
        possible = [each for place, each in enumerate(likeliest) if place < 2 or each[1] >= _LEAST_SHOWN]
        for line, (name, share) in enumerate(possible[:_MOST_CLASSES]):
            bar = QProgressBar(maximum=1000, textVisible=False)
            bar.setAccessibleName(f"Probability of {name}")
            bar.setValue(round(1000 * share))
            heading = Elided(name)
            heading.setMaximumWidth(180)
            self._bars.addWidget(heading, line, 0)
            self._bars.addWidget(bar, line, 1)
            self._bars.addWidget(label(percent(share, 1)), line, 2, Qt.AlignmentFlag.AlignRight)


def _remarks(verdict: Verdict, typed: dict[str, str]) -> list[str]:
    """Many empty fields take one sentence, so that they cannot bury an unusual value."""
    unusual = [text for name, text in verdict.remarks if typed.get(name, "").strip()]
    blank = {name: text for name, text in verdict.remarks if not typed.get(name, "").strip()}
    if len(blank) < 2:
        return [*unusual, *blank.values()]
    names = listed([quoted(name) for name in blank], most=4)
    return [*unusual, f"{names} are empty, so typical values of the training rows were used."]


def _rule(analysis: Analysis, verdict: Verdict) -> str:
    if verdict.probabilities and not (analysis.inputs.study.case_control and verdict.score is not None):
        return positive_means(subject(analysis))
    score = "" if verdict.score is None else f"Its score is {significant(verdict.score)}."
    unknown = "A model of cases and controls gives a probability only when the real prevalence is set."
    lacking = analysis.shown.trained and not verdict.probabilities
    return joined(score, positive_means(subject(analysis)), unknown * lacking)


def _why(analysis: Analysis, verdict: Verdict) -> Why:
    if not analysis.shown.trained:
        return Why("")
    if not verdict.members:
        return why(analysis, verdict.reason)
    sentence = "The result combines what its members say."
    rows = [(Cell(name), Cell(percent(share, 1), share)) for name, share in verdict.members]
    return Why(sentence, Grid("Members", sentence, ("Member", f"Probability of {verdict.called}"), rows))
