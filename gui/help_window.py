"""Offline help: the pages in resources/help, and a glossary made from the hover texts."""

from html import escape
from itertools import groupby

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLineEdit, QListWidget, QTextBrowser, QVBoxLayout, QWidget

from engine.measures.catalogue import MEASURES
from engine.models.catalogue import MODELS
from resources import RESOURCES

FOLDER = RESOURCES / "help"
PAGES = {
    "start": "Getting started",
    "judge-a-biomarker": "Judge a biomarker",
    "compare-models": "Build and compare models",
    "second-hospital": "Validate on a second hospital",
    "glossary": "Glossary",
}
_PICTURE_WIDTH = 720


def glossary_html() -> str:
    entries = [
        *((measure.group.value, measure.name, measure.explanation) for measure in MEASURES.values()),
        *(("Models", model.title, model.when_to_use) for model in MODELS.values()),
    ]
    parts = ["<h1>Glossary</h1>"]
    for heading, group in groupby(entries, lambda entry: entry[0]):
        parts.append(f"<h2>{escape(heading)}</h2>")
        parts += [f"<p><b>{escape(name)}.</b> {escape(text)}</p>" for _, name, text in group]
    return "".join(parts)


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Scales a picture to the page once and smoothly; Qt would show it at full size."""
        picture, ratio = QImage(str(FOLDER / QUrl(name).path())), self.devicePixelRatioF()
        width = min(round(_PICTURE_WIDTH * ratio), picture.width())
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(max(1.0, width / _PICTURE_WIDTH))
        return picture


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Fourfold help")
        self.resize(1080, 690)
        self.search = QLineEdit(placeholderText="Find on this page", clearButtonEnabled=True)
        self.search.setAccessibleName("Find on this page")
        self.search.textEdited.connect(lambda: self._find(from_top=True))
        self.search.returnPressed.connect(lambda: self._find(from_top=False))
        self.contents = QListWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.ensurePolished()
        self.contents.addItems(list(PAGES.values()))
        self.contents.currentRowChanged.connect(lambda row: self._load(list(PAGES)[row]))
        self.page = _Page(openLinks=False)
        self.page.setAccessibleName("Help page")
        self.page.document().setDocumentMargin(24)
        self.page.anchorClicked.connect(lambda link: self.show_page(link.path().removesuffix(".md")))
        side = QVBoxLayout()
        for widget in (self.search, self.contents):
            widget.setFixedWidth(236)
            side.addWidget(widget)
        layout = QHBoxLayout(self)
        layout.addLayout(side)
        layout.addWidget(self.page, 1)

    def show_page(self, name: str = "") -> None:
        self.contents.setCurrentRow(list(PAGES).index(name) if name else max(0, self.contents.currentRow()))
        self.show()
        self.raise_()
        self.activateWindow()

    def _load(self, name: str) -> None:
        if name == "glossary":
            self.page.setHtml(glossary_html())
        else:
            self.page.setMarkdown((FOLDER / f"{name}.md").read_text(encoding="utf-8"))
        _space_out(self.page.document())

    def _find(self, from_top: bool) -> None:
        if from_top or not self.page.find(self.search.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.search.text())


def _space_out(document: QTextDocument) -> None:
    """Markdown takes no style sheet."""
    block = document.begin()
    while block.isValid():
        cursor, spacing = QTextCursor(block), QTextBlockFormat()
        heading = block.blockFormat().headingLevel()
        spacing.setTopMargin(22 if heading > 1 else 0)
        spacing.setBottomMargin(3 if cursor.currentTable() else 10)
        cursor.mergeBlockFormat(spacing)
        block = block.next()
