"""Times Fourfold beside its peers, in turns, and prints ratios with the quality of each result.

uv run benchmarks/compare.py (--data FOLDER | --each-model ROWS) [--only NAME ...] [--rounds N]

FOLDER holds the public files that docs/performance.md names. Orange is installed into an environment of its
own on first use. R's pROC and Xvfb come from the system.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from scale import simulated_file

from engine.models.catalogue import MODELS

HERE = Path(__file__).parent
PEERS = HERE / "peers"
FOURFOLD = [sys.executable, HERE.parent / "main.py"]
SCIKIT_LEARN = [sys.executable, PEERS / "with_scikit_learn.py"]

WISCONSIN_MODELS = ("lda", "tree", "svm", "bagging", "forest", "vote", "stack-logistic", "stack-forest")

# The seconds that one run took, and its result in words.
Timed = tuple[float, str]


@dataclass(frozen=True)
class Race:
    peer: str
    target: float
    ours: Callable[[], Timed]
    theirs: Callable[[], Timed]


def printed(command: list) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return time.perf_counter() - start, done.stdout


def accuracies(by_model: dict[str, float]) -> str:
    return "accuracy " + ", ".join(f"{name} {value:.3f}" for name, value in by_model.items())


def our_study(path: Path, options: str) -> Timed:
    seconds, text = printed([*FOURFOLD, "evaluate", path, "--json", *options.split("|")])
    results = json.loads(text)["results"]
    return seconds, accuracies({key: each["measures"]["accuracy"]["value"] for key, each in results.items()})


def their_study(*command: object) -> Timed:
    seconds, text = printed(list(command))
    return seconds, accuracies(json.loads(text))


def self_timed(*command: object) -> Timed:
    """For a script that prints its own seconds, without start-up and reading, and then its result."""
    seconds, *result = printed(list(command))[1].split()
    return float(seconds), ", ".join(f"{float(each):.6g}" for each in result)


def until_window(command: list, title: str, home: Path) -> Timed:
    """Each program gets settings of its own, and is timed until X shows its main window."""
    places = {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CONFIG", "DATA", "CACHE")}
    offline = home / "CONFIG" / "biolab.si" / "Orange.ini"
    offline.parent.mkdir(parents=True, exist_ok=True)
    offline.write_text("[startup]\ncheck-updates=false\n[notifications]\ncheck-notifications=false\n")
    look = ["xdotool", "search", "--onlyvisible", "--name", title]
    start = time.perf_counter()
    with subprocess.Popen(command, env=os.environ | places, stderr=subprocess.DEVNULL) as program:
        while subprocess.run(look, capture_output=True, check=False).returncode:
            if program.poll() is not None:
                sys.exit(f"{command} ended before it showed a window.")
            time.sleep(0.01)
        seconds = time.perf_counter() - start
        time.sleep(2)
        program.kill()
    time.sleep(0.5)
    return seconds, "main window shown"


def orange_python(folder: Path) -> Path:
    python = folder / "bin" / "python"
    if not python.exists():
        subprocess.run(["uv", "venv", "--quiet", folder], check=True)
        install = ["uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", folder]
        subprocess.run([*install, "Orange3", "PyQt6", "PyQt6-WebEngine"], check=True)
    return python


def scores_file(folder: Path, rows: int) -> Path:
    path = folder / f"scores-{rows}.csv"
    if not path.exists():
        random = np.random.default_rng(rows)
        truth = random.random(rows) < 0.3
        table = np.c_[truth, random.normal(size=rows) + truth]
        np.savetxt(path, table, ("%d", "%.9f"), ",", header="truth,score", comments="")
    return path


def races(data: Path, orange: Path, scratch: Path) -> dict[str, Race]:
    cancer, spam = data / "breast-cancer-wisconsin.data", data / "spamD.tsv"
    wine = data / "winequality-white.csv"

    def measures(work: str, rows: int, target: float) -> Race:
        ours = (sys.executable, PEERS / "with_fourfold_measures.py", work)
        return Race(
            "pROC",
            target,
            lambda: self_timed(*ours, scores_file(scratch, rows)),
            lambda: self_timed("Rscript", PEERS / "with_proc.R", work, scores_file(scratch, rows)),
        )

    return {
        "wisconsin": Race(
            "scikit-learn",
            2.5,
            lambda: our_study(
                cancer,
                "--outcome|column 11|--positive|4|--ignore|column 1|--group||--complete-rows|--model|"
                + "|".join(WISCONSIN_MODELS),
            ),
            lambda: their_study(*SCIKIT_LEARN, "wisconsin", cancer, *WISCONSIN_MODELS),
        ),
        "spam": Race(
            "Orange",
            2,
            lambda: our_study(
                spam, "--outcome|spam|--ignore|rgroup|--model|logistic|knn|tree|svm|forest|boosting"
            ),
            lambda: their_study(orange_python(orange), PEERS / "with_orange.py", spam),
        ),
        "wine": Race(
            "scikit-learn",
            4,
            # The peer splits copies of a row between folds, so the accuracies compare only if we do.
            lambda: our_study(wine, "--outcome|quality|--model|knn|--split-copies"),
            lambda: their_study(*SCIKIT_LEARN, "wine", wine, "knn"),
        ),
        "logistic-lp": Race(
            "the primal in HiGHS",
            20,
            lambda: self_timed(sys.executable, PEERS / "linear_programme.py", "fourfold"),
            lambda: self_timed(sys.executable, PEERS / "linear_programme.py", "primal"),
        ),
        "roc": measures("roc", 1_000_000, 5),
        "bootstrap": measures("bootstrap", 10_000, 10),
        "launch": Race(
            "Orange",
            3,
            lambda: until_window(FOURFOLD, "^Fourfold$", scratch),
            lambda: until_window(
                [orange_python(orange), "-m", "Orange.canvas", "--no-splash", "--no-welcome"],
                "Untitled",
                scratch,
            ),
        ),
    }


def model_races(scratch: Path, rows: int) -> dict[str, Race]:
    """Each model that scikit-learn has too, alone, on a simulated table of 20 predictors."""
    path = simulated_file(scratch, rows, 21)
    return {
        name: Race(
            "scikit-learn",
            1,
            partial(our_study, path, f"--outcome|outcome|--model|{name}"),
            partial(their_study, *SCIKIT_LEARN, "plain", path, name),
        )
        for name in MODELS
        if name != "logistic-lp"
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    work = parser.add_mutually_exclusive_group(required=True)
    work.add_argument("--data", type=Path)
    work.add_argument("--each-model", type=int, metavar="ROWS")
    parser.add_argument("--orange", type=Path, default=HERE / ".orange", help="Orange's environment")
    parser.add_argument("--only", nargs="+", default=[])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if not os.environ.get("DISPLAY") and shutil.which("xvfb-run"):
        os.execvp(
            "xvfb-run", ["xvfb-run", "-a", "-s", "-noreset -screen 0 1366x768x24", sys.executable, *sys.argv]
        )
    with tempfile.TemporaryDirectory() as scratch:
        if options.data:
            chosen = races(options.data, options.orange, Path(scratch))
        else:
            chosen = model_races(Path(scratch), options.each_model)
        for name, race in chosen.items():
            if options.only and name not in options.only:
                continue
            rounds = [(race.ours(), race.theirs()) for _ in range(options.rounds)]
            ours, theirs = (statistics.median(each[side][0] for each in rounds) for side in (0, 1))
            verdict = "met" if theirs / ours >= race.target else "MISSED"
            print(f"{name}: {theirs / ours:.1f}x (target {race.target:g}x, {verdict})")
            print(f"  Fourfold {ours:.2f} s: {rounds[0][0][1]}")
            print(f"  {race.peer} {theirs:.2f} s: {rounds[0][1][1]}", flush=True)


if __name__ == "__main__":
    main()
