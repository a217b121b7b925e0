"""Files that ship with the program: icons, fonts, templates, help pages and examples."""

from pathlib import Path

RESOURCES = Path(__file__).parent
