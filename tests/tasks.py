"""Tasks for worker processes, which must be able to import them."""

import os
import time

from engine.notes import FourfoldError


def total(values, add):
    return values.sum() + add


def identity_in_worker(value):
    return os.getpid(), id(value)


def doubled(values):
    values *= 2
    return values


def report_then_wait(job, seconds):
    job.progress(0.5, "halfway")
    time.sleep(seconds)


def refuse():
    raise FourfoldError("No such column.")


def die():
    os._exit(9)
