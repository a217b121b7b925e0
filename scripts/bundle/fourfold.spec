# PyInstaller's recipe for dist/Fourfold: `uv run --group bundle pyinstaller -y scripts/bundle/fourfold.spec`.
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

HERE = Path(SPECPATH)
ROOT = HERE.parents[1]
sys.path.insert(0, str(ROOT))
from engine import PROJECT_SUFFIX, VERSION


def icon_file():
    """The logo as a picture, which PyInstaller converts to each system's format."""
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources" / "icons" / "fourfold.svg")).render(painter)
    path = str(Path(workpath, "fourfold.png"))
    image.save(path)
    return path


analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[
        *collect_data_files("resources"),
        *collect_data_files("chardet"),
        # Versions in reports and licences in About are read from the packages' metadata.
        *copy_metadata("fourfold", recursive=True),
    ],
    # Workers import by name what they are sent, and compiled modules hide their imports.
    hiddenimports=[name for package in ("engine", "pyreadstat", "chardet") for name in collect_submodules(package)],
    # python-docx finds its templates by way of its modules' folders, so those must be on disk.
    module_collection_mode={"docx": "pyz+py"},
    hooksconfig={"matplotlib": {"backends": ["Agg", "PDF", "SVG"]}},
    excludes=["tkinter", "pytest", "hypothesis", "mypy", "statsmodels", "openpyxl", "pypdf", "rich", "readline"],
)
# This hook has every process list the system's fonts anew, which only a one-file bundle needs.
scripts = [script for script in analysis.scripts if script[0] != "pyi_rth_mplconfig"]
modules = PYZ(analysis.pure)
icon = None if sys.platform == "linux" else icon_file()


def program(name, console):
    return EXE(modules, scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# On Windows one program cannot both open without a console and print to one.
programs = [program("fourfold", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("fourfold-window", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="Fourfold")

shutil.copy(ROOT / "LICENSE", folder.name)
if sys.platform == "linux":
    shutil.copy(HERE / "add-to-desktop", folder.name)
    shutil.copy(HERE / "fourfold.desktop", folder.name)
    shutil.copy(HERE / "fourfold-mime.xml", folder.name)
if sys.platform == "darwin":
    project = {
        "CFBundleTypeName": "Fourfold project",
        "CFBundleTypeRole": "Editor",
        "CFBundleTypeExtensions": [PROJECT_SUFFIX.lstrip(".")],
    }
    BUNDLE(
        folder,
        name="Fourfold.app",
        icon=icon,
        version=VERSION,
        bundle_identifier="app.fourfold.Fourfold",
        info_plist={"CFBundleDocumentTypes": [project]},
    )
