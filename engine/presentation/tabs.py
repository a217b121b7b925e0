"""Every tab of results, in the order of the window and the report."""

from engine.presentation.comparison.tab import COMPARE_TAB
from engine.presentation.model.tab import MODEL_TAB
from engine.presentation.performance.calibration import CALIBRATION_TAB
from engine.presentation.performance.confusion import CONFUSION_TAB
from engine.presentation.performance.density import DENSITY_TAB
from engine.presentation.performance.metrics import METRICS_TAB
from engine.presentation.performance.roc import ROC_TAB
from engine.presentation.performance.subgroups import SUBGROUPS_TAB
from engine.presentation.performance.thresholds import THRESHOLDS_TAB
from engine.presentation.performance.usefulness import USEFULNESS_TAB
from engine.presentation.summary import SUMMARY_TAB
from engine.presentation.view import Tab

TABS: tuple[Tab, ...] = (
    SUMMARY_TAB,
    CONFUSION_TAB,
    METRICS_TAB,
    ROC_TAB,
    DENSITY_TAB,
    THRESHOLDS_TAB,
    CALIBRATION_TAB,
    USEFULNESS_TAB,
    SUBGROUPS_TAB,
    COMPARE_TAB,
    MODEL_TAB,
)
