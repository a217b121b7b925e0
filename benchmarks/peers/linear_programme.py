"""The first programme of `logistic-lp` on 20,000 x 30: linear_programme.py fourfold|primal.

Prints the seconds that solving took, and the objective.
"""

import sys
import time

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from engine.models.linear.programmes import least_shortfall

ROWS, COLUMNS = 20_000, 30


def primal(signed):
    constraints = sparse.hstack([sparse.csr_array(-signed.T), -sparse.eye_array(ROWS)])
    costs = np.r_[np.zeros(COLUMNS + 1), np.ones(ROWS)]
    bounds = [(None, None)] * (COLUMNS + 1) + [(0, None)] * ROWS
    return linprog(costs, constraints, -np.ones(ROWS), bounds=bounds).fun


if __name__ == "__main__":
    random = np.random.default_rng(1)
    x = random.normal(size=(ROWS, COLUMNS))
    signs = np.sign(x @ random.normal(0, 0.3, COLUMNS) + random.logistic(size=ROWS))
    signed = np.c_[np.ones(ROWS), x].T * signs
    start = time.perf_counter()
    objective = primal(signed) if sys.argv[1] == "primal" else least_shortfall(signed, np.ones(ROWS))[1]
    print(time.perf_counter() - start, objective)
