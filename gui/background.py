"""Loads the heavy libraries and starts the workers while the user looks at the start page."""

import gc
import importlib
import sys
import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.jobs.workers import Workers

_FOR_THE_WINDOW = (
    "engine.pipeline",
    "engine.presentation.tabs",
    "engine.project.contents",
    "matplotlib.backends.backend_agg",
)


class Background:
    def __init__(self, workers: "Workers | None" = None) -> None:
        self._workers = workers
        self._loading = threading.Thread(target=self._load, daemon=True)

    @property
    def loaded(self) -> bool:
        return self._loading.ident is not None and not self._loading.is_alive()

    def start(self) -> None:
        if self._loading.ident is None:
            self._loading.start()

    def workers(self) -> "Workers":
        """Waits until loading is over."""
        self.start()
        self._loading.join()
        assert self._workers
        return self._workers

    def close(self) -> None:
        if self._loading.ident is not None:
            self.workers().close()

    def _load(self) -> None:
        # The window's thread waits this long for the interpreter's lock after each call into Qt.
        sys.setswitchinterval(0.0002)
        from engine.jobs.warm import FOR_ANY_MODEL, FOR_DRAWING, FOR_READING, FOR_RUNNING
        from engine.jobs.workers import Workers

        self._workers = self._workers or Workers(
            warm=(*FOR_READING, *FOR_RUNNING, *FOR_ANY_MODEL, *FOR_DRAWING)
        )
        for module in _FOR_THE_WINDOW:
            importlib.import_module(module)
        # Modules never become garbage, and walking them would stall the window at each full collection.
        gc.freeze()
        # A wide table is 100,000 objects, which would set off many collections as it arrives.
        gc.set_threshold(50_000)
