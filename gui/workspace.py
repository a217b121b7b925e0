"""The model panel beside the results."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from gui.model_panel.panel import ModelPanel
from gui.results.pane import ResultsPane
from gui.session import Session


class Workspace(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.panel = ModelPanel(session)
        self.results = ResultsPane(session)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.panel)
        layout.addWidget(self.results, 1)
