"""Time and memory on large and wide tables, through the command line: uv run benchmarks/scale.py [NAME ...].

Memory is the peak of the proportional set size, summed over Fourfold and its workers. It needs Linux.
"""

import subprocess
import sys
import tempfile
import time
import timeit
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pandas
import pyarrow as pa
import pyarrow.csv

from engine.jobs import Job
from engine.reading.read import read_table

FOURFOLD = [sys.executable, Path(__file__).parents[1] / "main.py"]


def simulated_file(folder: Path, rows: int, columns: int) -> Path:
    """Normal predictors to four decimals, of which the first five carry the outcome."""
    path = folder / f"{rows}x{columns}.csv"
    if not path.exists():
        random = np.random.default_rng(rows + columns)
        x = random.normal(size=(columns - 1, rows)).round(4)
        sick = 0.7 * x[:5].sum(axis=0) + random.logistic(size=rows) > 1
        table = {f"x{number}": values for number, values in enumerate(x, 1)}
        pyarrow.csv.write_csv(pa.table(table | {"outcome": np.where(sick, "yes", "no")}), path)
    return path


def megabytes(pid: int) -> float:
    with suppress(OSError, StopIteration):
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        own = next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024
        children = [
            int(c) for each in Path(f"/proc/{pid}/task").glob("*/children") for c in each.read_text().split()
        ]
        return own + sum(map(megabytes, children))
    return 0


def measured(command: list) -> tuple[float, float]:
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.returncode is None:
            peak = max(peak, megabytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
    if process.returncode:
        sys.exit(f"{command} failed.")
    return time.perf_counter() - start, peak


def evaluating(path: Path, *options: object) -> list:
    return [*FOURFOLD, "evaluate", path, "--outcome", "outcome", "--json", "--overwrite", *options]


def mixed_file(folder: Path, rows: int) -> Path:
    """As a registry exports it: an identifier, 12 measurements, 9 counts and 8 columns of words."""
    random, path = np.random.default_rng(rows), folder / "mixed.csv"
    words = (("yes", "no"), ("Male", "Female"), ("mild", "moderate", "severe"))
    table = (
        {"id": np.arange(rows)}
        | {f"lab{at}": random.lognormal(at % 4, 0.6, rows).round(1 + at % 3) for at in range(12)}
        | {f"count{at}": random.poisson(1 + 10 * at, rows) for at in range(9)}
        | {f"answer{at}": random.choice(words[at % 3], rows) for at in range(8)}
    )
    pandas.DataFrame(table).to_csv(path, index=False, lineterminator="\r\n", encoding="utf-8-sig")
    return path


def reading(folder: Path) -> None:
    files = {"decimals": simulated_file(folder, 1_000_000, 30), "mixed": mixed_file(folder, 1_000_000)}
    for name, path in files.items():
        readers = (partial(read_table, Job(), path), partial(pandas.read_csv, path))
        ours, theirs = np.median([[timeit.timeit(read, number=1) for read in readers] for _ in range(7)], 0)
        print(f"1,000,000 x 30, {name}: {ours:.2f} s, {ours / theirs:.2f}x pandas.read_csv's {theirs:.2f} s")


def tall(folder: Path) -> None:
    result = measured(evaluating(simulated_file(folder, 1_000_000, 30), "--model", "logistic", "boosting"))
    print("1,000,000 x 30, logistic and boosting, 10-fold: {:.1f} s, {:,.0f} MB".format(*result))


def wide(folder: Path) -> None:
    result = measured(evaluating(simulated_file(folder, 200, 20_000), "--report", folder / "report.pdf"))
    print("200 x 20,000, from the file to a PDF report: {:.1f} s, {:,.0f} MB".format(*result))


def growth(folder: Path) -> None:
    works = {
        "reading": lambda path: [*FOURFOLD, "inspect", path, "--json"],
        "reading and measuring": lambda path: evaluating(path, "--score", "x1"),
        "reading, measuring and drawing": lambda path: evaluating(path, "--score", "x1", "--images", folder),
    }
    for name, command in works.items():
        small, large = (measured(command(simulated_file(folder, rows, 30))) for rows in (100_000, 1_000_000))
        print(
            f"{name}, 100,000 to 1,000,000 rows: "
            f"{small[0]:.1f} to {large[0]:.1f} s ({large[0] / small[0]:.1f}x), "
            f"{small[1]:,.0f} to {large[1]:,.0f} MB ({large[1] / small[1]:.1f}x)"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for work in (reading, tall, wide, growth):
            if work.__name__ in sys.argv[1:] or not sys.argv[1:]:
                work(Path(scratch))
