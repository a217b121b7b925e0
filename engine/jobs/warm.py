"""What an idle worker imports ahead of need, a module at a time so that a task never waits long."""

FOR_READING = ("numpy", "engine.reading.read")
FOR_FITTING = ("engine.pipeline", "scipy.linalg", "scipy.optimize", "sklearn", "sklearn.ensemble")
FOR_DRAWING = ("matplotlib.figure", "engine.export.images")
