"""Which items of a reporting guideline the report covers, and what is left to the author.

The item numbers are those of STARD 2015 and TRIPOD+AI (2024); the wording is our own.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from engine.presentation.content import Cell, Grid


class Checklist(StrEnum):
    STARD = "STARD 2015"
    TRIPOD = "TRIPOD+AI"


class Part(Enum):
    """A part that a report may have."""

    METHODS = auto()
    DATA = auto()
    THRESHOLD = auto()
    TRAINING = auto()
    SAMPLE_SIZE = auto()
    FLOW = auto()
    CHARACTERISTICS = auto()
    SETS_COMPARED = auto()
    MATRIX = auto()
    ESTIMATES = auto()
    SUBGROUPS = auto()
    SITES = auto()
    FULL_MODEL = auto()
    RECALIBRATION = auto()
    NOTES = auto()
    COMMAND = auto()


@dataclass(frozen=True)
class Item:
    """`rest` is what the author must add even when the report has the `part`."""

    number: str
    topic: str
    part: Part | None = None
    rest: str = ""


_STARD = (
    Item("1, 2", "A title and a structured abstract that present a diagnostic accuracy study"),
    Item("3, 4", "Background, the test's intended role, objectives and hypotheses"),
    Item("5", "Whether the study was prospective or retrospective"),
    Item("6–9", "Who was eligible; how, where and when they were found; how they were sampled"),
    Item("10a, 10b", "The index test and the reference standard, so that others can repeat them"),
    Item("11", "Why this reference standard"),
    Item(
        "12a",
        "The index test's threshold, and whether it was set beforehand",
        Part.THRESHOLD,
        "The reason for it",
    ),
    Item(
        "12b",
        "What counts as positive for the reference standard",
        Part.DATA,
        "The reason, and when it was set",
    ),
    Item("13a, 13b", "What those who read each test knew"),
    Item("14", "How accuracy was estimated and compared", Part.METHODS),
    Item("15", "Handling of indeterminate results", Part.DATA, "Any removed before the file was made"),
    Item("16", "Handling of missing results", Part.DATA),
    Item("17", "Analyses of how accuracy varies", Part.SUBGROUPS, "Whether they were planned"),
    Item("18", "The planned sample size and its basis"),
    Item("19", "A diagram of the flow of participants", Part.FLOW, "Those lost before the file was made"),
    Item("20", "Participants' characteristics", Part.CHARACTERISTICS, "Any that the file lacks"),
    Item("21a, 21b", "Severity in those with the condition, and other diagnoses in those without"),
    Item("22", "Time and treatment between the two tests"),
    Item("23", "Test results set against the reference standard", Part.MATRIX),
    Item("24", "Accuracy with its precision", Part.ESTIMATES),
    Item("25", "Harms from either test"),
    Item("26", "Limitations", Part.NOTES, "Sources of bias, and whom the results apply to"),
    Item("27", "What the results mean for practice"),
    Item("28–30", "Registration, where the protocol is, and funding"),
)

_TRIPOD = (
    Item("1, 2", "A title and an abstract that name the study's kind, population and outcome"),
    Item("3a–3c, 4", "Context, target population, known health inequalities and objectives"),
    Item("5a, 5b", "Where the data come from, and their dates"),
    Item("6a–6c", "Setting, eligibility and treatments"),
    Item("7", "Preparing and checking the data", Part.DATA, "What was done before the file was made"),
    Item("8a", "Definition of the outcome", Part.DATA, "How and when it was assessed"),
    Item("8b, 8c", "Who assessed the outcome, and their blinding"),
    Item("9a", "Choice of candidate predictors", Part.TRAINING, "Why these"),
    Item("9b, 9c", "How, when and by whom the predictors were measured"),
    Item("10", "Study size", Part.SAMPLE_SIZE, "How the size was arrived at"),
    Item("11", "Missing data", Part.DATA, "Why values are missing"),
    Item("12a, 12b", "How the data were split and the predictors handled", Part.TRAINING),
    Item("12c", "Model type, tuning and internal validation", Part.TRAINING, "Why these models"),
    Item("12d, 23b", "Differences between centres", Part.SITES, "How they were allowed for"),
    Item("12e", "Measures, plots and comparisons", Part.METHODS, "Why these"),
    Item("12f, 24", "Updating of a model, if any", Part.RECALIBRATION),
    Item(
        "12g",
        "How predictions were obtained for evaluation",
        Part.DATA,
        "For an existing score, its formula",
    ),
    Item("13", "Handling of class imbalance", Part.TRAINING),
    Item("14", "Steps taken for fairness"),
    Item("15", "The model's output and its thresholds", Part.THRESHOLD, "The reason for a threshold"),
    Item("16", "How the evaluation data differ in setting, eligibility and definitions"),
    Item("17", "Ethical approval and consent"),
    Item("18a–18e", "Funding, conflicts of interest, protocol, registration and data sharing"),
    Item("18f", "Availability of the code", Part.COMMAND),
    Item("19", "Involvement of patients and the public"),
    Item("20a", "Flow of participants", Part.FLOW, "Those lost before the file was made; follow-up"),
    Item("20b", "Characteristics and missing values", Part.CHARACTERISTICS, "Dates and treatments"),
    Item("20c", "Evaluation data beside development data", Part.SETS_COMPARED),
    Item("21", "Participants and events in each analysis", Part.FLOW),
    Item("22", "The full model", Part.FULL_MODEL, "Any model not written out; terms of reuse"),
    Item("23a", "Performance with confidence intervals", Part.ESTIMATES, "Key subgroups not shown"),
    Item("25", "Interpretation, fairness included"),
    Item("26", "Limitations", Part.NOTES, "Their bearing on bias and generalisability"),
    Item("27a–27c", "Use with poor or missing input, the skill it takes, and next steps"),
)


def checklist_grids(checklist: Checklist, places: Mapping[Part, str], citation: str) -> tuple[Grid, Grid]:
    """The items covered and the items left. `places` says where the report has each of its parts."""
    covered, left = [], []
    for item in _STARD if checklist is Checklist.STARD else _TRIPOD:
        if place := places.get(item.part) if item.part else None:
            covered.append(tuple(map(Cell, (item.number, item.topic, place, item.rest or "Nothing"))))
        else:
            left.append((Cell(item.number), Cell(item.topic)))
    return (
        Grid(
            f"{checklist} items that this report covers, in whole or in part",
            f"The topics are abridged; fill in the official checklist{citation} when you submit.",
            ("Item", "Topic", "In this report", "For the author to add"),
            covered,
            text_columns=4,
        ),
        Grid(f"{checklist} items for the author to add, where they apply", "", ("Item", "Topic"), left, 2),
    )
