"""The form for an image's format, size and wording."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QFormLayout, QLineEdit, QWidget

from engine.export.image_options import (
    DPI_RANGE,
    FONT_SIZE_RANGE,
    PRESETS,
    SIZE_RANGE_MM,
    ImageFormat,
    ImageOptions,
)
from gui.export.remembered import recall_image_options, remember_image_options

_FORMATS = {
    ImageFormat.PNG: "PNG, for documents",
    ImageFormat.TIFF: "TIFF, for journals",
    ImageFormat.SVG: "SVG, editable vector",
    ImageFormat.PDF: "PDF, vector",
}


class OptionsForm(QWidget):
    """Starts from the options last used for the same `purpose`."""

    changed = Signal()

    def __init__(self, purpose: str) -> None:
        super().__init__()
        self._purpose = purpose
        self._layout = QFormLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setVerticalSpacing(8)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        last = recall_image_options(purpose)
        self._format = self._choice("&Format", list(_FORMATS.values()), list(_FORMATS).index(last.format))
        self._preset = self._choice("Si&ze", [*(preset.label for preset in PRESETS), "Custom"], 0)
        self._width = self._number("&Width", SIZE_RANGE_MM, " mm", 1, last.width_mm)
        self._height = self._number("&Height", (0, SIZE_RANGE_MM[1]), " mm", 1, last.height_mm or 0)
        self._height.setSpecialValueText("Automatic")
        self._dpi = self._number("&Resolution", DPI_RANGE, " dpi", 0, last.dpi)
        self._dpi.setSingleStep(50)
        self._font_size = self._number("Fo&nt size", FONT_SIZE_RANGE, " pt", 1, last.font_size)
        self._colours = self._choice("Colo&urs", ["Colour", "Greyscale, for print"], int(last.greyscale))
        self._title, self._x_label, self._y_label = map(self._words, ("&Title", "&X axis", "&Y axis"))
        self._title.setPlaceholderText("None")
        self._preset.activated.connect(self._apply_preset)
        for box in (self._format, self._colours):
            box.currentIndexChanged.connect(self._update)
        self._update()

    def options(self) -> ImageOptions:
        height = self._height.value()
        return ImageOptions(
            list(_FORMATS)[self._format.currentIndex()],
            self._width.value(),
            max(height, SIZE_RANGE_MM[0]) if height else None,
            round(self._dpi.value()),
            self._font_size.value(),
            self._colours.currentIndex() == 1,
            self._title.text() if self._layout.isRowVisible(self._title) else None,
            self._x_label.text() or None,
            self._y_label.text() or None,
        )

    def remember(self) -> None:
        remember_image_options(self._purpose, self.options())

    def offer_title(self, title: str | None) -> None:
        """None hides the field."""
        self._title.setText(title or "")
        self._title.setCursorPosition(0)
        self._layout.setRowVisible(self._title, title is not None)

    def offer_height(self, offered: bool) -> None:
        self._layout.setRowVisible(self._height, offered)

    def offer_axis_labels(self, labels: tuple[str, str] | None) -> None:
        """The plot's own labels show until others are typed. None hides the fields."""
        for field, text in zip((self._x_label, self._y_label), labels or ("", ""), strict=True):
            field.setPlaceholderText(text)
            self._layout.setRowVisible(field, labels is not None)

    def add_row(self, name: str, field: QWidget) -> None:
        field.setAccessibleName(name.replace("&", ""))
        self._layout.addRow(name, field)

    def _choice(self, name: str, items: list[str], current: int) -> QComboBox:
        box = QComboBox()
        box.addItems(items)
        box.setCurrentIndex(current)
        self.add_row(name, box)
        return box

    def _number(
        self, name: str, limits: tuple[float, float], unit: str, places: int, value: float
    ) -> QDoubleSpinBox:
        box = QDoubleSpinBox(suffix=unit, decimals=places, minimum=limits[0], maximum=limits[1])
        box.setValue(value)
        box.valueChanged.connect(self._update)
        self.add_row(name, box)
        return box

    def _words(self, name: str) -> QLineEdit:
        field = QLineEdit(maxLength=200)
        field.textEdited.connect(self._update)
        self.add_row(name, field)
        return field

    def _apply_preset(self, position: int) -> None:
        if position == len(PRESETS):
            return
        preset = PRESETS[position]
        values = (preset.width_mm, preset.height_mm or 0, preset.dpi, preset.font_size)
        for box, value in zip((self._width, self._height, self._dpi, self._font_size), values, strict=True):
            with QSignalBlocker(box):
                box.setValue(value)
        self._update()

    def _update(self) -> None:
        options = self.options()
        sizes = [(preset.width_mm, preset.height_mm) for preset in PRESETS]
        size = (options.width_mm, options.height_mm)
        self._preset.setCurrentIndex(sizes.index(size) if size in sizes else len(sizes))
        self._dpi.setEnabled(options.format.has_pixels)
        self.changed.emit()
