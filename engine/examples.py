"""The tables that come with Fourfold. scripts/make_examples.py writes them."""

from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "resources" / "examples"


@dataclass(frozen=True)
class Example:
    title: str
    summary: str
    path: Path
    outcome: str


EXAMPLES = (
    Example(
        "Sepsis clinic (simulated)",
        "Judge a marker and a risk score in 420 simulated patients from three sites.",
        FOLDER / "simulated_clinic.csv",
        "sepsis",
    ),
    Example(
        "Breast cancer",
        "Tell malignant from benign in 569 biopsies (Wolberg, Street and Mangasarian, UCI).",
        FOLDER / "breast_cancer.csv",
        "diagnosis",
    ),
    Example(
        "Wine",
        "Tell three cultivars apart by the chemistry of 178 wines (Forina and others, UCI).",
        FOLDER / "wine.csv",
        "cultivar",
    ),
)
