"""The version, and the licences of Fourfold and of everything that it is built on."""

from importlib.metadata import Distribution, PackageNotFoundError, distribution

from packaging.requirements import Requirement
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QPlainTextEdit, QVBoxLayout, QWidget

from engine import VERSION
from gui.widgets import button, label


def distributions_in_use() -> list[Distribution]:
    """Fourfold first, then all that it depends on by name."""
    found: dict[str, Distribution] = {}
    waiting = ["fourfold"]
    while waiting:
        try:
            package = distribution(waiting.pop())
        except PackageNotFoundError:
            continue
        if package.name.lower() not in found:
            found[package.name.lower()] = package
            needs = map(Requirement, package.requires or ())
            waiting += [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    return [found[name] for name in sorted(found, key=lambda name: (name != "fourfold", name))]


def licence_of(package: Distribution) -> str:
    metadata = package.metadata
    named = (metadata.get_all("License-Expression") or metadata.get_all("License") or [""])[0]
    files = [
        file
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info")
        and file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
    ]
    texts = [file.read_binary().decode(errors="replace") for file in files]
    return "\n\n".join(filter(None, [f"{package.name} {package.version}", named, *texts]))


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Fourfold")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(860, 560)
        packages = distributions_in_use()
        self.licence = QPlainTextEdit(readOnly=True)
        self.licence.setAccessibleName("Licence")
        self.names = QListWidget()
        self.names.setAccessibleName("Libraries")
        self.names.setFixedWidth(200)
        self.names.ensurePolished()
        self.names.addItems([package.name for package in packages])
        self.names.currentRowChanged.connect(lambda row: self.licence.setPlainText(licence_of(packages[row])))
        self.names.setCurrentRow(0)
        licences = QHBoxLayout()
        licences.addWidget(self.names)
        licences.addWidget(self.licence)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 20, 20, 16)
        layout.setSpacing(12)
        layout.addWidget(label(f"Fourfold {VERSION}", "title"))
        about = (
            "Free software under the MIT licence, for research and teaching. It is not a medical device. "
            "Its window uses Qt under the LGPL, version 3. It is built on these libraries:"
        )
        layout.addWidget(label(about, "muted", wrap=True))
        layout.addLayout(licences)
        layout.addWidget(button("Close", self.accept, "primary"), 0, Qt.AlignmentFlag.AlignRight)
