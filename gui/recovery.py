"""A private copy of unsaved work, which outlives a crash and nothing else."""

import shutil
import tempfile
from pathlib import Path

from PySide6.QtCore import QLockFile, QStandardPaths

from engine import PROJECT_SUFFIX


def recovery_folder() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation), "recovery"
    )


class RecoverySlot:
    """A folder that only its owner can read, locked for as long as the window that uses it lives."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / f"work{PROJECT_SUFFIX}"
        self._lock = QLockFile(str(folder / "lock"))
        # The lock is stale when its process is gone, never by age.
        self._lock.setStaleLockTime(0)
        self.held = self._lock.tryLock(0)

    def remove(self) -> None:
        self._lock.unlock()
        shutil.rmtree(self.path.parent, ignore_errors=True)


def new_slot() -> RecoverySlot:
    recovery_folder().mkdir(0o700, parents=True, exist_ok=True)
    return RecoverySlot(Path(tempfile.mkdtemp(dir=recovery_folder())))


def abandoned_slot() -> RecoverySlot | None:
    """The latest work left by a window that crashed. Slots that it left empty are cleared."""
    slots = [slot for slot in map(RecoverySlot, recovery_folder().glob("*/")) if slot.held]
    for slot in slots:
        if not slot.path.exists():
            slot.remove()
    return max((s for s in slots if s.path.exists()), key=lambda s: s.path.stat().st_mtime, default=None)
