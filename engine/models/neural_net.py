"""A neural network with one hidden layer and weight decay."""

from functools import partial

import numpy as np

from engine.arrays import Floats
from engine.models.axes import Axes
from engine.models.base import BlackBox, Fitted, Group, Learner, Size, Training
from engine.models.calibration import Predictor, at_measured_prevalence, for_all_classes
from engine.models.settings import Number, Settings
from engine.wording import counted

# Beyond this, steps on small batches get further in the same time than steps on all rows.
ROWS_FOR_BATCHES = 20_000
MOST_ITERATIONS = 200


def _fit(training: Training, settings: Settings) -> Fitted:
    units = counted(int(settings["units"]), "hidden unit")
    method = f"a neural network with {units} and weight decay {settings['decay']:g}"
    return BlackBox(training, at_measured_prevalence(partial(_train, settings), training), method)


def _train(settings: Settings, training: Training) -> Predictor:
    from sklearn.neural_network import MLPClassifier

    rows, columns = training.matrix.shape
    # Decay removes any weight outside the span of the rows, so a wide table loses nothing on its axes.
    axes = Axes(training.matrix) if columns > rows and training.matrix.any() else None

    def inputs(matrix: Floats) -> Floats:
        return matrix if axes is None else axes.along(matrix)

    network = MLPClassifier(
        (int(settings["units"]),),
        solver="lbfgs",
        alpha=settings["decay"],
        max_iter=MOST_ITERATIONS,
        random_state=np.random.RandomState(np.random.MT19937(training.seed)),
    )
    if rows > ROWS_FOR_BATCHES:
        # scikit-learn divides the decay by the size of a batch, not by the number of rows.
        decay = float(settings["decay"]) * 512 / rows
        network.set_params(solver="adam", batch_size=512, learning_rate_init=0.003, alpha=decay)
    network.fit(inputs(training.matrix), training.truth, training.weights)
    return lambda matrix: for_all_classes(network.predict_proba(inputs(matrix)), network.classes_, training)


def _seconds(size: Size, settings: Settings) -> float:
    passes = MOST_ITERATIONS if size.rows <= ROWS_FOR_BATCHES else 80
    inputs = min(size.rows, size.columns) + size.classes
    return passes * (0.0003 + size.rows * int(settings["units"]) * (8e-9 + 3e-10 * inputs))


NEURAL_NET = Learner(
    "neural-net",
    "Neural network",
    Group.CLASSIC,
    "Learns curves and interactions by itself. It needs many rows and is hard to explain.",
    (
        Number(
            "units", "Hidden units", "More units can learn a more intricate pattern.", 16, 1, 500, whole=True
        ),
        Number("decay", "Weight decay", "A higher decay gives a smoother model.", 5.0, 0, 1000),
    ),
    _seconds,
    _fit,
)
