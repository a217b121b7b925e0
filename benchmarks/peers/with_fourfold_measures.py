"""python with_fourfold_measures.py roc|bootstrap FILE. The twin of with_proc.R.

Prints the seconds that the work took, then its result.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd

sys.path.insert(0, str(Path(__file__).parents[2]))

from engine.choices import Rule
from engine.measures.auc import delong, placements
from engine.measures.bootstrap import repeat_choice
from engine.measures.counts import count_thresholds
from engine.measures.intervals import percentile_bounds
from engine.measures.roc import roc
from engine.measures.rules import Target, cut_for
from engine.measures.sample import Sample

YOUDEN = Target(Rule.YOUDEN)


def curve_and_best_threshold(sample: Sample) -> tuple[float | None, ...]:
    counts, levels = count_thresholds(sample)
    roc(counts)
    auc = delong(sample, placements(sample, counts, levels))
    return auc.value, auc.se, float(counts.thresholds_of(cut_for(counts, YOUDEN)))


def bootstrap(sample: Sample) -> tuple[float | None, ...]:
    return percentile_bounds(repeat_choice(count_thresholds(sample)[0], YOUDEN, seed=1).thresholds)


if __name__ == "__main__":
    work = {"roc": curve_and_best_threshold, "bootstrap": bootstrap}[sys.argv[1]]
    rows = pd.read_csv(sys.argv[2])
    start = time.perf_counter()
    result = work(Sample(rows["truth"].to_numpy(), rows["score"].to_numpy(np.float64)))
    print(f"{time.perf_counter() - start:.4f}", *(f"{number:.10g}" for number in result))
