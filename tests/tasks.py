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


def die_while_saving(path):
    """Ends without any clean-up, as a kill does, once the new file is half written."""
    from engine.jobs import Job
    from engine.project.file import open_project, save_project

    class Dying(Job):
        def progress(self, done, text=""):
            os._exit(9)

    save_project(Dying(), open_project(Job(), path), path)
