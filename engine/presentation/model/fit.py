"""How well a likelihood model fits the rows that it was trained on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.analysis import Analysis
from engine.presentation.content import Cell, Grid
from engine.presentation.model.described import described, fitted_on
from engine.presentation.phrases import condition
from engine.wording import decimals, p_value, significant

_WHOLE, _TWO_PLACES, _FOUR_PLACES = (partial(decimals, places=places) for places in (0, 2, 4))
_SIX_DIGITS = partial(significant, digits=6)


@dataclass(frozen=True)
class Statistic:
    name: str
    explanation: str
    text: Callable[[float], str] = _TWO_PLACES


STATISTICS = {
    "log_likelihood": Statistic(
        "Log-likelihood", "How probable the model makes the outcomes seen. Closer to 0 is better."
    ),
    "null_deviance": Statistic("Null deviance", "The misfit of a model with no predictors."),
    "deviance": Statistic("Residual deviance", "The misfit that remains with the predictors."),
    "aic": Statistic("AIC", "The misfit plus 2 for each coefficient. On the same rows, lower is better."),
    "mcfadden_r2": Statistic(
        "McFadden's pseudo-R²", "The share of the null deviance that the predictors remove.", _FOUR_PLACES
    ),
    "nagelkerke_r2": Statistic(
        "Nagelkerke's pseudo-R²", "The gain in likelihood, scaled to run from 0 to 1.", _FOUR_PLACES
    ),
    "lr_chi2": Statistic("Likelihood-ratio χ²", "How much misfit the predictors remove together."),
    "lr_df": Statistic("Degrees of freedom", "The number of coefficients that the test covers.", _WHOLE),
    "lr_p": Statistic(
        "Likelihood-ratio p", "The chance of so large a gain if no predictor mattered.", p_value
    ),
    "objective": Statistic(
        "Objective of the linear programme",
        "The sum of the amounts by which rows fall short of the margin.",
        _SIX_DIGITS,
    ),
    "margin": Statistic("Margin", "The least distance of a row from the boundary, in log-odds.", _SIX_DIGITS),
    "beta": Statistic("Probability scale (β)", "Turns the programme's score into log-odds.", _SIX_DIGITS),
}


def fit_table(analysis: Analysis) -> Grid:
    fit = described(analysis).fit
    rows = [
        (Cell(each.name), Cell(each.explanation), Cell(each.text(fit[key]), fit[key]))
        for key, each in STATISTICS.items()
        if key in fit
    ]
    subject = condition(analysis) if analysis.predictions.two_classes else analysis.predictions.outcome
    return Grid(
        f"Model fit: {analysis.shown.name}",
        f"Fit statistics of the model for {subject}. {fitted_on(analysis)}",
        ("Statistic", "Meaning", "Value"),
        rows,
        text_columns=2,
        footnotes=("These describe the training rows, and not how well the model does on new ones.",),
    )
