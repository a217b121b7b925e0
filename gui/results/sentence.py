"""The words that say what a result means."""

from PySide6.QtCore import Qt

from gui.forms.messages import Remark


class Sentence(Remark):
    def __init__(self) -> None:
        super().__init__(role="")
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def say_steadily(self, text: str, settled: bool) -> None:
        """During a drag the height is held, or the plot beside it would move under the mouse."""
        if settled:
            self.setMinimumHeight(0)
            self.setMaximumHeight(self.screen().size().height())
        elif self.isVisible():
            self.setFixedHeight(self.height())
        self.say(text)
