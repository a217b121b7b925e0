"""The command line's options. Nothing heavy is imported here, so that --help and the window start at once."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial
from pathlib import Path
from typing import NoReturn

from engine import VERSION
from engine.notes import FourfoldError
from engine.study import DEFAULT_SEED, Imbalance

_COMMANDS = ("inspect", "evaluate", "counts", "report", "predict", "models")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise FourfoldError(f"{message[0].upper()}{message[1:]}. '{self.prog} --help' lists the options.")


def asks_for_command(arguments: list[str]) -> bool:
    """Otherwise there is nothing, or one file, for the window."""
    return len(arguments) > 1 or any(word in _COMMANDS or word.startswith("-") for word in arguments)


def parse(arguments: list[str]) -> Namespace:
    about = "Build or judge classifiers. Without a command, 'fourfold [FILE]' opens the window."
    parser = _Parser(prog="fourfold", description=about)
    parser.add_argument("--version", action="version", version=f"Fourfold {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)

    inspect = command("inspect", "show how a file reads")
    _reading(inspect)
    inspect.add_argument("--json", action="store_true", help="print JSON and nothing else")

    evaluate = command("evaluate", "build models or judge existing columns")
    for add in (_reading, _question, _candidates, _validation, _thresholds, _output):
        add(evaluate)

    counts = command("counts", "every measure of a 2x2 table")
    for cell in ("true positives", "false positives", "false negatives", "true negatives"):
        initials = "".join(word[0] for word in cell.split())
        counts.add_argument(f"--{initials}", type=int, required=True, metavar="N", help=cell)
    _prevalence(counts)
    _output(counts)

    report = command("report", "show or export the results of a saved project")
    report.add_argument("project", type=Path, metavar="PROJECT")
    report.add_argument(
        "--test-file", type=Path, metavar="FILE", help="judge the saved models and thresholds on this file"
    )
    _output(report)

    predict = command("predict", "classify the rows of a new file with a saved project")
    predict.add_argument("project", type=Path, metavar="PROJECT")
    predict.add_argument("data", type=Path, metavar="NEW_DATA")
    predict.add_argument("--model", metavar="NAME", help="the candidate, if the project has several")
    predict.add_argument("--out", type=Path, required=True, metavar="FILE", help="a .csv or .xlsx file")
    _overwrite(predict)

    command("models", "list the models and their settings")
    return parser.parse_args(arguments)


def _reading(parser: ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DATA")
    add = parser.add_argument_group("reading").add_argument
    several = partial(add, action="extend", nargs="+", default=[])
    add("--sheet", metavar="NAME")
    add("--encoding", metavar="NAME")
    add("--separator", metavar="CHARACTER")
    add("--header-line", type=int, metavar="N", help="the line that holds the column names")
    add("--header-rows", type=int, metavar="N", help="how many rows of names there are; 0 for none")
    several("--missing", metavar="COLUMN=CODE", help="a value that stands for missing")
    several("--category", metavar="COLUMN", help="read these numbers as categories")
    several("--number", metavar="COLUMN", help="read this column as numbers")
    several("--day-first", metavar="COLUMN", help="read 03/04/2024 here as 3 April")
    several("--month-first", metavar="COLUMN", help="read 03/04/2024 here as 4 March")
    several("--decimal-comma", metavar="COLUMN", help="read 1,234 here as a little over 1")
    several("--decimal-point", metavar="COLUMN", help="read 1.234 here as a little over 1")
    several("--where", metavar="CONDITION", help="keep only the rows that meet this, such as 'age>=18'")
    add("--recipe", metavar="JSON", help="any choice of the wizard, as a report's command gives it")


def _question(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the question").add_argument
    several = partial(add, action="extend", nargs="+", metavar="COLUMN")
    add("--outcome", required=True, metavar="COLUMN", help="the column that holds the truth")
    several("--positive", metavar="VALUE", help="the positive class, or these classes against the rest")
    add("--cut", type=number, metavar="NUMBER", help="make two classes of a numeric outcome")
    several("--order", metavar="CLASS", default=[], help="the outcome's classes, lowest first")
    several("--ignore", default=[], help="not a predictor")
    several("--include", default=[], help="a predictor, though it looks like an identifier or a giveaway")
    several("--predictor", default=[], help="these are the only predictors")
    add("--all-columns", action="store_true", help="every column that is not ignored is a predictor")
    add("--group", metavar="COLUMN", help="whose row each is; '' if every row is a patient of its own")
    add("--case-control", action="store_true", help="the patients were picked by their outcome")
    _prevalence(parser)


def _candidates(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("candidates (logistic if none is named)").add_argument
    for kind, metavar, text in (
        ("model", "NAME[:key=value,...]", "a model to train; 'fourfold models' lists them"),
        ("score", "COLUMN", "an existing score, whose scale is suggested"),
        ("probability", "COLUMN", "an existing probability, from 0 to 1 or in percent"),
        ("label", "COLUMN", "existing predicted classes"),
        ("candidate", "JSON", "any candidate of the window, as a report's command gives it"),
    ):
        tagged = partial(lambda kind, word: (kind, word), kind)
        add(
            f"--{kind}",
            dest="candidates",
            action="extend",
            nargs="+",
            type=tagged,
            metavar=metavar,
            help=text,
        )
    several = partial(add, action="extend", nargs="+", default=[], metavar="COLUMN")
    several("--higher-is-positive", help="fix the direction of a score")
    several("--lower-is-positive")
    several("--recalibrate", help="refit the intercept and slope of a probability")
    several("--log", help="a predictor that enters as its logarithm")
    several("--spline", help="a predictor that enters as a restricted cubic spline")


def _validation(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("validation (10-fold cross-validation by default)")
    one, add = group.add_mutually_exclusive_group().add_argument, group.add_argument
    one("--folds", type=int, metavar="N")
    one("--holdout", type=number, metavar="SHARE", help="test on this share of the rows, or this many")
    one("--test-where", metavar="CONDITION", help="test on the rows that meet this, such as 'rgroup<10'")
    one("--test-file", type=Path, metavar="FILE")
    one("--leave-out", metavar="COLUMN", help="leave out one site at a time")
    add("--repeats", type=int, metavar="N")
    add("--seed", type=int, default=DEFAULT_SEED, metavar="N")
    add("--complete-rows", action="store_true", help="leave out rows with a missing predictor")
    add("--imbalance", choices=[each.value for each in Imbalance], default=Imbalance.NONE)
    add("--select-best", type=int, metavar="K", help="keep the best K predictors, inside each fold")
    add("--split-copies", action="store_true", help="let copies of a row fall into different folds")
    add("--workers", type=int, metavar="N", help="processes to use; the numbers do not depend on it")


def _thresholds(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("thresholds and subgroups").add_argument
    rules = "a number, youden, corner, sensitivity:S, assured-sensitivity:S, specificity:S or cost:RATIO"
    add("--threshold", metavar="RULE", help=f"for every candidate: {rules}")
    add("--threshold-of", nargs=2, action="append", default=[], metavar=("CANDIDATE", "RULE"))
    add("--subgroup", metavar="COLUMN", help="also give results for each class of this column")


def _output(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON and nothing else")
    add("--images", type=Path, metavar="FOLDER", help="every figure and table")
    add("--image-format", choices=["png", "tiff", "svg", "pdf"], default="png")
    add("--image-width", type=number, default=180, metavar="MM")
    add("--dpi", type=int, default=300, metavar="N")
    add("--greyscale", action="store_true")
    add("--report", type=Path, metavar="FILE", help="a .docx, .pdf or .xlsx file")
    add("--predictions", type=Path, metavar="FILE", help="each row's score, as .csv or .xlsx")
    add("--save", type=Path, metavar="PROJECT", help="a .fourfold file, which contains the patients' data")
    _overwrite(parser)


def _overwrite(parser: ArgumentParser) -> None:
    parser.add_argument("--overwrite", action="store_true", help="replace files that exist")


def _prevalence(parser: ArgumentParser) -> None:
    text = "state predictive values at this prevalence, such as 0.02 or 2%%"
    parser.add_argument("--prevalence", type=share, metavar="P", help=text)


def number(text: str) -> float:
    try:
        value = float(text.replace("−", "-").removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ArgumentTypeError(f"'{text}' is not a number")
    return value


def share(text: str) -> float:
    value = number(text)
    if not 0 < value < 1:
        raise ArgumentTypeError(f"'{text}' is not between 0 and 1; write two in a hundred as 0.02 or 2%")
    return value
