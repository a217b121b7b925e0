"""What an idle worker imports ahead of need, a module at a time so that a task never waits long."""

FOR_READING = ("numpy", "engine.reading.read", "engine.reading.building")
FOR_RUNNING = ("engine.pipeline",)
FOR_ANY_MODEL = ("scipy.linalg", "scipy.optimize", "sklearn", "sklearn.ensemble")
FOR_DRAWING = (
    "matplotlib.figure",
    "matplotlib.backends.backend_agg",
    "engine.export.images",
    "engine.presentation.drawing.figure",
)
